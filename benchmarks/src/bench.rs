//! What the measurements share. Games are recorded when they are first needed.

use std::cell::OnceCell;

use anyhow::Result;
use core_affinity::CoreId;
use undelve_core::{GameState, Ruleset, Setup};

use crate::game::{self, Recording};
use crate::map::Map;
use crate::peers::Python;

const SEEDS: [u64; 3] = [1, 2, 3];
/// The actions of each short game.
const ACTIONS: usize = 3_000;
/// The level on which the dungeon is measured.
pub const LEVEL: i32 = 4;

pub struct Bench {
    /// Those that the process had before it was tied to one.
    pub cores: Vec<CoreId>,
    pub map: Option<Map>,
    pub python: Option<Python>,
    pub ruleset: Ruleset,
    pub long_actions: usize,
    surface: OnceCell<Vec<Recording>>,
    dungeon: OnceCell<Vec<Recording>>,
    careful: OnceCell<Vec<Recording>>,
    long: OnceCell<Recording>,
}

impl Bench {
    pub fn new(map: Option<Map>, python: Option<Python>, long_actions: usize) -> Result<Self> {
        let cores = core_affinity::get_core_ids().unwrap_or_default();
        // The peers' processes inherit this.
        if !cores.last().is_some_and(|core| core_affinity::set_for_current(*core)) {
            eprintln!("this system does not tie a process to one core");
        }
        Ok(Self {
            cores,
            map,
            python,
            ruleset: game::endless("")?,
            long_actions,
            surface: OnceCell::new(),
            dungeon: OnceCell::new(),
            careful: OnceCell::new(),
            long: OnceCell::new(),
        })
    }

    /// Random walks from the start.
    pub fn surface(&self) -> Result<&Vec<Recording>> {
        once(&self.surface, || each_seed(&self.ruleset, surface_walk))
    }

    /// Random walks from where the careful bot reaches [`LEVEL`].
    pub fn dungeon(&self) -> Result<&Vec<Recording>> {
        once(&self.dungeon, || each_seed(&self.ruleset, dungeon_walk))
    }

    /// The careful bot's games.
    pub fn careful(&self) -> Result<&Vec<Recording>> {
        once(&self.careful, || each_seed(&self.ruleset, |start| game::careful(start, ACTIONS)))
    }

    /// The same walks in a world with no rivals, whose surface sleeps.
    pub fn lone(&self) -> Result<Vec<Recording>> {
        each_seed(&game::endless("feature.rivals = false\nrules.restless = []")?, dungeon_walk)
    }

    /// One very long game of the careful bot's.
    pub fn long(&self) -> Result<&Recording> {
        once(&self.long, || game::careful(&self.start()?, self.long_actions))
    }

    /// The first seed's world.
    pub fn start(&self) -> Result<GameState> {
        Ok(GameState::new(&self.ruleset, Setup::seed(SEEDS[0]))?)
    }
}

fn surface_walk(start: &GameState) -> Result<Recording> {
    game::random_walk(start, ACTIONS)
}

fn dungeon_walk(start: &GameState) -> Result<Recording> {
    game::random_walk(&game::descend(start, LEVEL)?, ACTIONS)
}

fn each_seed(
    ruleset: &Ruleset,
    play: impl Fn(&GameState) -> Result<Recording>,
) -> Result<Vec<Recording>> {
    SEEDS.iter().map(|seed| play(&GameState::new(ruleset, Setup::seed(*seed))?)).collect()
}

fn once<T>(cell: &OnceCell<T>, make: impl FnOnce() -> Result<T>) -> Result<&T> {
    match cell.get() {
        Some(made) => Ok(made),
        None => make().map(|made| cell.get_or_init(|| made)),
    }
}
