//! The peace of the town: nothing hostile enters safe ground, and no one fights on it or from it.

use serde::{Deserialize, Serialize};
use undelve_core::attempt::{Afflict, Blow, Enter, Harm};
use undelve_core::content::{Content, Hints, SideName};
use undelve_core::{
    Attempt, Context, Fault, Forecaster, Happening, Interests, PlainSteps, Scene, Subsystem,
    ThingId, World,
};

/// A blow was stopped, because the attacker or the defender stands on safe ground.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct KeptPeace {
    /// Who would have struck.
    pub attacker: Option<ThingId>,
}

impl Happening for KeptPeace {
    const KIND: &'static str = "kept-peace";
    const FIELDS: Option<&[&str]> = Some(&["attacker"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.attacker).private()
    }
}

#[derive(Deserialize)]
pub(super) struct Peace {
    /// The foes of this side are kept out.
    guests: SideName,
}

impl Subsystem for Peace {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Enter>().attempt::<Blow>().attempt::<Harm>().attempt::<Afflict>()
    }

    fn plain_steps(&self, content: &Content) -> PlainSteps {
        PlainSteps::none().onto(content.terrains().filter(|it| it.has("safe")))
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let world = cx.world();
        let forbidden = if let Some(Enter { who, to, .. }) = attempt.get() {
            world.terrain(*to).has("safe") && self.is_hostile(world, *who) && !is_safe(world, *who)
        } else if let Some(Harm { who, cause, .. }) = attempt.get() {
            cause.by.is_some_and(|by| is_quarrel(world, by, *who))
        } else if let Some(Afflict { who, condition, source: Some(source), .. }) = attempt.get() {
            let ails = world.content().condition(condition).is_some_and(|it| it.has("ailment"));
            ails && is_quarrel(world, *source, *who)
        } else if let Some(&mut Blow { attacker, defender, .. }) = attempt.get() {
            let forbidden = attacker.into_iter().chain([defender]).any(|it| is_safe(world, it));
            if forbidden {
                cx.emit(KeptPeace { attacker });
            }
            forbidden
        } else {
            false
        };
        if forbidden {
            attempt.cancel();
        }
        Ok(())
    }

    fn hint(&self, _: &Forecaster<'_>, hints: &mut Hints) {
        hints.tags.safe.push("safe".into());
    }
}

impl Peace {
    fn is_hostile(&self, world: &World, who: ThingId) -> bool {
        let side = world.thing(who).and_then(|it| it.side());
        side.is_some_and(|side| world.content().are_foes(side, &self.guests))
    }
}

/// Whether one would be hurting another, with either on safe ground.
fn is_quarrel(world: &World, one: ThingId, other: ThingId) -> bool {
    one != other && (is_safe(world, one) || is_safe(world, other))
}

fn is_safe(world: &World, who: ThingId) -> bool {
    world.thing(who).is_some_and(|it| world.terrain(it.position()).has("safe"))
}
