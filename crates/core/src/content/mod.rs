//! What a game is made of, read from TOML: prototypes, terrain, conditions, tables and wording.
//!
//! Most programs only need [`Sources`], to make a [`Ruleset`](crate::Ruleset). Behaviours take the
//! `…Name` types and [`Effects`] as parameters, which are then checked along with everything else.

mod catalogue;
mod condition;
mod hints;
mod inherit;
mod light;
pub(crate) mod limits;
mod load;
mod look;
mod names;
mod node;
mod optional;
mod origin;
mod overrides;
mod part;
mod problem;
mod prototype;
mod reader;
mod references;
mod review;
mod rules;
mod sheet;
mod showing;
mod sources;
mod stored;
pub mod switch;
mod table;
mod template;
mod terrain;

use std::fmt;
use std::sync::Arc;

pub(crate) use catalogue::Palette;
pub use catalogue::{Catalogue, Entry, Fixture};
pub use condition::Condition;
pub(crate) use condition::Stacking;
pub use hints::{
    Beat, ConditionHints, Consequence, GroundHints, Hints, KindHints, Mending, TagHints, Usage,
};
pub use light::FULL_LIGHT;
pub(crate) use light::Light;
pub(crate) use load::Schema;
pub use look::{Colour, Look};
pub use names::{
    ConditionName, Effects, EndingName, KindName, KitName, SideName, SlotName, StatName,
    StrategyName, SubsystemName, TableName, TagName, TerrainName,
};
pub(crate) use node::{Node, Shape};
pub use optional::{OptionalStat, OptionalTag, Tagged};
pub(crate) use origin::Path;
pub use overrides::Override;
pub use part::Part;
pub(crate) use part::{PartReaders, Parts};
pub use problem::{ContentError, Problem, Warning};
pub use prototype::{Class, Prototype};
pub(crate) use reader::LARGEST_NUMBER;
pub(crate) use reader::Reading;
pub(crate) use references::check_references;
pub(crate) use review::Findings;
pub use review::Review;
pub(crate) use rules::{Idle, Recall};
pub(crate) use sheet::Body;
pub use sheet::{Sheet, stat, tag};
pub(crate) use showing::{Gauge, Showing};
pub use sources::Sources;
pub(crate) use template::{Form, Mood, Piece, Template};
pub use terrain::{Footing, Stairs, Terrain};

use crate::data::{Lookup, Name, NameMap};
use crate::id::KindId;

/// A game's content, read and checked. It is public knowledge: it holds nothing of one world.
pub struct Content {
    /// The files as one tree, which is what a save carries.
    pub(crate) tree: Node,
    pub(crate) rules: rules::Rules,
    pub(crate) recall: rules::Recall,
    pub(crate) blank: rules::Blank,
    pub(crate) showing: Showing,
    pub(crate) light: Option<Box<Light>>,
    pub(crate) palette: Arc<Palette>,
    void: Terrain,
    /// In order of name.
    prototypes: Vec<Prototype>,
    kinds: NameMap<Name, KindId>,
    conditions: NameMap<Name, Condition>,
    tables: NameMap<Name, table::Table>,
    pub(crate) stats: NameMap<StatName, sheet::Stat>,
    pub(crate) tags: NameMap<Name, String>,
    /// How many items each slot takes.
    pub(crate) slots: NameMap<Name, u8>,
    pub(crate) sides: NameMap<Name, rules::Side>,
    /// For each side, the places of those that it opposes or is opposed by.
    enmities: Vec<Vec<usize>>,
    pub(crate) kits: NameMap<Name, rules::Kit>,
    pub(crate) endings: NameMap<Name, rules::EndingKeys>,
    /// Each verb's description.
    verbs: NameMap<Name, String>,
    /// In order of name.
    pub(crate) strategies: Vec<Name>,
    pub(crate) subsystems: Vec<Name>,
    pub(crate) wording: NameMap<Name, Template>,
    settings: Parts,
}

impl Content {
    /// A kind of thing, by its key.
    pub fn prototype(&self, kind: &str) -> Option<&Prototype> {
        self.prototypes.get(usize::from(self.kinds.get(kind)?.0))
    }

    /// Every kind of thing, in order of key.
    pub fn prototypes(&self) -> impl Iterator<Item = &Prototype> {
        self.prototypes.iter()
    }

