//! The secret of a seat.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::hex::Hex;

/// The secret that gives a player their seat back. Store it as privately as a password.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Token(String);

impl Token {
    /// The text to store. `Token::from` reads it back.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    pub(crate) fn from_bits(bits: Hex) -> Self {
        Self(bits.to_string())
    }

    /// All that a server keeps of it.
    pub(crate) fn hash(&self) -> Hex {
        Hex::sha256(&self.0)
    }
}

impl From<&str> for Token {
    fn from(text: &str) -> Self {
        Self(text.trim().into())
    }
}

impl fmt::Debug for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Token(..)")
    }
}

#[cfg(all(test, feature = "host"))]
mod tests {
    use super::*;

    #[test]
    fn tokens_differ_and_are_not_printed() {
        let [one, other] = [(); 2].map(|()| Token::from_bits(Hex::random().unwrap()));
        assert_eq!(one.as_str().len(), 64);
        assert_ne!(one.as_str(), other.as_str());
        assert_eq!(format!("{one:?}"), "Token(..)");
    }
}
