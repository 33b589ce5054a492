//! Leading a contender along a way. Where it leads, and to what end, is up to the creature's power.

use serde::Deserialize;
use undelve_core::{Action, Direction, Mind, Point, Senses};

use super::Habit;
use crate::parts::powers::{self, Way};

#[derive(Deserialize)]
pub(super) struct Guide {
    /// It goes on while its follower is this near, and otherwise waits.
    lead: u32,
}

impl Habit for Guide {
    fn choose(&self, senses: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        let here = senses.position();
        let Some(follower) = senses.nearest_contender().filter(|it| it.at.z == here.z) else {
            return Action::Wait;
        };
        if here.manhattan(follower.at) > self.lead {
            return Action::Wait;
        }
        // At the end of its way, off it, or blocked, it has to think again.
        (onward(senses).map(Action::Move))
            .or_else(|| powers::against(senses, follower.at))
            .unwrap_or(Action::Wait)
    }
}

fn onward(senses: &Senses<'_>) -> Option<Direction> {
    let (here, Way(squares)) = (senses.position(), senses.memory()?);
    let next = *squares.get(squares.iter().position(|at| *at == here)? + 1)?;
    // A shut door beside the way has a corner, and is opened first.
    let sides = [Point { x: next.x, ..here }, Point { y: next.y, ..here }];
    let shut = sides.into_iter().find(|at| senses.terrain(*at).is_some_and(|it| it.is_solid()));
    here.direction_to(shut.unwrap_or(next)).filter(|way| senses.can_step(*way))
}
