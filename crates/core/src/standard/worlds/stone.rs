//! Keeps the Stone whole, and where a walker can get to it.

use serde::Deserialize;
use undelve_core::attempt::{Destroy, Put};
use undelve_core::content::{Footing, TagName};
use undelve_core::event::Reshaped;
use undelve_core::{Attempt, Context, Event, Fault, Interests, Subsystem, Thing};

use undelve_core::parts::worlds::within_reach;

#[derive(Deserialize)]
pub(super) struct Safekeeping {
    /// The tag of what is kept.
    keeps: TagName,
}

impl Subsystem for Safekeeping {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Put>().attempt::<Destroy>().event::<Reshaped>()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let world = cx.world();
        if let Some(Put { item, at, .. }) = attempt.get() {
            if self.is_in(world.get(*item)?) {
                *at = world.nearest(*at, within_reach(world, at.z)).unwrap_or(*at);
            }
        } else if let Some(Destroy { thing, .. }) = attempt.get()
            && world.get(*thing)?.has(&self.keeps)
        {
            attempt.cancel();
        }
        Ok(())
    }

    /// The ground has changed, perhaps to water or lava under it.
    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let Some(&Reshaped { at, .. }) = event.get() else { return Ok(()) };
        let sunk = cx.world().lying_at(at).find(|it| self.is_in(*it)).map(|it| it.id());
        match sunk.filter(|_| cx.terrain(at).footing() != Footing::Firm) {
            Some(item) => cx.put(item, at).map(|_| ()),
            None => Ok(()),
        }
    }
}

impl Safekeeping {
    /// Whether a thing is what is kept, or a bag that holds it.
    fn is_in(&self, thing: Thing<'_>) -> bool {
        thing.has(&self.keeps) || thing.contents().any(|it| self.is_in(it))
    }
}
