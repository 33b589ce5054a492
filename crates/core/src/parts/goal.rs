//! Ending the game on reaching a place or holding a thing.

use serde::Deserialize;
use undelve_core::content::{Class, Content, EndingName, Review, TagName};
use undelve_core::event::{Gave, Moved, Took};
use undelve_core::{
    Context, Event, Fault, Interests, PlainSteps, Registry, Subsystem, Thing, World,
};

pub(super) fn register(registry: Registry) -> Registry {
    registry.subsystem::<Goal>("goal")
}

/// Ends the game once one hero meets all the terms that are given.
#[derive(Deserialize)]
struct Goal {
    ending: EndingName,
    /// A tag of the terrain underfoot, or of scenery on it.
    on: Option<TagName>,
    layer: Option<i32>,
    /// A tag of something in the pack.
    holding: Option<TagName>,
}

impl Goal {
    fn has_terms(&self) -> bool {
        self.on.is_some() || self.layer.is_some() || self.holding.is_some()
    }

    fn is_met_by(&self, world: &World, hero: Thing<'_>) -> bool {
        let at = hero.position();
        let is_on = |tag: &TagName| {
            world.terrain(at).has(tag)
                || world.lying_at(at).any(|it| it.class() == Class::Scenery && it.has(tag))
        };
        self.layer.is_none_or(|layer| at.z == layer)
            && self.on.as_ref().is_none_or(is_on)
            && self.holding.as_ref().is_none_or(|tag| hero.pack().iter().any(|it| it.has(tag)))
    }
}

impl Subsystem for Goal {
    fn interests(&self) -> Interests {
        Interests::new().event::<Moved>().event::<Took>().event::<Gave>().every(1)
    }

    fn plain_steps(&self, _: &Content) -> PlainSteps {
        PlainSteps::none()
    }

    /// It ends at once, before anything else can act.
    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let mover = event.get::<Moved>().and_then(|it| cx.living(it.who));
        if mover.is_some_and(|it| it.hero().is_none()) { Ok(()) } else { self.tick(cx) }
    }

    /// The goal may also come to the hero, as when an effect puts it in their pack.
    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let world = cx.world();
        let met = self.has_terms()
            && (world.contenders())
                .any(|it| it.hero().is_some() && it.is_standing() && self.is_met_by(world, it));
        if met { cx.end(&self.ending) } else { Ok(()) }
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("layer", 0);
        if !self.has_terms() {
            review.warn("", "is never reached without on, layer or holding");
        }
    }
}
