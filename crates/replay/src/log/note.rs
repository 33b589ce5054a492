//! A host's own data in a log.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use undelve_core::{Name, harmless};

use crate::text::first_word;

/// The key of the note that names a log's game.
pub(crate) const GAME: &str = "undelve-game";

/// Data that a program keeps in a log, outside the game: a server's seat tokens, say. Replaying
/// ignores it, resuming and sealing keep it, and a fork drops it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    key: Name,
    json: Name,
}

impl Note {
    /// A value under a key of lower-case letters, digits and `-`.
    ///
    /// # Errors
    ///
    /// On any other key, or if the value has no JSON form that can be read back.
    pub fn new(key: &str, value: &impl Serialize) -> Result<Self, serde_json::Error> {
        if !is_key(key) {
            return Err(serde::ser::Error::custom("a note's key is made of a-z, 0-9 and -"));
        }
        // In a log, `#` always starts a comment.
        let escape = |c: char| match c.to_string() {
            text if c == '#' || harmless(&text) != text => format!("\\u{:04x}", u32::from(c)),
            text => text,
        };
        let json: String = serde_json::to_string(value)?.chars().map(escape).collect();
        serde_json::from_str::<serde_json::Value>(&json)?;
        Ok(Self { key: key.into(), json: json.into() })
    }

    /// What kind of note it is.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The value.
    ///
    /// # Errors
    ///
    /// If it is no `T`, since a file can hold anything.
    pub fn value<T: DeserializeOwned>(&self) -> Result<T, serde_json::Error> {
        serde_json::from_str(&self.json)
    }

    /// The value is left unread, so that a damaged note troubles only the program that wants it.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let (key, json) = first_word(text);
        let key = key.to_ascii_lowercase();
        (is_key(&key) && !json.is_empty()).then(|| Self { key: key.into(), json: json.into() })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.key, harmless(&self.json))
    }
}

fn is_key(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}
