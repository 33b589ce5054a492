//! The lines that follow a log's header.

use std::fmt;

use undelve_core::{Action, Fingerprint, Name, harmless, suggestion};

use super::Note;
use crate::text::{first_word, quoted};

/// The words of the header, in the order in which they are written.
pub(super) const HEADER_WORDS: [&str; 4] = ["undelve-log", "seed", "fork", "start"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Action(Action),
    Check(Fingerprint),
    /// A note that stands alone.
    Note(Note),
    /// A note that counts only if the next action was written too.
    With(Note),
    Comment(Name),
}

impl Entry {
    /// Reads a line that has been trimmed and has lost its comment.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let (word, rest) = first_word(text);
        let word = word.to_ascii_lowercase();
        let note = || Note::parse(rest).ok_or_else(|| format!("write this as: {word} KEY JSON"));
        match word.as_str() {
            "check" => rest.parse().map(Self::Check).map_err(|why| why.to_string()),
            "note" => note().map(Self::Note),
            "with" => note().map(Self::With),
            word if HEADER_WORDS.contains(&word) => {
                Err(format!("{word:?} belongs in the header, once, and \"start\" ends the header"))
            }
            word => text.parse().map(Self::Action).map_err(|why| explain(word, why.to_string())),
        }
    }

    /// The line that says which release wrote what follows.
    pub fn build() -> Self {
        Self::Comment(concat!("recorded by undelve ", env!("CARGO_PKG_VERSION")).into())
    }
}

/// The core suggests only actions, and a misspelt word may be one of the format's.
fn explain(word: &str, as_action: String) -> String {
    let hint = suggestion(word, HEADER_WORDS.into_iter().chain(["check"]));
    if as_action.starts_with("unknown") && !hint.is_empty() {
        format!("unknown word {}{hint}", quoted(word))
    } else {
        as_action
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Action(action) => action.fmt(f),
            Self::Check(fingerprint) => write!(f, "check {fingerprint}"),
            Self::Note(note) => write!(f, "note {note}"),
            Self::With(note) => write!(f, "with {note}"),
            Self::Comment(text) => {
                // Spelling out control characters lengthens a comment, and it must still fit.
                let text = harmless(text);
                write!(f, "# {}", &text[..text.floor_char_boundary(crate::limits::LINE_BYTES - 2)])
            }
        }
    }
}
