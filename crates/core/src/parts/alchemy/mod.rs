//! Telling potions apart, brewing more, and working them into gear.

pub(super) mod identify;
pub(super) mod infusion;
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
        .verb::<work::Infuse>("infuse")
        .subsystem::<infusion::Infusions>("infusions")
        .memory::<infusion::Essence>()
        .memory::<infusion::Imparting>()
}
