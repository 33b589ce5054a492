//! Things that are set to happen at a tick.

use serde::{Deserialize, Serialize};

use crate::data::{Name, is_default};
use crate::geometry::Point;
use crate::id::ThingId;

/// A note that a subsystem leaves for itself, with
/// [`Context::set_alarm`](crate::Context::set_alarm).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Alarm {
    pub(crate) subsystem: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    note: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    thing: Option<ThingId>,
    #[serde(default, skip_serializing_if = "is_default")]
    square: Option<Point>,
}

impl Alarm {
    /// An alarm that wakes the subsystem with this key in the content.
    pub fn new(subsystem: &str) -> Self {
        Self { subsystem: subsystem.into(), note: Name::default(), thing: None, square: None }
    }

    /// Adds a word to tell it from the subsystem's other alarms.
    #[must_use]
    pub fn noting(self, note: &str) -> Self {
        Self { note: note.into(), ..self }
    }

    /// Adds a thing, which may be gone when the alarm rings.
    #[must_use]
    pub fn about(self, thing: ThingId) -> Self {
        Self { thing: Some(thing), ..self }
    }

    /// Adds a square.
    #[must_use]
    pub fn at(self, square: Point) -> Self {
        Self { square: Some(square), ..self }
    }

    /// The word given to [`Alarm::noting`].
    pub fn note(&self) -> &str {
        &self.note
    }

    /// The thing given to [`Alarm::about`].
    pub fn thing(&self) -> Option<ThingId> {
        self.thing
    }

    /// The square given to [`Alarm::at`].
    pub fn square(&self) -> Option<Point> {
        self.square
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Timer {
    Missile(ThingId),
    Alarm(Box<Alarm>),
}
