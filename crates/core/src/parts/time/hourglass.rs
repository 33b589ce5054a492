//! Rewinds of a few turns, which are earned by reaching new places.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use undelve_core::assist::Rewinds;
use undelve_core::content::{Hints, Review};
use undelve_core::{
    Context, Facts, Fault, Forecaster, Interests, Ledger, Memory, Name, NameMap, Recall, Subsystem,
    Thing, Witness,
};

use crate::parts::events::Refilled;
use crate::parts::worlds::Atlas;

#[derive(Deserialize)]
pub(super) struct Hourglass {
    /// The furthest that one charge goes back.
    turns: u32,
    holds: u32,
    /// The charges that the party begins with.
    start: u32,
    /// What a region of each biome gives, if not 1.
    #[serde(default)]
    biomes: NameMap<Name, u32>,
}

/// In the ledger, so that going back neither returns a charge nor lets a place pay again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Sand {
    charges: u32,
    /// The names of the regions that have paid, by layer.
    paid: BTreeMap<i32, BTreeSet<Name>>,
}

impl Memory for Sand {
    const NAME: &'static str = "hourglass";
}

impl Hourglass {
    fn charges(&self, ledger: &Ledger) -> u32 {
        ledger.memory::<Sand>().map_or(self.start, |it| it.charges)
    }

    fn sand(&self, ledger: &Ledger) -> Sand {
        ledger.memory().cloned().unwrap_or(Sand { charges: self.start, paid: BTreeMap::new() })
    }
}

impl Subsystem for Hourglass {
    fn interests(&self) -> Interests {
        Interests::new().recalls().every(1)
    }

    fn rewind_reach(&self, witness: &Witness<'_>) -> u32 {
        if self.charges(witness.ledger()) > 0 { self.turns } else { 0 }
    }

    fn recall(&self, recall: &mut Recall<'_>) {
        if recall.is_rewind() {
            let sand = self.sand(recall.ledger());
            recall.learn(Sand { charges: sand.charges.saturating_sub(1), ..sand });
        }
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (world, sand) = (cx.world(), cx.ledger().memory::<Sand>());
        let in_play = |it: &Thing<'_>| it.hero().is_some() && it.is_standing();
        let found = world.contenders().filter(in_play).find_map(|hero| {
            let region = world.memory::<Atlas>()?.region_at(hero.position())?;
            let paid = sand.and_then(|it| it.paid.get(&region.layer()));
            paid.is_none_or(|it| !it.contains(region.name())).then_some((hero.id(), region))
        });
        let Some((who, region)) = found else { return Ok(()) };
        let Sand { charges: before, mut paid } = self.sand(cx.ledger());
        paid.entry(region.layer()).or_default().insert(region.name().into());
        let gift = self.biomes.get(region.biome()).copied().unwrap_or(1);
        let charges = before.saturating_add(gift).min(self.holds.max(before));
        cx.learn(Sand { charges, paid });
        if charges > before {
            cx.emit(Refilled { who, charges });
        }
        Ok(())
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        if witness.thing().hero().is_some() {
            facts.add(Rewinds { left: self.charges(witness.ledger()), most: self.holds });
        }
    }

    fn hint(&self, _: &Forecaster<'_>, hints: &mut Hints) {
        hints.rewinds = true;
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("turns", 1);
        if review.content().recall_turns() == 0 {
            review.warn("", "does nothing without recall.turns, since no history is kept");
        }
    }
}
