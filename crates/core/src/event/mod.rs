//! What happens during a step: the engine's own events, and the trait for a game's.

mod kinds;
mod scene;

use std::any::{Any, TypeId};
use std::fmt::{self, Debug};
use std::ops::RangeInclusive;
use std::sync::Arc;

use serde::Serialize;

pub use kinds::*;
pub(crate) use scene::Audience;
pub use scene::Scene;

use crate::action::{Action, Rejection};
use crate::data::{Json, Name, to_json};
use crate::id::{HeroId, ThingId};
use crate::view::Notice;
use crate::world::World;

/// A kind of event.
///
/// Its wording is the template under its [`KIND`](Happening::KIND) in the content's `[wording]`,
/// where `{field}` is any of its serialised fields. Register it with
/// [`Registry::event`](crate::Registry::event).
///
/// ```
/// use undelve_core::{Happening, Scene, ThingId};
///
/// #[derive(Debug, serde::Serialize)]
/// struct Whistled { who: ThingId, notes: u32 }
///
/// impl Happening for Whistled {
///     const KIND: &'static str = "whistled";
///     const FIELDS: Option<&[&str]> = Some(&["who", "notes"]);
///
///     // whistled = "{actor} {actor|whistle|whistles} {notes} {notes|note|notes}."
///     fn scene(&self) -> Scene {
///         Scene::new().by(self.who)
///     }
/// }
/// ```
pub trait Happening: Serialize + Debug + Send + Sync + 'static {
    /// Its name in wording, traces and searches.
    const KIND: &'static str;

    /// The names of its serialised fields. If they are given, wording and searches that name
    /// another are told so.
    const FIELDS: Option<&[&str]> = None;

    /// Who and where it is about.
    fn scene(&self) -> Scene;
}

trait AnyHappening: Any + Debug + Send + Sync {
    fn kind(&self) -> &'static str;
    fn setting(&self) -> Scene;
    fn json(&self) -> Json;
}

impl<T: Happening> AnyHappening for T {
    fn kind(&self) -> &'static str {
        T::KIND
    }

    fn setting(&self) -> Scene {
        self.scene()
    }

    fn json(&self) -> Json {
        to_json(self)
    }
}

/// Something that happened, with those who witnessed it.
#[derive(Clone)]
pub struct Event {
    payload: Payload,
    /// One bit for each of the world's contenders.
    pub(crate) witnesses: u32,
}

#[derive(Clone)]
enum Payload {
    /// Most events are moves, and so these need no allocation.
    Moved(Moved),
    Other(Arc<dyn AnyHappening>),
}

impl Event {
    pub(crate) fn new(happening: impl Happening) -> Self {
        let payload = match (&happening as &dyn Any).downcast_ref::<Moved>() {
            Some(moved) => Payload::Moved(*moved),
            None => Payload::Other(Arc::new(happening)),
        };
        Self { payload, witnesses: 0 }
    }

    /// The event as its own type, if it is of that type.
    pub fn get<T: Happening>(&self) -> Option<&T> {
        match &self.payload {
            Payload::Moved(moved) => (moved as &dyn Any).downcast_ref(),
            Payload::Other(other) => (&**other as &dyn Any).downcast_ref(),
        }
    }

    /// Its [`Happening::KIND`].
    pub fn kind(&self) -> &'static str {
        self.happening().kind()
    }

    /// Who and where it is about.
    pub fn scene(&self) -> Scene {
        self.happening().setting()
    }

    /// Its fields.
    pub fn to_json(&self) -> serde_json::Value {
        self.happening().json()
    }

    /// The contenders who witnessed it as it happened. `world` is the one it happened in.
    pub fn witnesses(&self, world: &World) -> impl Iterator<Item = ThingId> {
        let contenders = world.contenders.iter().enumerate();
        contenders.filter(|(index, _)| self.witnesses >> index & 1 == 1).map(|(_, it)| it.thing)
    }

    #[inline]
    pub(crate) fn type_id(&self) -> TypeId {
        (self.happening() as &dyn Any).type_id()
    }

    #[inline]
    fn happening(&self) -> &dyn AnyHappening {
        match &self.payload {
            Payload::Moved(moved) => moved,
            Payload::Other(other) => &**other,
        }
    }
}

impl Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.happening().fmt(f)
    }
}

/// What the last step did, with nothing hidden.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(crate) events: Vec<Event>,
    pub(crate) notices: Vec<(HeroId, Notice)>,
    pub(crate) rejection: Option<Rejection>,
}

impl Report {
    /// Every event, each cause before its consequences.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The events of one type.
    pub fn all<T: Happening>(&self) -> impl Iterator<Item = &T> {
        self.events.iter().filter_map(Event::get)
    }

    /// Why the action was refused, if it was.
    pub fn rejection(&self) -> Option<&Rejection> {
        self.rejection.as_ref()
    }
}

/// One line of the explanation that [`trace_step`](crate::trace_step) gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Trace {
    /// A creature chose an action. The rolls that its strategy made come just before.
    #[non_exhaustive]
    Chose {
        /// The creature.
        who: ThingId,
        /// Its true name.
        name: Name,
        /// The strategy that chose.
        strategy: Name,
        /// What it chose.
        action: Action,
        /// Why it waited instead, if it did.
        refused: Option<Rejection>,
    },
    /// The dice were rolled over a range, with this result.
    Rolled(RangeInclusive<i32>, i32),
    /// Something happened, as it would be told to someone who sees everything; empty if the event
    /// has no wording.
    Happened(Event, String),
}
