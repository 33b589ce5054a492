//! What recall does not undo.

use std::collections::{BTreeMap, BTreeSet};

use crate::data::{Bag, Memory, Name};
use crate::grid::Grid;
use crate::id::{HeroId, ThingId};

/// What outlives a timeline: the roster, the spent potions, and what heroes have learned.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ledger {
    pub(crate) seats: Vec<Seat>,
    pub(crate) spent: BTreeSet<ThingId>,
    pub(crate) recalls: u64,
    pub(crate) memory: Bag,
}

/// A player's place in the game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Seat {
    pub(crate) name: Name,
    pub(crate) kit: Option<Name>,
    pub(crate) present: bool,
    /// Terrain seen in erased time.
    pub(crate) foreseen: Grid,
}

impl Seat {
    /// The name the hero joined under.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The kit the hero started with.
    pub fn kit(&self) -> Option<&str> {
        self.kit.as_deref()
    }

    /// False from leaving until returning.
    pub fn is_present(&self) -> bool {
        self.present
    }
}

impl Ledger {
    /// Everyone who has ever joined, in order.
    pub fn seats(&self) -> impl Iterator<Item = (HeroId, &Seat)> {
        (1..=u8::MAX).map(HeroId::new).zip(&self.seats)
    }

    /// One hero's seat.
    pub fn seat(&self, hero: HeroId) -> Option<&Seat> {
        self.seats.get(usize::from(hero.number()).checked_sub(1)?)
    }

    /// The things that paid for recalls, and are gone from every timeline.
    pub fn spent(&self) -> impl Iterator<Item = ThingId> {
        self.spent.iter().copied()
    }

    /// How often time has been taken back.
    pub fn recalls(&self) -> u64 {
        self.recalls
    }

    /// What a behaviour keeps across recalls.
    pub fn memory<T: Memory>(&self) -> Option<&T> {
        self.memory.memory()
    }

    /// Every memory in the ledger by name, as it would be saved.
    pub fn memories(&self) -> BTreeMap<Name, serde_json::Value> {
        self.memory.json()
    }

    pub(crate) fn seat_mut(&mut self, hero: HeroId) -> Option<&mut Seat> {
        self.seats.get_mut(usize::from(hero.number()).checked_sub(1)?)
    }
}
