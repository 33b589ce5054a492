//! The player's choices, as `settings.toml` keeps them.

use serde::{Deserialize, Serialize};
use undelve_core::standard::Difficulty;

use crate::draw::Colours;

/// The player's choices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Whether anything moves between keys.
    pub animation: bool,
    /// The terminal's colours, unless the environment is to say.
    pub colours: Option<Colours>,
    /// Whether to draw with ASCII alone.
    pub ascii: bool,
    /// Whether the game takes the mouse, which stops the terminal from selecting text.
    pub mouse: bool,
    /// Whether exploring picks up what it finds.
    pub gather: bool,
    /// Whether rivals keep what they learn from one game to the next.
    pub rivals_remember: bool,
    /// For new games.
    pub difficulty: Difficulty,
    /// Keys that are misspelt, or a later release's. They are reported, and kept.
    #[serde(flatten)]
    pub unknown: toml::Table,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            animation: true,
            colours: None,
            ascii: false,
            mouse: true,
            gather: true,
            rivals_remember: false,
            difficulty: Difficulty::default(),
            unknown: toml::Table::new(),
        }
    }
}
