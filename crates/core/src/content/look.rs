//! What things and terrain are called, and how they are drawn.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::node::Node;
use super::reader::Reading;
use crate::data::{Json, Name, is_default, to_json};
use crate::geometry::{NotationError, serde_as_text};

/// Red, green and blue, written `#rrggbb` or `#rgb`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub u8, pub u8, pub u8);

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

impl FromStr for Colour {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let digits: Option<Vec<u8>> = text
            .strip_prefix('#')
            .and_then(|digits| digits.chars().map(|c| Some(c.to_digit(16)? as u8)).collect());
        match digits.as_deref() {
            Some(&[r, g, b]) => Ok(Self(r * 17, g * 17, b * 17)),
            Some(&[r, s, g, h, b, c]) => Ok(Self(r * 16 + s, g * 16 + h, b * 16 + c)),
            _ => Err(NotationError(format!("{text:?} is not a colour; write #rrggbb"))),
        }
    }
}

serde_as_text!(Colour);

/// The name, glyph and colours of a thing or a terrain.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Look {
    name: Name,
    glyph: char,
    colour: Colour,
    #[serde(default, skip_serializing_if = "is_default")]
    background: Option<Colour>,
    #[serde(default, skip_serializing_if = "is_default")]
    plural: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    article: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    extra: Json,
}

impl Look {
    pub(super) const KEYS: [&str; 7] =
        ["name", "glyph", "colour", "background", "plural", "article", "extra"];

    /// A look with the usual article and plural.
    pub fn new(name: &str, glyph: char, colour: Colour) -> Self {
        let (background, plural, article, extra) = Default::default();
        Self { name: name.into(), glyph, colour, background, plural, article, extra }
    }

    /// Every key is optional: an entry called `cave-rat` is a grey `c` named "cave rat".
    pub(super) fn read(key: &str, node: &Node, reading: &Reading) -> Self {
        let text = |key| node.get(key).and_then(|node| reading.read(node)).flatten();
        let colour = |key| node.get(key).and_then(|node| reading.read(node)).flatten();
        let name: Name = text("name").unwrap_or_else(|| key.replace(['-', '_'], " ").into());
        let glyph = node.get("glyph").and_then(|node| reading.read(node));
        Self {
            glyph: glyph.or(name.chars().next()).unwrap_or('?'),
            name,
            colour: colour("colour").unwrap_or(Colour(200, 200, 200)),
            background: colour("background"),
            plural: text("plural"),
            article: text("article"),
            extra: node.get("extra").map(to_json).unwrap_or_default(),
        }
    }

    /// This look under another name, with the usual article and plural.
    #[must_use]
    pub fn named(&self, name: &str) -> Self {
        Self { name: name.into(), plural: None, article: None, ..self.clone() }
    }

    /// This look under a name that takes no article.
    #[must_use]
    pub fn called(&self, proper_name: &str) -> Self {
        Self { article: Some(Name::default()), ..self.named(proper_name) }
    }

    /// This look with another glyph and colour.
    #[must_use]
    pub fn drawn(self, glyph: char, colour: Colour) -> Self {
        Self { glyph, colour, ..self }
    }

    /// The bare name: "potion of recall".
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The character that stands for it.
    pub fn glyph(&self) -> char {
        self.glyph
    }

    /// The colour of the glyph.
    pub fn colour(&self) -> Colour {
        self.colour
    }

    /// The colour behind the glyph, if it has its own.
    pub fn background(&self) -> Option<Colour> {
        self.background
    }

    /// The content's free `extra` table, untouched; null if there is none.
    pub fn extra(&self) -> &serde_json::Value {
        &self.extra
    }

    /// "the goblin", or a proper name as it is.
    pub fn definite(&self) -> String {
        match self.article.as_deref() {
            Some("") => self.name().into(),
            _ => ["the ", self.name()].concat(),
        }
    }

    /// "an ogre", or "3 potions of recall".
    pub fn counted(&self, count: usize) -> String {
        let name = &self.name;
        let vowel = name.starts_with(|c| "aeiouAEIOU".contains(c));
        match (count, self.article.as_deref()) {
            (1, Some("")) => name.to_string(),
            (1, Some(article)) => format!("{article} {name}"),
            (1, None) => format!("{} {name}", if vowel { "an" } else { "a" }),
            _ => format!("{count} {}", self.plural()),
        }
    }

    /// "potions of recall".
    pub fn plural(&self) -> String {
        if let Some(plural) = &self.plural {
            return plural.to_string();
        }
        let (noun, rest) = self.name.split_at(self.name.find(" of ").unwrap_or(self.name.len()));
        match noun.strip_suffix('y') {
            Some(stem) if !stem.ends_with(|c| "aeiou".contains(c)) => format!("{stem}ies{rest}"),
            _ if ["s", "x", "z", "ch", "sh"].iter().any(|end| noun.ends_with(end)) => {
                format!("{noun}es{rest}")
            }
            _ => format!("{noun}s{rest}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_take_english_articles_and_plurals() {
        let look = |name| Look::new(name, '!', Colour(0, 0, 0));
        assert_eq!(look("ogre").counted(1), "an ogre");
        assert_eq!(look("potion of recall").counted(3), "3 potions of recall");
        assert_eq!(look("ruby").counted(2), "2 rubies");
        assert_eq!(look("key").counted(2), "2 keys");
        assert_eq!(look("torch").counted(2), "2 torches");
        assert_eq!(look("rat").definite(), "the rat");
        assert_eq!(look("rat").called("Nibbler").definite(), "Nibbler");
    }
}
