//! Hiding, being seen, being caught, and getting away.

use serde::{Deserialize, Serialize};
use undelve_core::attempt::Blow;
use undelve_core::content::{ConditionName, EndingName};
use undelve_core::event::{Began, Moved};
use undelve_core::{
    Attempt, Context, Event, Fact, Facts, Fault, Happening, HeroId, Interests, Memory, Scene,
    Subsystem, Thing, ThingId, Witness,
};

use crate::guard::Duty;

#[derive(Deserialize)]
pub struct Stealth {
    hidden: ConditionName,
    caught: EndingName,
    escaped: EndingName,
}

/// How many paintings the gallery has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Wanted(usize);

impl Memory for Wanted {
    const NAME: &'static str = "wanted";
}

/// How the job stands.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Haul {
    /// The paintings in the thief's bag.
    pub taken: usize,
    /// The paintings in all.
    pub wanted: usize,
}

impl Fact for Haul {
    const NAME: &'static str = "haul";
}

impl Haul {
    fn of(thief: Thing<'_>, wanted: Option<&Wanted>) -> Self {
        Self {
            taken: thief.contents().filter(|it| it.has("loot")).count(),
            wanted: wanted.map_or(0, |it| it.0),
        }
    }
}

/// A guard who was on the rounds has seen the thief.
#[derive(Debug, Serialize)]
pub struct Spotted {
    guard: ThingId,
    thief: ThingId,
}

impl Happening for Spotted {
    const KIND: &'static str = "spotted";

    fn scene(&self) -> Scene {
        Scene::new().by(self.guard).to(self.thief)
    }
}

impl Subsystem for Stealth {
    fn interests(&self) -> Interests {
        Interests::new().event::<Began>().event::<Moved>().attempt::<Blow>()
    }

    /// A thief does not fight.
    fn intervene(&self, _: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        attempt.cancel();
        Ok(())
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if event.get::<Began>().is_some() {
            cx.remember(Wanted(cx.world().things().filter(|it| it.has("loot")).count()));
        }
        let Some(thief) = cx.world().hero(HeroId::FIRST).filter(Thing::is_standing) else {
            return Ok(());
        };
        let (ground, haul) = (cx.terrain(thief.position()), Haul::of(thief, cx.world().memory()));
        let (thief, hidden) = (thief.id(), thief.is(&self.hidden));
        if ground.has("exit") && haul.taken == haul.wanted {
            return cx.end(&self.escaped);
        } else if ground.has("dark") && !hidden {
            cx.afflict(thief, &self.hidden, None, None)?;
        } else if !ground.has("dark") {
            cx.cure(thief, &self.hidden)?;
        }
        self.look_for(cx, thief)
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        facts.add(Haul::of(witness.thing(), witness.world().memory()));
    }
}

impl Stealth {
    fn look_for(&self, cx: &mut Context<'_>, thief: ThingId) -> Result<(), Fault> {
        let quarry = cx.thing(thief)?;
        let at = quarry.position();
        let watchers: Vec<_> = (cx.world().creatures_on(at.z))
            .filter(|guard| guard.hero().is_none() && guard.notices(quarry))
            .map(|guard| (guard.id(), guard.position(), guard.memory().copied()))
            .collect();
        for (guard, from, duty) in watchers {
            if !matches!(duty, Some(Duty::Searching(_))) {
                cx.edit(guard)?.remember(Duty::Searching(at));
                cx.emit(Spotted { guard, thief });
            }
            if from.distance(at) == 1 {
                cx.end(&self.caught)?;
            }
        }
        Ok(())
    }
}
