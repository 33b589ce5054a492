//! A world being built. Its methods are in `worldgen`.

use std::any::Any;

use super::Ruleset;
use crate::data::Name;
use crate::dice::Dice;
use crate::geometry::Point;
use crate::ledger::Ledger;
use crate::world::{Era, World};

/// A world being built, by the content's features or from an embedder's own map.
///
/// Nothing here raises an event, and subsystems first run when the game
/// [begins](WorldBuilder::begin).
#[derive(Debug)]
pub struct WorldBuilder {
    pub(crate) ruleset: Ruleset,
    pub(crate) world: World,
    pub(crate) ledger: Ledger,
    pub(crate) heroes: Vec<NewHero>,
    pub(crate) dice: Dice,
    pub(crate) layer: i32,
    pub(crate) era: Era,
    pub(crate) notes: Vec<Box<dyn Any + Send>>,
}

/// A hero who joins when the game begins.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct NewHero {
    /// The hero prototype's own name, unless set.
    pub name: Option<Name>,
    pub kit: Option<Name>,
    /// Where to join instead of at the start, which then moves there.
    pub at: Option<Point>,
}
