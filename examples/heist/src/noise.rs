//! Noise, and the marbles that make it somewhere else.

use serde::{Deserialize, Serialize};
use undelve_core::content::KindName;
use undelve_core::{
    Arg, Context, Effect, Fault, Happening, Point, Rejection, Scene, Senses, Shot, TURN, Target,
    ThingId, Verb,
};

use crate::guard::Duty;

#[derive(Debug, Serialize)]
pub struct Noise {
    at: Point,
}

impl Happening for Noise {
    const KIND: &'static str = "noise";

    fn scene(&self) -> Scene {
        Scene::new().at(self.at)
    }
}

#[derive(Deserialize)]
pub struct MakeNoise {
    carries: u32,
}

impl Effect for MakeNoise {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        // Guards know their own footsteps.
        if target.who.and_then(|who| cx.living(who)).is_some_and(|it| it.hero().is_none())
            && target.by.is_none()
        {
            return Ok(());
        }
        cx.emit(Noise { at: target.at });
        let nearby = cx.world().creatures_near(target.at, self.carries);
        for guard in nearby.filter(|it| it.hero().is_none()).map(|it| it.id()).collect::<Vec<_>>() {
            cx.edit(guard)?.remember(Duty::Searching(target.at));
        }
        Ok(())
    }
}

/// `do toss DIRECTION`
#[derive(Deserialize)]
pub struct Toss {
    missile: KindName,
}

impl Verb for Toss {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        senses.steps().map(|way| vec![way.into()]).collect()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        match args {
            _ if senses.stat("marbles") == 0 => {
                Err(Rejection::refused("You have no marbles left."))
            }
            [Arg::Direction(way)] if senses.can_step(*way) => Ok(()),
            _ => Err(Rejection::refused("Toss it in an open direction.")),
        }
    }

    fn perform(&self, cx: &mut Context<'_>, thief: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let [Arg::Direction(way)] = args else { return Err(Fault::new("no direction")) };
        let (from, size) = (cx.thing(thief)?.position(), cx.world().size());
        let ahead = std::iter::successors(Some(from), |at| Some(at.step(*way)));
        let edge = ahead.take_while(|at| size.contains(*at)).last().unwrap_or(from);
        cx.edit(thief)?.adjust("marbles", -1)?;
        cx.launch(Shot::new(&self.missile, from, edge).by(thief))?;
        Ok(TURN)
    }
}
