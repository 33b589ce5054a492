//! Telling potions apart, and brewing more.

pub(super) mod identify;
mod lore;
pub(super) mod recipes;
mod work;

use undelve_core::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry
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
