//! The measurements, by name.

mod grid;
mod growth;
mod states;
mod steps;

use anyhow::Result;

use crate::bench::Bench;
use crate::table::Row;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Subject {
    /// Step and view in a random walk on the surface, against NLE.
    Surface,
    /// The same in the dungeon.
    Dungeon,
    /// The same in the careful bot's games.
    Game,
    /// The same for a lone hero on a populated level.
    Lone,
    /// A step with a whole level on fire.
    Fire,
    /// Forking a state, against forking NLE's process.
    Fork,
    /// The bytes of a kept step, against a deep copy.
    Memory,
    /// Seeking in a long log.
    Seek,
    /// A new world.
    World,
    /// Sight, distance maps and routes, against libtcod, bracket-pathfinding and pathfinding.
    Grid,
    /// The size of a save, loading it, and a fingerprint.
    Save,
    /// A step in a world of ten times the area and population.
    Large,
    /// The last steps of a long game, against its first.
    Age,
    /// Two threads, against one.
    Threads,
}

impl Subject {
    pub fn measure(self, bench: &Bench) -> Result<Vec<Row>> {
        match self {
            Self::Surface => steps::surface(bench),
            Self::Dungeon => steps::dungeon(bench),
            Self::Game => steps::game(bench),
            Self::Lone => steps::lone(bench),
            Self::Fire => steps::fire(),
            Self::Fork => states::fork(bench),
            Self::Memory => states::memory(),
            Self::Seek => states::seek(bench),
            Self::World => states::world(),
            Self::Grid => grid::queries(bench),
            Self::Save => states::save(bench),
            Self::Large => growth::large(bench),
            Self::Age => growth::age(bench),
            Self::Threads => growth::threads(bench),
        }
    }
}
