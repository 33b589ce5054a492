//! Typed numbers for things, heroes and places in a pack.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A creature, item or piece of scenery, for as long as it exists. Never reused in a timeline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ThingId(pub(crate) u32);

impl ThingId {
    /// The id with this number, which may or may not name a thing.
    pub const fn new(number: u32) -> Self {
        Self(number)
    }

    /// The number that tools print.
    pub const fn number(self) -> u32 {
        self.0
    }
}

impl fmt::Display for ThingId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.0)
    }
}

impl fmt::Debug for ThingId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A player's seat, numbered from 1 in the order of joining. Recall does not change it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct HeroId(u8);

impl HeroId {
    /// The only hero of a solo game.
    pub const FIRST: Self = Self(1);

    /// The seat with this number, which may or may not be taken.
    pub const fn new(number: u8) -> Self {
        Self(number)
    }

    /// The number used in logs.
    pub const fn number(self) -> u8 {
        self.0
    }
}

impl fmt::Display for HeroId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "hero {}", self.0)
    }
}

/// A place in a pack, counted from 0 as [`View::pack`](crate::View::pack) lists it; written `@3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Slot(pub(crate) u32);

impl Slot {
    /// The slot at this place.
    pub const fn new(index: usize) -> Self {
        Self(if index > u32::MAX as usize { u32::MAX } else { index as u32 })
    }

    /// Its place in the pack.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl fmt::Display for Slot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "@{}", self.0)
    }
}

/// A prototype's place among the content's, which are sorted by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct KindId(pub u16);
