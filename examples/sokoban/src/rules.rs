//! Pushing. A crate is terrain, so routes go round it and a position is just the map and the keeper.

use serde::Deserialize;
use undelve_core::event::Manner;
use undelve_core::{
    Action, Arg, Command, Context, Fault, Interests, PlannedVerb, Point, Rejection, Senses,
    Subsystem, TURN, ThingId, World,
};

/// Makes a step into a crate a push.
#[derive(Deserialize)]
pub struct Crates;

impl Subsystem for Crates {
    fn interests(&self) -> Interests {
        Interests::new().actions()
    }

    fn interpret(&self, senses: &Senses<'_>, action: &Action) -> Result<Option<Action>, Rejection> {
        Ok(match action {
            Action::Move(way)
                if !way.is_diagonal() && is_crate(senses, senses.position().step(*way)) =>
            {
                Some(Command::new("push").with(*way).into())
            }
            _ => None,
        })
    }
}

/// `do push DIRECTION`
#[derive(Deserialize)]
pub struct Push;

impl PlannedVerb for Push {
    /// Where the crate is, and where it goes.
    type Plan = (Point, Point);

    /// The steps that come to a push are listed already.
    fn offer(&self, _: &Senses<'_>) -> Vec<Vec<Arg>> {
        Vec::new()
    }

    fn plan(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<Self::Plan, Rejection> {
        let [Arg::Direction(way)] = args else {
            return Err(Rejection::refused("Say which way to push."));
        };
        let from = senses.position().step(*way);
        let to = from.step(*way);
        if way.is_diagonal() {
            Err(Rejection::Diagonal)
        } else if !is_crate(senses, from) {
            Err(Rejection::refused("There is no crate there."))
        } else if senses.terrain(to).is_none_or(|it| it.is_solid()) {
            Err(Rejection::refused("The crate will not move."))
        } else {
            Ok((from, to))
        }
    }

    fn carry_out(
        &self,
        cx: &mut Context<'_>,
        keeper: ThingId,
        (from, to): Self::Plan,
    ) -> Result<u32, Fault> {
        let [leaves_goal, reaches_goal] = [from, to].map(|at| cx.terrain(at).has("goal"));
        cx.set_terrain(to, if reaches_goal { "stored-crate" } else { "crate" })?;
        cx.set_terrain(from, if leaves_goal { "goal" } else { "floor" })?;
        cx.move_to(keeper, from, Manner::Step)?;
        if reaches_goal && is_solved(cx.world()) {
            cx.end("solved")?;
        }
        Ok(TURN)
    }
}

/// Whether every crate is on a goal.
pub fn is_solved(world: &World) -> bool {
    world.size().squares(0).all(|at| world.terrain(at).kind() != "crate")
}

fn is_crate(senses: &Senses<'_>, at: Point) -> bool {
    senses.terrain(at).is_some_and(|it| it.has("crate"))
}
