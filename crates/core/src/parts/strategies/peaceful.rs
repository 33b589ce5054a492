//! Creatures that have no quarrel with contenders.

use serde::Deserialize;
use undelve_core::{Action, Mind, Senses};

use super::{Habit, tactics};

/// Wanders, and takes no notice of anyone until it is provoked.
#[derive(Deserialize)]
pub(super) struct Roaming;

impl Habit for Roaming {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        tactics::wander(senses, mind.dice())
    }

    fn tolerance(&self) -> Option<u32> {
        Some(0)
    }
}

/// Never strikes, whatever is done to it.
#[derive(Deserialize)]
pub(super) struct Pacifist {
    /// It runs from a contender this near.
    range: u32,
}

impl Habit for Pacifist {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        keep_away(senses, mind, self.range)
    }

    fn provoked(&self, senses: &Senses<'_>, mind: &mut Mind<'_>, range: u32) -> Action {
        keep_away(senses, mind, range)
    }

    fn feuds(&self) -> bool {
        false
    }

    fn tolerance(&self) -> Option<u32> {
        Some(0)
    }
}

/// Runs from a contender within `range`, and otherwise wanders without bumping into anyone.
pub(super) fn keep_away(senses: &Senses<'_>, mind: &mut Mind<'_>, range: u32) -> Action {
    let action = match tactics::quarry(senses) {
        Some(at) if senses.position().manhattan(at) <= range => {
            tactics::flee(senses, mind.dice(), at)
        }
        _ => super::ways::Ways::open(senses).step(mind.dice()),
    };
    action.unwrap_or(Action::Wait)
}
