//! What makes a creature stronger: blows, potions, gear and time. Their behaviours are all parts.

mod actions;

use super::Files;

/// What the standard game exports from here.
pub(super) mod public {
    pub use undelve_core::parts::{
        Abilities, Analysed, Blinked, Brewed, Collected, Deduced, Drank, Earned, Expired, Gained,
        Identified, Infusion, KnownPotions, Odds, Prospect, Received, Recipes, Resisted, Shattered,
        Sidestepped, Struggled, Stumbled, Triggered, Used,
    };

    pub use super::actions::{activate, activate_at, analyse, brew, infuse, quaff, throw};
}

pub(super) const FILES: Files = files![
    "combat.toml",
    "conditions.toml",
    "alchemy.toml",
    "potions.toml",
    "gear.toml",
    "loot.toml",
    "time.toml",
];
