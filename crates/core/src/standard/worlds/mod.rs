//! The land and the levels under it: features, regions and machinery.

pub(super) mod atlas;
mod populate;
mod rooms;
mod town;

use undelve_core::Registry;

use super::Files;

/// What the standard game exports from here.
pub(super) mod public {
    pub use super::atlas::{Atlas, Region};
}

pub(super) const FILES: Files = files!["terrain.toml", "world.toml"];

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .feature::<town::Town>("town")
        .feature::<rooms::Rooms>("rooms")
        .feature::<populate::Populate>("populate")
        .memory::<atlas::Atlas>()
}
