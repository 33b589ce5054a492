//! Creatures that no recall takes back, and that remember the erased time.

use serde::Deserialize;
use undelve_core::content::{Effects, Hints, TagName};
use undelve_core::event::Kept;
use undelve_core::{Context, Event, Fault, Forecaster, Interests, Recall, Subsystem, Target};

use crate::parts::strategies::Trail;

#[derive(Deserialize)]
pub(super) struct Timeless {
    tag: TagName,
    /// What befalls one that was hunting when time went back.
    #[serde(default)]
    then: Effects,
}

impl Subsystem for Timeless {
    fn interests(&self) -> Interests {
        Interests::new().recalls().event::<Kept>()
    }

    fn recall(&self, recall: &mut Recall<'_>) {
        let erased = recall.erased();
        for it in recall.earlier().things().filter(|it| it.is_standing() && it.has(&self.tag)) {
            if erased.thing(it.id()) != Some(it) && erased.size().contains(it.position()) {
                recall.keep(it.id());
            }
        }
    }

    /// It knows where its quarry has gone back to.
    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let kept = event.get::<Kept>().and_then(|it| cx.living(it.thing));
        let Some(me) = kept
            .filter(|it| it.has(&self.tag) && it.memory().is_some_and(|Trail(it)| it.is_some()))
        else {
            return Ok(());
        };
        let (target, heroes) =
            (Target::thing(me), cx.world().contenders().filter(|it| it.hero().is_some()));
        let squares = heroes.map(|it| it.position()).filter(|at| at.z == target.at.z);
        if let Some((who, at)) = target.who.zip(squares.min_by_key(|at| at.distance(target.at))) {
            cx.edit(who)?.remember(Trail(Some(at)));
        }
        cx.apply(self.then, target)
    }

    fn hint(&self, _: &Forecaster<'_>, hints: &mut Hints) {
        hints.tags.timeless.push(self.tag.clone());
    }
}
