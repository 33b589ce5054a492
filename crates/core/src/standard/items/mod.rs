//! What makes a creature stronger: blows, effects, potions and gear.

mod melee;

use undelve_core::Registry;

use super::Files;

/// What the standard game exports from here.
pub(super) mod public {}

pub(super) const FILES: Files = files!["items.toml"];

pub(super) fn register(registry: Registry) -> Registry {
    registry.subsystem::<melee::Melee>("melee")
}
