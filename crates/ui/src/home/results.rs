//! Finished games, as `results.json` keeps them.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use undelve_core::Game;

use super::store::FORMAT;

/// Every finished game, oldest first.
#[derive(Debug, Serialize, Deserialize)]
pub struct Results {
    #[serde(default = "format")]
    format: u32,
    pub games: Vec<Finish>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

fn format() -> u32 {
    FORMAT
}

impl Results {
    pub fn parse(text: Option<&str>) -> Result<Self, String> {
        serde_json::from_str(text.unwrap_or(r#"{"games": []}"#)).map_err(|why| why.to_string())
    }
}

/// How a game was begun. It is noted in the log, so that a resumed game still knows.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Terms {
    /// What tells this game from all others, whatever becomes of its log. The first release had none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// The world's seed.
    pub seed: u64,
    /// How hard it was. It is only shown, so it can be a later release's word.
    pub difficulty: String,
    /// Whether it was the seed of the day.
    pub daily: bool,
    /// Whether the game's carry-over was on, under its setting's key; and a later release's keys.
    #[serde(flatten)]
    pub more: Map<String, Value>,
}

impl Terms {
    /// Whether the game began with what earlier ones left, and leaves something itself.
    pub fn carries_over(&self, game: &Game) -> bool {
        game.carry_over().and_then(|it| self.more.get(&it.setting)) == Some(&Value::Bool(true))
    }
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
    /// How often time was taken back.
    pub recalls: u64,
    /// Its log.
    pub log: PathBuf,
    /// Its score, under the game's name for that; and a later release's keys.
    #[serde(flatten)]
    pub more: Map<String, Value>,
}

impl Finish {
    /// Its score, in a game that has one.
    pub fn score(&self, game: &Game) -> Option<i64> {
        Some(self.more.get(&game.score()?.name).and_then(Value::as_i64).unwrap_or(0))
    }

    /// Whether both are ends of one game. Without an id, that is told by the log or by how it ended.
    pub(super) fn is_same_game(&self, other: &Self) -> bool {
        let same_end = (&self.ending, self.turn) == (&other.ending, other.turn);
        self.terms == other.terms && (self.terms.id.is_some() || self.log == other.log || same_end)
    }
}
