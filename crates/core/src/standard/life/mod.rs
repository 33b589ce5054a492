//! Monsters and wildlife: how they behave, breed and learn.

mod chase;

use undelve_core::Registry;

use super::Files;

/// What the standard game exports from here.
pub(super) mod public {}

pub(super) const FILES: Files = files!["bestiary.toml"];

pub(super) fn register(registry: Registry) -> Registry {
    registry.strategy::<chase::Chase>("chase")
}
