//! Rivals: contenders who run the race inside `step`, with a hero's actions and a hero's knowledge.

mod defeat;
mod experience;
mod feuds;
mod learning;
mod news;
mod starting;
mod strategy;

use undelve_core::{Registry, Thing, ThingId, World};

pub use defeat::{RivalBeaten, RivalReturned};
pub use experience::Experience;
pub use feuds::Quarrelled;
pub use learning::Learned;
pub use news::Delved;

use super::tactics::{Agenda, Character, Lessons};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .feature::<starting::Rivals>("rivals")
        .strategy::<strategy::Race>("race")
        .subsystem::<defeat::Defeat>("rival-defeat")
        .subsystem::<feuds::Feuds>("rival-feuds")
        .subsystem::<learning::Learning>("rival-learning")
        .subsystem::<news::News>("rival-news")
        .memory::<news::Deepest>()
        .event::<Delved>()
        .part::<Character>()
        .memory::<Agenda>()
        .memory::<Lessons>()
        .memory::<Experience>()
        .memory::<feuds::Feud>()
        .memory::<learning::LastFoe>()
        .event::<RivalBeaten>()
        .event::<RivalReturned>()
        .event::<Quarrelled>()
        .event::<Learned>()
}

fn rival(world: &World, id: ThingId) -> Option<Thing<'_>> {
    world.thing(id).filter(|it| it.is_contender() && it.hero().is_none())
}
