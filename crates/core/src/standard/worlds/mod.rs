//! The land and the levels under it: features, regions and machinery.

pub(super) mod atlas;
mod drawn;
mod guarantee;
mod levels;
mod machinery;
mod places;
mod populate;
mod surface;
mod tools;

use undelve_core::Registry;

use super::Files;

pub(super) use tools::squares_with;

/// What the standard game exports from here.
pub(super) mod public {
    pub use super::atlas::{Atlas, Region};
    pub use super::guarantee::{KeptPeace, within_reach};
    pub use super::levels::RockDensity;
    pub use super::machinery::{
        Announced, Dragged, Pulled, Searched, Strained, Worked, lever_to_pull, pull, search,
        work_machinery,
    };
    pub use super::places::{Entered, KnownRegion, KnownRegions, Whereabouts};
    pub use super::tools::is_walkable;
}

pub(super) const FILES: Files = files![
    "terrain.toml",
    "surface-terrain.toml",
    "level-terrain.toml",
    "machinery.toml",
    "world.toml",
    "surface.toml",
    "levels.toml",
    "furnishing.toml",
    "vaults.toml",
];

pub(super) fn register(registry: Registry) -> Registry {
    [surface::register, levels::register, machinery::register, guarantee::register]
        .into_iter()
        .fold(registry, |registry, register| register(registry))
        .feature::<drawn::Drawn>("drawn")
        .feature::<populate::Populate>("populate")
        .feature::<populate::Scatter>("scatter")
        .subsystem::<places::Places>("places")
        .part::<tools::Crossing>()
        .memory::<atlas::Atlas>()
        .memory::<places::Visits>()
        .event::<places::Entered>()
}
