//! Squares that speak when a hero steps on them. A group of them speaks once to each hero.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use undelve_core::content::Consequence;
use undelve_core::event::Joined;
use undelve_core::{
    Context, Effect, Event, Fault, Forecaster, Happening, Interests, Memory, Name, Scene,
    Subsystem, Target, ThingId,
};

/// On an announcer: what it says.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Speech {
    /// The first announcer of its group.
    pub group: ThingId,
    pub text: Name,
}

impl Memory for Speech {
    const NAME: &'static str = "speech";
}

/// On a hero: the groups that have spoken.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Heard(BTreeSet<ThingId>);

impl Memory for Heard {
    const NAME: &'static str = "heard";
}

/// An announcer spoke.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Announced {
    /// The hero who stepped on it.
    pub who: ThingId,
    /// What it said.
    pub text: Name,
}

impl Happening for Announced {
    const KIND: &'static str = "announced";
    const FIELDS: Option<&[&str]> = Some(&["who", "text"]);

    fn scene(&self) -> Scene {
        Scene::new().to(self.who).private()
    }
}

/// Makes the announcers on the target's square speak.
#[derive(Deserialize)]
pub(super) struct Announce;

impl Effect for Announce {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let hero = target.who.and_then(|who| cx.living(who)).filter(|it| it.hero().is_some());
        let Some(hero) = hero else { return Ok(()) };
        let (who, mut heard) = (hero.id(), hero.memory::<Heard>().cloned().unwrap_or_default());
        let speeches = cx.world().lying_at(target.at).filter_map(|it| it.memory::<Speech>());
        let news: Vec<_> = speeches.filter(|it| heard.0.insert(it.group)).cloned().collect();
        for Speech { text, .. } in news {
            cx.edit(who)?.remember(heard.clone());
            cx.emit(Announced { who, text });
        }
        Ok(())
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        Vec::new()
    }
}

/// Joining is not a step, so this lets an announcer under the start speak.
#[derive(Deserialize)]
pub(super) struct Greeting;

impl Subsystem for Greeting {
    fn interests(&self) -> Interests {
        Interests::new().event::<Joined>()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let hero = event.get().and_then(|Joined { who, .. }| cx.living(*who));
        hero.map(Target::thing).map_or(Ok(()), |target| Announce.apply(cx, target))
    }
}
