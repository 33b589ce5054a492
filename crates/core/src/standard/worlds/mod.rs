//! The land and the levels under it: their content, and the promises that the standard game makes of them.

mod levers;
mod peace;
mod places;
mod stone;

use undelve_core::Registry;

use super::Files;

/// What the standard game exports from here.
pub(super) mod public {
    pub use undelve_core::parts::worlds::{
        Announced, Atlas, Dragged, Pulled, Region, RockDensity, Searched, Strained, Worked,
        is_walkable, within_reach,
    };

    pub use super::levers::{lever_to_pull, pull, search, work_machinery};
    pub use super::peace::KeptPeace;
    pub use super::places::{Entered, KnownRegion, KnownRegions, Whereabouts};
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
    "elements.toml",
    "reactions.toml",
    "hazards.toml",
    "vaults.toml",
];

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .subsystem::<peace::Peace>("peace")
        .event::<peace::KeptPeace>()
        .subsystem::<stone::Safekeeping>("safekeeping")
        .subsystem::<places::Places>("places")
        .memory::<places::Visits>()
        .event::<places::Entered>()
}
