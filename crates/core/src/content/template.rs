//! `[wording]`: the sentences that events are told in.

use std::str::FromStr;

use serde::Deserialize;

use super::node::Node;
use super::problem::Problem;
use super::reader::Reading;

/// How an event feels to the one it is done to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Mood {
    #[default]
    Plain,
    Harm,
    Help,
    Notable,
    /// Shown as notable, and no reason to stop.
    Gossip,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Template {
    pub pieces: Vec<Piece>,
    pub mood: Mood,
}

#[derive(Clone, Debug)]
pub(crate) enum Piece {
    Text(String),
    /// `{actor}`, `{item.a}`, `{damage}`.
    Blank {
        name: String,
        form: Form,
    },
    /// `[ with {item}]`, dropped unless each blank in it can be filled.
    Optional(Vec<Piece>),
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Definite,
    Indefinite,
    Bare,
    Possessive,
    /// `{actor|hit|hits}`: the first for "you" or the number 1, and the second otherwise.
    Agreeing(String, String),
}

impl Template {
    /// The name in each blank.
    pub fn blanks(&self) -> impl Iterator<Item = &str> {
        let pieces = self.pieces.iter().flat_map(|piece| match piece {
            Piece::Optional(pieces) => &pieces[..],
            piece => std::slice::from_ref(piece),
        });
        pieces.filter_map(|piece| match piece {
            Piece::Blank { name, .. } => Some(name.as_str()),
            _ => None,
        })
    }

    pub(super) fn read(node: &Node, reading: &Reading) -> Option<Self> {
        #[derive(Deserialize)]
        struct Keys {
            text: String,
            #[serde(default)]
            tone: Mood,
        }

        let Keys { text, tone } = match node.entries() {
            Some(_) => reading.read(node)?,
            None => Keys { text: reading.read(node)?, tone: Mood::Plain },
        };
        let template: Result<Self, String> = text.parse();
        let template =
            template.map_err(|why| reading.note(Problem::new(&node.origin, why))).ok()?;
        Some(Self { mood: tone, ..template })
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('[') {
            let (inside, after) = after.split_once(']').ok_or("a [ is never closed")?;
            pieces.extend(blanks(before)?);
            pieces.push(Piece::Optional(blanks(inside)?));
            rest = after;
        }
        pieces.extend(blanks(rest)?);
        Ok(Self { pieces, mood: Mood::Plain })
    }
}

fn blanks(mut text: &str) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    while let Some((before, after)) = text.split_once('{') {
        let (blank, after) = after.split_once('}').ok_or("a { is never closed")?;
        let (name, suffix) = blank.split_at(blank.find(['.', '\'', '|']).unwrap_or(blank.len()));
        let form = match (suffix, suffix.strip_prefix('|').and_then(|both| both.split_once('|'))) {
            (_, Some((first, second))) => Form::Agreeing(first.into(), second.into()),
            ("", _) => Form::Definite,
            (".a", _) => Form::Indefinite,
            (".name", _) => Form::Bare,
            ("'s", _) => Form::Possessive,
            _ => return Err(format!("in {{{blank}}}, expected .a, .name, 's or |one|other")),
        };
        pieces.extend([Piece::Text(before.into()), Piece::Blank { name: name.into(), form }]);
        text = after;
    }
    pieces.extend((!text.is_empty()).then(|| Piece::Text(text.into())));
    Ok(pieces)
}