    /// A kind of square, by its key.
    pub fn terrain(&self, kind: &str) -> Option<&Terrain> {
        self.palette.terrain(self.terrain_id(kind)?)
    }

    /// The number of the terrain that a layer is before anything is built on it.
    pub(crate) fn fill(&self) -> u8 {
        self.blank.fill.as_ref().and_then(|fill| self.terrain_id(fill)).unwrap_or(1)
    }

    /// Every kind of square, in order of key.
    pub fn terrains(&self) -> impl Iterator<Item = &Terrain> {
        self.palette.terrains.iter()
    }

    /// A kind of condition, by its key.
    #[inline]
    pub fn condition(&self, kind: &str) -> Option<&Condition> {
        self.conditions.get(kind)
    }

    /// Every kind of condition, in order of key.
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.conditions.values()
    }

    /// A section that was [registered](crate::Registry::settings), if it is written or has defaults.
    #[inline]
    pub fn settings<T: Part>(&self) -> Option<&T> {
        self.settings.get()
    }

    /// Whether either side counts the other as a foe.
    pub fn are_foes(&self, one: &str, other: &str) -> bool {
        let lists = |side, foe| self.sides.get(side).is_some_and(|side| side.foes.contains(foe));
        lists(one, other) || (one != other && lists(other, one))
    }

    /// The same, by the sides' places.
    #[inline]
    pub(crate) fn oppose(&self, one: usize, other: usize) -> bool {
        self.enmities[one].contains(&other)
    }

    pub(crate) fn strategy_number(&self, strategy: &Name) -> Option<usize> {
        self.strategies.binary_search(strategy).ok()
    }

    /// Looks up the names that every turn asks after.
    fn number_names(&mut self) {
        self.enmities = vec![Vec::new(); self.sides.values().count()];
        for (one, side) in self.sides.values().enumerate() {
            for other in side.foes.iter().filter_map(|it| self.sides.place_of(it)) {
                self.enmities[one].push(other);
                self.enmities[other].push(one);
            }
        }
        for place in 0..self.prototypes.len() {
            let keys = &self.prototypes[place].keys;
            let side = keys.side.as_ref().and_then(|it| self.sides.place_of(it));
            let strategy = keys.strategy.as_ref().and_then(|it| self.strategy_number(it));
            let prototype = &mut self.prototypes[place];
            (prototype.side_number, prototype.strategy_number) = (side, strategy);
        }
    }

    /// Whether the content turns on a change to the rules. See
    /// [`Registry::switch`](crate::Registry::switch).
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn switch(&self, name: &str) -> bool {
        Lookup::Switch.note(name);
        self.rules.switches.contains(name)
    }

    /// How many turns of history are kept for recall; `u32::MAX` if there is no limit.
    pub fn recall_turns(&self) -> u32 {
        self.recall.kept().try_into().unwrap_or(u32::MAX)
    }

    /// Whether a subsystem pays for [rewinds](crate::Action::Rewind).
    pub fn has_rewinds(&self) -> bool {
        self.palette.hints.rewinds
    }

    /// Which diagonal steps and blows there are.
    pub fn diagonals(&self) -> crate::path::Corners {
        self.rules.diagonals
    }

    /// The tag of the item that a recall uses up, unless recall is free.
    pub fn recall_cost(&self) -> Option<&str> {
        self.recall.cost.as_ref().map(|tag| tag.as_str())
    }

    /// How many items can be worn in a slot; none in no slot.
    pub(crate) fn room_in(&self, slot: Option<&str>) -> usize {
        slot.and_then(|slot| self.slots.get(slot)).map_or(0, |room| usize::from(*room))
    }

    /// Ids come only from this content's own prototypes.
    #[inline]
    pub(crate) fn kind(&self, id: KindId) -> &Prototype {
        &self.prototypes[usize::from(id.0)]
    }

    pub(crate) fn terrain_id(&self, kind: &str) -> Option<u8> {
        self.palette.number_of(kind)
    }

    #[inline]
    pub(crate) fn terrain_or_void(&self, id: u8) -> &Terrain {
        self.palette.terrain(id).unwrap_or(&self.void)
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Content")
            .field("prototypes", &self.prototypes.len())
            .field("terrains", &self.palette.terrains.len())
            .finish_non_exhaustive()
    }
}
