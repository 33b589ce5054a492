//! The player's choices, as `settings.toml` keeps them.

use clap::ValueEnum;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use undelve_core::standard::Difficulty;

use super::store::{Format, Stored};
use crate::draw::Colours;

/// The player's choices.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The file's format.
    pub format: Format,
    /// Whether anything moves between keys.
    pub animation: bool,
    /// The terminal's colours, unless the environment is to say.
    #[serde(deserialize_with = "colours")]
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

impl Stored for Settings {
    const FILE: &str = "settings.toml";
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            format: Format::default(),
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

/// The words of the settings screen. `true`, `256` and `16` are as likely to be typed without quotes.
fn colours<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Colours>, D::Error> {
    let value = toml::Value::deserialize(from)?;
    let word = value.as_str().map_or_else(|| value.to_string(), Into::into);
    match Colours::from_str(&word, true) {
        Err(_) if !word.eq_ignore_ascii_case("automatic") => {
            Err(D::Error::custom("the colours are automatic, true, 256, 16 or none"))
        }
        colours => Ok(colours.ok()),
    }
}
