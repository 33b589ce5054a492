//! How a connection ends.

use serde::{Deserialize, Serialize};
use undelve_core::harmless;

/// Why a connection ended, or never began. It displays as a sentence for the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[error("{}", harmless(text))]
pub struct Farewell {
    reason: Reason,
    text: String,
}

impl Farewell {
    /// For a transport to say why its connection ended.
    pub fn new(reason: Reason, text: impl Into<String>) -> Self {
        Self { reason, text: text.into() }
    }

    pub(crate) fn garbled(why: impl std::fmt::Display) -> Self {
        Self::new(Reason::Malformed, format!("The server's message makes no sense: {why}."))
    }

    /// The kind of cause.
    pub fn reason(&self) -> Reason {
        self.reason
    }
}

/// The kinds of [`Farewell`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Reason {
    /// The two sides speak different versions of the wire.
    Version,
    /// The join code is missing or wrong.
    Code,
    /// The token belongs to no seat of this game.
    Token,
    /// There is no place under that name or with that kit, or no place at all.
    Refused,
    /// A message could not be understood, or was too long.
    Malformed,
    /// The same seat was taken up from another connection.
    Replaced,
    /// The host stopped the server.
    Stopped,
    /// The server cannot go on: its disk is full, say.
    Failed,
    /// No server answers. This is the client's own finding, and is never sent.
    Unreachable,
    /// The server runs another game. This is the client's own finding too.
    Game,
    /// The certificate is not the expected one, or the server has none.
    Certificate,
    /// The server offers no challenge, so it was given no token.
    Unproven,
    /// A reason that this version does not know.
    #[serde(other)]
    Other,
}
