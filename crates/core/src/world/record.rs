//! What is kept of each thing, apart from where and when a creature moves.

use std::num::NonZeroU32;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{Body, Look, Prototype, Sheet};
use crate::data::{Bag, Name, is_default};
use crate::geometry::{Direction, Point};
use crate::id::{KindId, ThingId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub kind: KindId,
    pub own: Own,
    pub memory: Bag,
    /// Derived from the prototype, the thing's own changes, its gear and its conditions.
    pub sheet: Arc<Sheet>,
    /// Derived from the sheet.
    pub body: Body,
    /// Derived: those of its contents that it wears, if any.
    pub gear: Option<Arc<Vec<ThingId>>>,
}

/// The part of a record that is stored as it stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Own {
    pub spot: Spot,
    #[serde(skip_serializing_if = "is_default")]
    pub health: i32,
    /// The tick at which its present bearer got it.
    #[serde(skip_serializing_if = "is_default")]
    pub since: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub look: Option<Arc<Look>>,
    #[serde(skip_serializing_if = "is_default")]
    pub side: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub strategy: Option<Name>,
    /// Added to the prototype's.
    #[serde(skip_serializing_if = "is_default")]
    pub changes: Option<Arc<Sheet>>,
    #[serde(skip_serializing_if = "is_default")]
    pub doses: Vec<Dose>,
    #[serde(skip_serializing_if = "is_default")]
    pub contents: Arc<[ThingId]>,
    #[serde(skip_serializing_if = "is_default")]
    pub flight: Option<Box<Flight>>,
}

impl Record {
    pub fn new(prototype: &Prototype, own: Own, memory: Bag) -> Self {
        let sheet = prototype.sheet.clone();
        Self { kind: prototype.id, own, memory, body: Body::of(&sheet), sheet, gear: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Spot {
    /// The layer, whose list of actors has the square. A move then leaves the record shared.
    Standing(i32),
    Lying(Point),
    Carried(ThingId),
    Worn(ThingId),
    Away(Point),
}

impl Default for Spot {
    fn default() -> Self {
        Self::Away(Point::default())
    }
}

impl Spot {
    pub fn holder(self) -> Option<ThingId> {
        if let Self::Carried(holder) | Self::Worn(holder) = self { Some(holder) } else { None }
    }
}

/// A condition on a creature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Dose {
    pub(crate) condition: Name,
    /// In ticks of the bearer's own actions, so it pauses while the bearer does.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) left: Option<NonZeroU32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) source: Option<ThingId>,
}

impl Dose {
    /// The condition's key in the content.
    pub fn condition(&self) -> &str {
        &self.condition
    }

    /// The turns it has left, rounded up, or `None` if it is permanent.
    pub fn turns_left(&self) -> Option<u32> {
        self.left.map(|ticks| ticks.get().div_ceil(super::TURN))
    }

    /// Who caused it, and may since have gone.
    pub fn source(&self) -> Option<ThingId> {
        self.source
    }
}

/// A missile's course.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Flight {
    #[serde(default, skip_serializing_if = "is_default")]
    pub shooter: Option<ThingId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub weapon: Option<ThingId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub quarry: Option<ThingId>,
    /// The squares ahead, the next one last.
    pub path: Vec<Point>,
    pub heading: Direction,
    pub range: u8,
    /// Whether it flies its whole way before anyone acts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub prompt: bool,
}
