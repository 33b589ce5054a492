//! Finished games, as `results.json` keeps them.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::store::{Format, Stored};

/// Every finished game, oldest first.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Results {
    #[serde(default)]
    format: Format,
    pub games: Vec<Finish>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl Stored for Results {
    const FILE: &str = "results.json";
}

/// How a game was begun. It is noted in the log, so that a resumed game still knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// The world's seed.
    pub seed: u64,
    /// How hard it was. It is only shown, so it can be a later release's word.
    pub difficulty: String,
    /// Whether it was the seed of the day.
    pub daily: bool,
    /// Whether the rivals came with what they had learned, and keep what they learn.
    pub rivals_remember: bool,
    /// A later release's keys, which are kept.
    #[serde(flatten)]
    pub unknown: Map<String, Value>,
}

/// One finished game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Finish {
    /// The day it ended, in UTC.
    pub date: String,
    /// How it was begun.
    pub terms: Terms,
    /// The ending's name.
    pub ending: String,
    /// Whether that was a victory.
    pub won: bool,
    /// The turn it ended on.
    pub turn: u64,
    /// The deepest layer reached.
    pub depth: i32,
    /// The hero's fame, in percent.
    pub fame: u32,
    /// How often time was taken back.
    pub recalls: u64,
    /// Its log.
    pub log: PathBuf,
    /// A later release's keys, which are kept.
    #[serde(flatten)]
    pub unknown: Map<String, Value>,
}

impl Finish {
    /// Whether it is the end of the game in a log.
    pub fn is_of(&self, log: &Path) -> bool {
        std::path::absolute(log).is_ok_and(|it| it == self.log)
    }
}
