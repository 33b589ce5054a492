//! The race: heroes, rivals, fame and the Stone, and the bots that run it.

mod bots;
mod stone;

use undelve_core::Registry;

use super::Files;

/// What the standard game exports from here.
pub(super) mod public {
    pub use super::bots::{BOTS, bot};
}

pub(super) const FILES: Files = files!["race.toml"];

pub(super) fn register(registry: Registry) -> Registry {
    registry.subsystem::<stone::Homecoming>("homecoming")
}
