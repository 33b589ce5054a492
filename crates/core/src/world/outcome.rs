//! Whether a game goes on, and how it ended.

use serde::{Deserialize, Serialize};

use crate::data::Name;

/// How the game stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// It goes on.
    #[default]
    Playing,
    /// It is lost by the named ending, unless a hero recalls. The other choice is to resign.
    Doomed(Name),
    /// It was won, by the named ending.
    Won(Name),
    /// It was lost, by the named ending.
    Lost(Name),
}

impl Outcome {
    /// `playing` until the game is over, and then the ending's name.
    pub fn name(&self) -> &str {
        match self {
            Self::Playing | Self::Doomed(_) => "playing",
            Self::Won(ending) | Self::Lost(ending) => ending,
        }
    }

    /// Whether no action can change it any more.
    pub fn is_over(&self) -> bool {
        matches!(self, Self::Won(_) | Self::Lost(_))
    }
}
