//! Curiosity and boredom: a calm creature hovers about you until it tires of you and turns aloof.

use serde::{Deserialize, Serialize};
use undelve_core::content::StrategyName;
use undelve_core::{Action, Memory, Mind, Senses};

use super::ways::Ways;
use super::{Habit, tactics};

#[derive(Deserialize)]
pub(super) struct Calm {
    /// Beyond this it wanders.
    range: u32,
    /// The range that it hovers at.
    hover: u32,
    /// What boredom starts at.
    boredom: u32,
    bored: StrategyName,
}

/// The moves in a row that a creature has made within one of its hovering range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Boredom(u32);

impl Memory for Boredom {
    const NAME: &'static str = "boredom";
}

impl Habit for Calm {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let (here, target) = (senses.position(), tactics::quarry(senses));
        self.tire(senses, mind, target.is_some_and(|at| self.is_dull(here.manhattan(at))));
        let dice = mind.dice();
        let Some(target) = target else { return tactics::wander(senses, dice) };
        let action = match here.manhattan(target) {
            range if range > self.range => Some(tactics::wander(senses, dice)),
            range if range > self.hover => Ways::open(senses).approaching(here, target).step(dice),
            range if range == self.hover => tactics::hover(senses, dice, target),
            1 => tactics::attack(senses, target),
            _ => tactics::retreat(senses, dice, target),
        };
        action.unwrap_or(Action::Wait)
    }

    fn tolerance(&self) -> Option<u32> {
        Some(1)
    }
}

impl Calm {
    fn is_dull(&self, range: u32) -> bool {
        range.abs_diff(self.hover) <= 1
    }

    fn tire(&self, senses: &Senses<'_>, mind: &mut Mind<'_>, dull: bool) {
        let Boredom(before) = senses.memory().copied().unwrap_or_default();
        let bored = dull && before >= self.boredom;
        if bored {
            mind.adopt(&self.bored);
        }
        let after = if dull && !bored { before + 1 } else { 0 };
        if after != before {
            mind.remember(Boredom(after));
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Aloof {
    /// From this range on it is content again. So it is when no one is in sight.
    range: u32,
    content: StrategyName,
}

impl Habit for Aloof {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let target = tactics::quarry(senses);
        if target.is_none_or(|at| senses.position().manhattan(at) >= self.range) {
            mind.adopt(&self.content);
        }
        match target {
            Some(at) => tactics::retreat(senses, mind.dice(), at).unwrap_or(Action::Wait),
            None => tactics::wander(senses, mind.dice()),
        }
    }

    fn tolerance(&self) -> Option<u32> {
        Some(0)
    }
}
