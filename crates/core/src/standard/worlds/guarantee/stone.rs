//! Keeps the Stone whole, and where a walker can get to it.

use serde::Deserialize;
use undelve_core::attempt::{Destroy, Put};
use undelve_core::content::{Footing, TagName, Terrain};
use undelve_core::event::Reshaped;
use undelve_core::{Attempt, Context, Event, Fault, Interests, Point, Subsystem, Thing, World};

use super::super::tools::{Plane, flood, squares_with};

/// Says of each square of a layer whether it is firm, and a walker gets there from that layer's
/// stairs or the start, with no key or lever. On a layer with neither, any firm square will do.
///
/// It reads the whole layer, so it is for rare moments such as a teleport.
pub fn within_reach(world: &World, layer: i32) -> impl Fn(Point) -> bool + use<'_> {
    let is_open = |it: &Terrain| {
        it.footing() == Footing::Firm || (it.opens_to().is_some() && it.key().is_none())
    };
    let mut entries = squares_with(world, layer, |it| it.stairs().is_some());
    entries.extend(Some(world.start()).filter(|start| start.z == layer));
    let anywhere = entries.is_empty();
    let mut unreached = Plane::of(world, layer, is_open);
    flood(entries.into_iter().filter(|at| unreached.take(*at)).collect(), |_, at| {
        unreached.take(at)
    });
    move |at| {
        at.z == layer
            && (anywhere || !unreached.get(at))
            && world.terrain(at).footing() == Footing::Firm
    }
}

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
