//! Coloured text, with no width of its own.

use std::fmt;

use super::palette;
use crate::content::{Colour, Look};
use crate::data::harmless;

/// Words in one colour.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Span {
    /// The words. [`span`] spells out whatever could steer a terminal.
    pub text: String,
    /// Their colour.
    pub colour: Colour,
    /// Whether they stand out.
    pub bold: bool,
}

/// A paragraph, or one row of a panel or a menu.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// Whose glyph or picture goes in front.
    pub icon: Option<Look>,
    /// The words.
    pub spans: Vec<Span>,
    /// Words at the far end of the row.
    pub figure: Vec<Span>,
    /// A bar behind the row.
    pub gauge: Option<Gauge>,
    /// Whether it is cut to one row where it does not fit, and not wrapped.
    pub clipped: bool,
}

/// A bar that is partly full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gauge {
    /// How much there is.
    pub part: i64,
    /// How much fills it.
    pub whole: i64,
    /// The colour of the full part.
    pub colour: Colour,
}

/// Anyone's words, in a colour.
pub fn span(text: impl AsRef<str>, colour: Colour) -> Span {
    Span { text: harmless(text.as_ref()).into_owned(), colour, bold: false }
}

/// A line of one colour.
pub fn line(text: impl AsRef<str>, colour: Colour) -> Line {
    span(text, colour).into()
}

/// The title of a part of a page.
pub fn heading(text: impl AsRef<str>) -> Line {
    span(text, palette::GOLD).bold().into()
}

/// A faint label and its value.
pub fn labelled(label: &str, value: impl AsRef<str>) -> Line {
    vec![span(format!("{label} "), palette::FAINT), span(value, palette::TEXT)].into()
}

/// Text that may have line breaks of its own.
pub fn prose(text: &str, colour: Colour) -> impl Iterator<Item = Line> {
    text.trim().lines().map(move |it| line(it, colour))
}

impl Span {
    /// Made to stand out.
    #[must_use]
    pub fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

impl Line {
    /// A labelled bar with a figure on it: `Food ····· 70/100`.
    pub fn meter(label: &str, figure: &str, (part, whole): (i64, i64), colour: Colour) -> Self {
        let label = line(format!(" {label}"), palette::BRIGHT);
        label.figure(span(format!("{figure} "), palette::BRIGHT)).gauge(part, whole, colour)
    }

    /// A thing's glyph or picture, and a name beside it.
    pub fn badge(look: &Look, name: impl AsRef<str>) -> Self {
        Self { icon: Some(look.clone()), ..line(name, palette::BRIGHT) }
    }

    /// With more words.
    #[must_use]
    pub fn and(mut self, more: impl IntoIterator<Item = Span>) -> Self {
        self.spans.extend(more);
        self
    }

    /// With words in front of the others.
    #[must_use]
    pub fn after(mut self, first: Span) -> Self {
        self.spans.insert(0, first);
        self
    }

    /// With more words at the far end. It keeps to one row.
    #[must_use]
    pub fn figure(mut self, figure: Span) -> Self {
        self.figure.push(figure);
        self.clipped()
    }

    /// On a bar that is `part` of `whole` full. It keeps to one row.
    #[must_use]
    pub fn gauge(self, part: i64, whole: i64, colour: Colour) -> Self {
        Self { gauge: Some(Gauge { part, whole, colour }), ..self.clipped() }
    }

    /// Kept to one row.
    #[must_use]
    pub fn clipped(self) -> Self {
        Self { clipped: true, ..self }
    }
}

impl IntoIterator for Span {
    type Item = Self;
    type IntoIter = std::iter::Once<Self>;

    fn into_iter(self) -> Self::IntoIter {
        std::iter::once(self)
    }
}

impl From<Span> for Line {
    fn from(span: Span) -> Self {
        vec![span].into()
    }
}

impl From<Vec<Span>> for Line {
    fn from(spans: Vec<Span>) -> Self {
        Self { spans, ..Self::default() }
    }
}

impl FromIterator<Span> for Line {
    fn from_iter<T: IntoIterator<Item = Span>>(spans: T) -> Self {
        Vec::from_iter(spans).into()
    }
}

/// The words alone, with two spaces before any figure.
impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans.iter().try_for_each(|it| f.write_str(&it.text))?;
        f.write_str(if self.figure.is_empty() { "" } else { "  " })?;
        self.figure.iter().try_for_each(|it| f.write_str(&it.text))
    }
}
