//! `[creature.NAME]`, `[item.NAME]` and the other kinds of thing.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::look::Look;
use super::names::{
    ConditionName, Effects, KindName, SideName, SlotName, StatName, StrategyName, TagName,
};
use super::part::{Part, Parts};
use super::sheet::Sheet;
use crate::data::{Name, NameMap, NameSet};
use crate::id::KindId;

/// What sort of thing something is. Classes sort in drawing order: the first on a square shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Class {
    /// Stands on a square of its own, has health, and acts.
    Creature,
    /// Flies.
    Missile,
    /// Lies about or is carried.
    Item,
    /// Stays put, is remembered, and is avoided by routes.
    Trap,
    /// Stays put and is remembered.
    Scenery,
}

impl Class {
    pub(super) const ALL: [Self; 5] =
        [Self::Creature, Self::Missile, Self::Item, Self::Trap, Self::Scenery];

    /// Its section in the content.
    pub fn section(self) -> &'static str {
        ["creature", "missile", "item", "trap", "scenery"][self as usize]
    }

    pub(crate) fn is_fixture(self) -> bool {
        matches!(self, Self::Trap | Self::Scenery)
    }
}

/// A kind of thing.
#[derive(Debug)]
pub struct Prototype {
    pub(crate) id: KindId,
    pub(super) kind: Name,
    pub(super) class: Class,
    pub(crate) look: Arc<Look>,
    /// Before limits, which apply to the sum of everything that adds to it.
    pub(crate) base: Sheet,
    /// Shared by every thing of this kind that nothing has changed.
    pub(crate) sheet: Arc<Sheet>,
    pub(crate) keys: PrototypeKeys,
    pub(super) parts: Parts,
    /// The places of its side and its strategy among the content's.
    pub(crate) side_number: Option<usize>,
    pub(crate) strategy_number: Option<usize>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct PrototypeKeys {
    pub description: String,
    pub stats: NameMap<StatName, i32>,
    pub tags: NameSet<TagName>,
    pub side: Option<SideName>,
    pub strategy: Option<StrategyName>,
    pub conditions: Vec<ConditionName>,
    pub carries: Vec<KindName>,
    pub wears: Vec<KindName>,
    pub slot: Option<SlotName>,
    pub grants: Sheet,
    /// For a creature that arrives on its square.
    pub on_enter: Effects,
    pub flight: Ballistics,
}

/// How a missile flies.
#[derive(Debug, Deserialize)]
#[serde(default)]
pub(crate) struct Ballistics {
    /// Squares a turn.
    pub speed: u8,
    pub range: u8,
    /// Eighths of a circle that a homing missile can turn on each square.
    pub turning: u8,
    /// Whether it makes a blow, which can miss, at a creature in its way.
    pub strikes: bool,
    /// For the square where it stops, and the creature that it hit.
    pub on_landing: Effects,
}

impl Default for Ballistics {
    fn default() -> Self {
        Self { speed: 10, range: 10, turning: 4, strikes: true, on_landing: Effects::default() }
    }
}

impl Prototype {
    /// Its key in the content.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    pub(crate) fn key(&self) -> &Name {
        &self.kind
    }

    /// What sort of thing it is.
    pub fn class(&self) -> Class {
        self.class
    }

    /// Its name, glyph and colours.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// What help says of it.
    pub fn description(&self) -> &str {
        &self.keys.description
    }

    /// Its stats and tags, without gear or conditions.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// What it adds to whoever wears it.
    pub fn grants(&self) -> &Sheet {
        &self.keys.grants
    }

    /// Where it is worn, if it can be.
    pub fn slot(&self) -> Option<&str> {
        self.keys.slot.as_ref().map(|slot| slot.as_str())
    }

    /// The conditions that it is born with.
    pub fn conditions(&self) -> &[ConditionName] {
        &self.keys.conditions
    }

    /// How many squares it flies, if it is a missile.
    pub fn range(&self) -> u32 {
        self.keys.flight.range.into()
    }

    /// A game's own key.
    pub fn part<T: Part>(&self) -> Option<&T> {
        self.parts.get()
    }
}
