//! The windows through which behaviours look at a world. Their methods are in `perceive`.

use std::cell::{Cell, OnceCell, RefCell};
use std::sync::Arc;

use super::Ruleset;
use crate::geometry::Point;
use crate::ledger::Ledger;
use crate::path::Flow;
use crate::view::{Pack, Sighting};
use crate::world::{Contender, Thing, World};

/// What one creature knows: a borrowed window that works things out only when asked.
///
/// A [`View`](crate::View) is the owned copy. Contenders know the terrain that they have seen; other
/// creatures live here, and know all of it.
#[derive(Debug)]
pub struct Senses<'a> {
    pub(crate) witness: Witness<'a>,
    pub(crate) at: Point,
    pub(crate) contender: Option<&'a Contender>,
    pub(crate) flows: Option<&'a Flows>,
    /// Set while subsystems interpret an action, so that their own questions do not come back to them.
    pub(crate) is_interpreting: Cell<bool>,
    pub(crate) pack: OnceCell<Arc<Pack>>,
    /// Until the whole pack is asked for: the item in each slot, and its sighting if that has been.
    pub(crate) items: OnceCell<Vec<(Thing<'a>, OnceCell<Box<Sighting>>)>>,
    pub(crate) creatures: OnceCell<Vec<Sighting>>,
    pub(crate) things: OnceCell<Vec<Sighting>>,
    /// Whether anyone stands next to it, noticed or not, once that is known.
    pub(crate) company: Cell<Option<bool>>,
    /// The copy of the world that its views are made from.
    pub(crate) surveyed: OnceCell<Arc<World>>,
}

/// Whose knowledge a subsystem is shaping, and the whole truth to shape it from.
#[derive(Clone, Copy, Debug)]
pub struct Witness<'a> {
    pub(crate) ruleset: &'a Ruleset,
    pub(crate) ledger: &'a Arc<Ledger>,
    pub(crate) me: Thing<'a>,
}

impl<'a> Witness<'a> {
    /// The creature that is looking.
    pub fn thing(&self) -> Thing<'a> {
        self.me
    }

    /// The world, with nothing hidden.
    pub fn world(&self) -> &'a World {
        self.me.world
    }

    /// What recall does not undo.
    pub fn ledger(&self) -> &'a Ledger {
        self.ledger
    }

    /// The [`tolerance`](crate::Strategy::tolerance) of a creature's strategy, for a subsystem to
    /// show as [`Peaceable`](crate::assist::Peaceable) if this witness could tell.
    pub fn tolerance(&self, creature: Thing<'_>) -> Option<u32> {
        self.ruleset.strategy_of(creature)?.1.tolerance()
    }
}

/// The flow fields worked out in this step, by goal and by way of moving, for chasers to share.
pub(crate) type Flows = RefCell<Vec<((Point, [bool; 4]), Flow)>>;
