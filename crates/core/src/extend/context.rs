//! A step in progress. The methods that change it are in `rules`.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::fmt;
use std::sync::Arc;

use super::{EffectList, Flows, Fuel, Ruleset};
use crate::content::{Content, Part};
use crate::dice::Dice;
use crate::event::{Report, Trace};
use crate::geometry::Point;
use crate::id::ThingId;
use crate::ledger::Ledger;
use crate::world::{Fault, Thing, World};

/// A step's private copy of the world, and the only way for a behaviour to change it.
///
/// Changes apply at once and keep the world valid. They raise events, whose reactions queue until
/// the deed is complete. Asking for the impossible gives a [`Fault`]; doing something to a creature
/// that has just died does nothing.
pub struct Context<'a> {
    pub(crate) ruleset: &'a Ruleset,
    pub(crate) world: World,
    pub(crate) ledger: Arc<Ledger>,
    pub(crate) dice: Dice,
    pub(crate) report: Report,
    pub(crate) trace: Option<Vec<Trace>>,
    /// The events in the report that subsystems have yet to react to.
    pub(crate) reactions: VecDeque<usize>,
    /// What has died or been destroyed, and goes once the reactions are done.
    pub(crate) remains: Vec<ThingId>,
    /// The creatures that act before a hero does, soonest first.
    pub(crate) agenda: BinaryHeap<Reverse<(u64, ThingId)>>,
    /// The tick that the agenda runs to.
    pub(crate) planned: u64,
    pub(crate) flows: Flows,
    /// A host action's effects, numbered on from the ruleset's.
    pub(crate) decreed: &'a [EffectList],
    pub(crate) fuel: Fuel,
}

impl<'a> Context<'a> {
    /// The world as it stands, with nothing hidden.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// What recall does not undo.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// The content, which stays borrowed while the world changes.
    pub fn content(&self) -> &'a Content {
        self.ruleset.content()
    }

    /// This step's dice.
    pub fn dice(&mut self) -> &mut Dice {
        &mut self.dice
    }

    /// A thing that should exist.
    ///
    /// # Errors
    ///
    /// If there is no such thing.
    pub fn thing(&self, id: ThingId) -> Result<Thing<'_>, Fault> {
        self.world.get(id)
    }

    /// A creature, if it is still alive and in play.
    pub fn living(&self, id: ThingId) -> Option<Thing<'_>> {
        self.world.thing(id).filter(Thing::is_standing)
    }

    /// A game's own key on a thing's prototype, which stays borrowed while the world changes.
    pub fn part<T: Part>(&self, id: ThingId) -> Option<&'a T> {
        self.content().kind(self.world.thing(id)?.record.kind).part()
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.world.fmt(f)
    }
}

/// What an effect is applied to, and what is behind it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Target {
    /// The square.
    pub at: Point,
    /// The creature or other thing, if there is one.
    pub who: Option<ThingId>,
    /// Who is responsible.
    pub by: Option<ThingId>,
    /// The item, trap or missile that it comes from.
    pub with: Option<ThingId>,
}

impl Target {
    /// A thing, and its square.
    pub fn thing(thing: Thing<'_>) -> Self {
        Self { at: thing.position(), who: Some(thing.id()), by: None, with: None }
    }

    /// A square, and the creature on it.
    pub fn square(world: &World, at: Point) -> Self {
        Self { at, who: world.occupant(at), by: None, with: None }
    }

    /// Says who is responsible.
    #[must_use]
    pub fn by(self, who: impl Into<Option<ThingId>>) -> Self {
        Self { by: who.into(), ..self }
    }

    /// Says what it comes from.
    #[must_use]
    pub fn with(self, what: impl Into<Option<ThingId>>) -> Self {
        Self { with: what.into(), ..self }
    }
}
