//! A game as plain data, and back.

mod fingerprint;
mod known;
mod moment;
mod position;
mod written;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

pub use fingerprint::{Fingerprint, Fingerprinter};
use known::Known;
use moment::Moment;
pub use position::{Ignoring, PositionKey};

use crate::content::{ContentError, Node};
use crate::data::{Bag, Json, Name, is_default};
use crate::event::Report;
use crate::extend::{Registry, Ruleset};
use crate::geometry::Size;
use crate::grid::Grid;
use crate::id::ThingId;
use crate::ledger::{Ledger, Seat};
use crate::state::{Game, GameState};
use crate::world::{Violation, World, ensure};

const FORMAT: u32 = 1;

/// A whole game, content and history included, as opaque serde data.
///
/// Store it in any self-describing format, such as JSON. Every later release loads it.
#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    /// First, so that a later format is refused by name before anything else can confuse.
    format: Format,
    content: Node,
    size: Size,
    now: Moment,
    /// Newest first, each as it differs from the one after it.
    #[serde(default, skip_serializing_if = "is_default")]
    past: Vec<Moment>,
    ledger: StoredLedger,
}

/// A [`Save`] whose content has been read: the first half of [`GameState::from_save`], for a caller who
/// must not be kept long at a time.
#[derive(Debug)]
pub struct BoundSave {
    save: Save,
    ruleset: Ruleset,
}

impl Save {
    /// Reads its content, and binds that to a registry's code.
    ///
    /// # Errors
    ///
    /// If the content names what the registry lacks.
    pub fn bind(self, registry: &Registry) -> Result<BoundSave, LoadError> {
        Ok(BoundSave { ruleset: Ruleset::from_tree(&self.content, registry)?, save: self })
    }
}

