//! What makes one racer differ from another.

use serde::Deserialize;
use undelve_core::content::{Part, Review};

/// A rival's is the `character` key of its prototype.
#[derive(Clone, Debug, Deserialize)]
pub(in super::super) struct Character {
    /// Turns spent on the surface before looking for the way down.
    pub surveys: u32,
    /// Turns spent exploring each new level before looking for the way on.
    pub explores: u32,
    /// Turns before leaving each new level, even with nothing left to do there.
    pub stays: u32,
    /// The health, in percent, under which to rest.
    pub rests_below: u32,
    /// The health, in percent, under which to drink or run.
    pub flees_below: u32,
    /// How far off a foe is worth going for.
    pub hunts: u32,
    /// A foe is shunned if beating it is expected to cost this percentage of full health.
    pub daring: u32,
    /// The items to pick up for every ten layers reached; the rest are left for others.
    pub share: u32,
    /// Which other contenders to pick a fight with.
    pub temper: Temper,
    /// Whether to take recall potions, keys and quests, which rivals leave to the heroes.
    #[serde(skip)]
    pub heroic: bool,
}

impl Part for Character {
    const NAME: &'static str = "character";

    fn review(&self, review: &mut Review<'_>) {
        review.percent("rests_below");
        review.percent("flees_below");
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(in super::super) enum Temper {
    /// Only hits back.
    Peaceful,
    /// Goes for whoever carries the Stone.
    Covetous,
    /// That, and for anyone met underground who looks weaker.
    Quarrelsome,
}
