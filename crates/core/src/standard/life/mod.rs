//! Monsters and wildlife: how they behave, breed and learn.

mod clans;
mod demeanour;
mod ecology;
mod mystery;
mod rage;
mod tag;

use undelve_core::Registry;

use super::Files;

/// What the standard game exports from here.
pub(super) mod public {
    pub use super::clans::Armed;
    pub use super::demeanour::{Mood, Tell};
    pub use super::ecology::{Born, Species, Wildlife};
    pub use super::mystery::Unmasked;
    pub use undelve_core::assist::Threat;
    pub use undelve_core::parts::{Arrived, Invoked, Poised, Stole, Summoned};
}

pub(super) const FILES: Files = files![
    "behaviour.toml",
    "stealth.toml",
    "traits.toml",
    "bestiary.toml",
    "minibosses.toml",
    "wildlife.toml",
    "clans.toml",
];

pub(super) fn register(registry: Registry) -> Registry {
    [ecology::register, clans::register]
        .into_iter()
        .fold(registry, |registry, register| register(registry))
        .subsystem::<rage::Rage>("rage")
        .memory::<rage::Allegiance>()
        .subsystem::<demeanour::Demeanour>("demeanour")
        .part::<demeanour::Guise>()
        .subsystem::<mystery::Mystery>("mystery")
        .part::<mystery::Shows>()
        .memory::<mystery::Lore>()
        .memory::<mystery::HeroesLore>()
        .event::<mystery::Unmasked>()
}
