use serde::Deserialize;
use undelve_core::content::{Effects, StatName};
use undelve_core::*;

const NO_ONE: &str = "There is no one to shove.";

/// `do shove DIRECTION`: pays a stat to apply effects to a neighbour.
#[derive(Deserialize)]
pub struct Shove {
    stat: StatName,
    cost: i32,
    effects: Effects,
}

impl PlannedVerb for Shove {
    type Plan = Point;

    fn offer(&self, _: &Senses<'_>) -> Vec<Vec<Arg>> {
        Direction::ALL.map(|way| vec![way.into()]).into()
    }

    fn plan(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<Point, Rejection> {
        let [Arg::Direction(way)] = args else { return Err(Rejection::refused(NO_ONE)) };
        if senses.stat(&self.stat) < self.cost {
            return Err(Rejection::refused("You are too hungry."));
        }
        let other = senses.glimpse_at(senses.position().step(*way));
        other.map(|it| it.at).ok_or_else(|| Rejection::refused(NO_ONE))
    }

    fn carry_out(&self, cx: &mut Context<'_>, actor: ThingId, at: Point) -> Result<u32, Fault> {
        cx.edit(actor)?.adjust(&self.stat, -self.cost)?;
        cx.apply(self.effects, Target::square(cx.world(), at).by(actor))?;
        Ok(TURN)
    }
}
