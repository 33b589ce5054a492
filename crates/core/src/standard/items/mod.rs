//! What makes a creature stronger: blows, effects, potions and gear.

mod actions;
mod alchemy;
mod amount;
mod combat;
mod effects;
mod events;
mod ground;
mod pack;
mod stock;
mod tags;

use undelve_core::Registry;

use super::Files;

/// What the standard game exports from here.
pub(super) mod public {
    pub use super::actions::{activate, activate_at, analyse, brew, quaff, throw};
    pub use super::alchemy::identify::KnownPotions;
    pub use super::alchemy::recipes::Recipes;
    pub use super::combat::odds::{Odds, Prospect};
    pub use super::events::{
        Analysed, Blinked, Brewed, Collected, Deduced, Drank, Earned, Expired, Gained, Identified,
        Received, Resisted, Shattered, Sidestepped, Struggled, Stumbled, Triggered, Used,
    };
    pub use super::pack::abilities::Abilities;
}

pub(super) const FILES: Files = files![
    "combat.toml",
    "conditions.toml",
    "alchemy.toml",
    "potions.toml",
    "gear.toml",
    "loot.toml",
];

pub(super) fn register(registry: Registry) -> Registry {
    let areas = [
        events::register,
        effects::register,
        combat::register,
        alchemy::register,
        pack::register,
        stock::register,
    ];
    areas.into_iter().fold(registry, |registry, register| register(registry))
}
