//! Potions: drinking and splashing them, telling them apart, and brewing more.

pub(super) mod identify;
mod lore;
pub(super) mod potions;
pub(super) mod recipes;
mod work;

use undelve_core::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .part::<potions::Potion>()
        .verb::<potions::Quaff>("quaff")
        .effect::<potions::Shatter>("shatter")
        .subsystem::<identify::Identification>("identification")
        .effect::<identify::Identify>("identify")
        .memory::<identify::Appearances>()
        .memory::<identify::KnownPotions>()
        .memory::<lore::Party<identify::KnownPotions>>()
        .subsystem::<recipes::Formulas>("recipes")
        .part::<recipes::Recipe>()
        .memory::<recipes::TrueRecipes>()
        .memory::<recipes::Recipes>()
        .memory::<lore::Party<recipes::Recipes>>()
        .verb::<work::Analyse>("analyse")
        .verb::<work::Brew>("brew")
}
