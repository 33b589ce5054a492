//! Which potion to work into which gear.

use undelve_core::{Action, Sighting, Slot};

use super::Tactician;
use crate::standard::{Infusion, infuse};

/// Each slot with a potion for it, best first. None leaves a gas or a fire to stand in.
const PAIRS: [(&str, &str); 10] = [
    ("weapon", "potion-of-might"),
    ("body", "potion-of-healing"),
    ("body", "potion-of-stoneskin"),
    ("body", "potion-of-shielding"),
    ("weapon", "potion-of-acid"),
    ("hand", "potion-of-stoneskin"),
    ("hand", "potion-of-healing"),
    ("weapon", "potion-of-healing"),
    ("weapon", "potion-of-weakness"),
    ("back", "potion-of-healing"),
];

impl Tactician<'_> {
    /// The best infusion that the pack has the makings of.
    pub(super) fn best_infusion(&self) -> Option<Action> {
        let find = |wanted: &dyn Fn(&Sighting) -> bool| -> Option<Slot> {
            self.slots().find(|(_, it)| wanted(it)).map(|it| it.0)
        };
        find(&|it| it.has("catalyst"))?;
        PAIRS.into_iter().find_map(|(slot, potion)| {
            let gear = find(&|it| it.is_worn() && it.slot() == Some(slot) && !is_infused(it))?;
            Some(infuse(find(&|it| it.kind() == potion)?, gear))
        })
    }
}

pub(super) fn is_infused(gear: &Sighting) -> bool {
    gear.fact::<Infusion>().is_some_and(|it| it.potion.is_some())
}
