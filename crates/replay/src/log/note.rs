//! A host's own data in a log.

use std::fmt;

use serde::Serialize;
use serde::de::DeserializeOwned;
use undelve_core::{Name, harmless};

use crate::text::first_word;

/// Data that a program keeps in a log, outside the game: a server's seat tokens, say. Replaying
/// ignores it, resuming and sealing keep it, and a fork drops it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    key: Name,
    json: Name,
}

impl Note {
    /// A value under a key of lower-case letters, digits and `-`. It fails on any other key, or if
    /// the value has no JSON form.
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
        Ok(Self { key: key.into(), json: json.into() })
    }

    /// What kind of note it is.
    pub fn key(&self) -> &str {
        &self.key
    }

    /// The value. A file can hold anything, so this can fail.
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
