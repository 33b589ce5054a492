//! What works in a level: levers, plates, spikes, containers and announcers.

mod announcers;
mod containers;
mod handling;
mod levers;
mod plates;
mod spikes;

use undelve_core::Registry;

pub use announcers::Announced;
pub(super) use announcers::Speech;
pub use containers::Searched;
pub use levers::{Dragged, Pulled, Strained, Worked};
pub(super) use levers::{Lever, Link, Linkage};
pub(super) use plates::Plate;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .verb::<levers::Pull>("pull")
        .part::<Lever>()
        .part::<crate::parts::walkable::Linked>()
        .memory::<Linkage>()
        .event::<Pulled>()
        .event::<Dragged>()
        .event::<Strained>()
        .event::<Worked>()
        .effect::<plates::Press>("press")
        .part::<Plate>()
        .subsystem::<spikes::SpikeCycle>("spikes")
        .effect::<spikes::Impale>("impale")
        .part::<spikes::Spikes>()
        .memory::<spikes::SpikeBeds>()
        .verb::<containers::Search>("search")
        .feature::<containers::Stock>("stock")
        .part::<containers::Container>()
        .event::<Searched>()
        .subsystem::<announcers::Greeting>("greeting")
        .effect::<announcers::Announce>("announce")
        .memory::<Speech>()
        .memory::<announcers::Heard>()
        .event::<Announced>()
}
