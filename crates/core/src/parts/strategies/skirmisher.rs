//! Archers, casters and summoners, who fight with their powers from where they choose to stand.

use serde::Deserialize;
use undelve_core::content::Review;
use undelve_core::{Action, Mind, Senses};

use super::{Habit, hunt, tactics};
use crate::parts::powers;

#[derive(Deserialize)]
pub(super) struct Skirmisher {
    /// Beyond this it takes no notice.
    range: u32,
    /// The nearest and furthest that it likes to be.
    keeps: [u32; 2],
    /// The chance that it stands its ground when it should back away, so that a chase ends.
    #[serde(default)]
    falters: i32,
}

impl Habit for Skirmisher {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        self.provoked(senses, mind, self.range)
    }

    fn provoked(&self, senses: &Senses<'_>, mind: &mut Mind<'_>, range: u32) -> Action {
        let Some(target) = hunt::spot(senses, mind, range) else {
            return hunt::track(senses, mind)
                .unwrap_or_else(|| tactics::wander(senses, mind.dice()));
        };
        // Its power comes first: the turn that this takes is what lets a pursuer catch up.
        let action = powers::against(senses, target).or_else(|| {
            let ([nearest, furthest], dice) = (self.keeps, mind.dice());
            match senses.position().manhattan(target) {
                range if range < nearest && dice.chance(self.falters) => {
                    tactics::attack(senses, target)
                }
                range if range < nearest => {
                    tactics::flee(senses, dice, target).or_else(|| tactics::attack(senses, target))
                }
                range if range > furthest => tactics::advance(senses, dice, target),
                _ if powers::has_clear_shot(senses, target) => None,
                _ => tactics::hover(senses, dice, target),
            }
        });
        action.unwrap_or(Action::Wait)
    }

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("keeps");
        review.percent("falters");
    }
}

/// Never moves: a crypt, a plant, an idol.
#[derive(Deserialize)]
pub(super) struct Rooted {
    /// Whether it strikes a neighbour when it has no power to use.
    #[serde(default)]
    strikes: bool,
}

impl Habit for Rooted {
    fn choose(&self, senses: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        let Some(target) = tactics::quarry(senses) else { return Action::Wait };
        (powers::against(senses, target))
            .or_else(|| tactics::attack(senses, target).filter(|_| self.strikes))
            .unwrap_or(Action::Wait)
    }

    fn provoked(&self, senses: &Senses<'_>, mind: &mut Mind<'_>, _: u32) -> Action {
        self.choose(senses, mind)
    }

    fn frightened(&self, _: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        Action::Wait
    }

    fn moves(&self) -> bool {
        false
    }

    fn feuds(&self) -> bool {
        false
    }

    fn tolerance(&self) -> Option<u32> {
        Some(if self.strikes { 2 } else { 0 })
    }
}
