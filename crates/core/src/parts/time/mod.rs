//! What makes a tactic of going back: a cheap way to do it, and things that come through it.

mod amber;
mod echo;
mod hourglass;
mod script;
mod timeless;

use undelve_core::Registry;

pub(super) use echo::Lure;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .subsystem::<hourglass::Hourglass>("hourglass")
        .memory::<hourglass::Sand>()
        .subsystem::<echo::Echo>("echo")
        .memory::<script::Deeds>()
        .memory::<script::Script>()
        .memory::<Lure>()
        .subsystem::<amber::Amber>("amber")
        .memory::<amber::Seals>()
        .subsystem::<timeless::Timeless>("timeless")
}