impl BoundSave {
    /// Restores the game.
    ///
    /// # Errors
    ///
    /// If the save is damaged, or has memories that the registry lacks.
    pub fn load(self) -> Result<GameState, LoadError> {
        let mut memories = Memories { registry: self.ruleset.registry(), missing: BTreeSet::new() };
        let game = self.save.restore(self.ruleset.clone(), &mut memories)?;
        if !memories.missing.is_empty() {
            return Err(LoadError::Unregistered(memories.missing.into_iter().collect()));
        }
        Ok(GameState(Arc::new(game)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Format(u32);

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Self, String> {
        match format {
            FORMAT => Ok(Self(format)),
            _ => Err(format!(
                "save format {format} needs a later release; this one reads format {FORMAT}"
            )),
        }
    }
}

/// Why a [`Save`] could not be loaded.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoadError {
    /// Its content is broken, or names behaviours that the registry lacks.
    #[error("the save's content does not fit this registry:\n{0}")]
    Content(#[from] ContentError),
    /// It holds memories that the registry lacks.
    #[error("the save needs these memories to be registered: {0:?}")]
    Unregistered(Vec<Name>),
    /// No game could have led to it.
    #[error("the save is damaged: {0}")]
    Damaged(#[from] Violation),
}

impl GameState {
    /// The game as plain data. The report is left out.
    pub fn to_save(&self) -> Save {
        let Game { now, past, ledger, .. } = &*self.0;
        let later = [now].into_iter().chain(past.iter().rev());
        Save {
            format: Format(FORMAT),
            content: now.content.tree.clone(),
            size: now.size().with_top(0),
            now: Moment::between(&World::blank(&now.content, now.size(), 0), now),
            past: later
                .zip(past.iter().rev())
                .map(|(later, world)| Moment::between(later, world))
                .collect(),
            ledger: StoredLedger::of(ledger, now),
        }
    }

    /// The game that was saved, with its content bound to the code in `registry`. Everything is
    /// checked, so a save from anywhere is safe to load.
    ///
    /// # Errors
    ///
    /// If the save is of a later format, names code that the registry lacks, or is no valid game.
    pub fn from_save(save: Save, registry: &Registry) -> Result<Self, LoadError> {
        save.bind(registry)?.load()
    }
}

impl Save {
    /// The same game under every [rule switch](Registry::switch) of a registry, to try today's
    /// rules on an old log.
    #[must_use]
    pub fn with_current_rules(mut self, registry: &Registry) -> Self {
        let switches: BTreeSet<_> = registry.switches().collect();
        let changes = serde_json::json!({"rules": {"switches": switches}});
        Node::deserialize(changes).into_iter().for_each(|changes| self.content.merge(changes));
        self
    }

    fn restore(&self, ruleset: Ruleset, memories: &mut Memories<'_>) -> Result<Game, Violation> {
        let content = &ruleset.0.content;
        ensure!(
            self.past.len().saturating_sub(1) as u64 <= content.recall.kept(),
            "the history is too long"
        );
        let now = Arc::new(self.now.apply(&World::blank(content, self.size, 0), memories)?);
        let holed = |z| now.terrain.layer(z).contains(&0);
        ensure!(!now.size().depths().any(holed), "part of the world is missing");
        let mut past: Vec<Arc<World>> = Vec::new();
        for moment in &self.past {
            let world = moment.apply(past.last().unwrap_or(&now), memories)?;
            past.push(Arc::new(world));
        }
        let past = past.into_iter().rev().collect();
        let ledger = Arc::new(self.ledger.restore(&now, memories)?);
        let game = Game { ruleset, now, past, ledger, report: Report::default() };
        game.check().map(|()| game)
    }
}

impl fmt::Debug for Save {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Save")
            .field("size", &self.size)
            .field("turns", &self.past.len())
            .finish_non_exhaustive()
    }
}

/// Decodes memories, and gathers the names of any that cannot be, so that all are reported at once.
struct Memories<'a> {
    registry: &'a Registry,
    missing: BTreeSet<Name>,
}

impl Memories<'_> {
    fn read_into(&mut self, bag: &mut Bag, stored: &BTreeMap<Name, Json>) -> Result<(), Violation> {
        for (name, json) in stored {
            match self.registry.memories.get(name.as_str()).map(|read| read(json)) {
                Some(Ok(memory)) => bag.insert(memory),
                Some(Err(why)) => {
                    return Err(Violation(format!("the memory {name:?} is unreadable: {why}")));
                }
                None => _ = self.missing.insert(name.clone()),
            }
        }
        Ok(())
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredLedger {
    #[serde(skip_serializing_if = "is_default")]
    seats: Vec<StoredSeat>,
    #[serde(skip_serializing_if = "is_default")]
    spent: BTreeSet<ThingId>,
    #[serde(skip_serializing_if = "is_default")]
    recalls: u64,
    #[serde(skip_serializing_if = "is_default")]
    memory: BTreeMap<Name, Json>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StoredSeat {
    name: Name,
    #[serde(skip_serializing_if = "is_default")]
    kit: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    absent: bool,
    #[serde(skip_serializing_if = "is_default")]
    foreseen: Known,
}

impl StoredLedger {
    fn of(ledger: &Ledger, world: &World) -> Self {
        let seat = |seat: &Seat| StoredSeat {
            name: seat.name.clone(),
            kit: seat.kit.clone(),
            absent: !seat.present,
            foreseen: Known::between(&Grid::filled(world.size(), 0), &seat.foreseen, world),
        };
        let Ledger { seats, spent, recalls, memory } = ledger;
        Self {
            seats: seats.iter().map(seat).collect(),
            spent: spent.clone(),
            recalls: *recalls,
            memory: memory.json(),
        }
    }

    fn restore(&self, world: &World, memories: &mut Memories<'_>) -> Result<Ledger, Violation> {
        ensure!(self.seats.len() <= world.contenders.len(), "there are more seats than heroes");
        let mut ledger =
            Ledger { spent: self.spent.clone(), recalls: self.recalls, ..Ledger::default() };
        memories.read_into(&mut ledger.memory, &self.memory)?;
        for StoredSeat { name, kit, absent, foreseen: known } in &self.seats {
            let mut foreseen = Grid::filled(world.size(), 0);
            known.apply(&mut foreseen, world)?;
            ledger.seats.push(Seat {
                name: name.clone(),
                kit: kit.clone(),
                present: !absent,
                foreseen,
            });
        }
        Ok(ledger)
    }
}
