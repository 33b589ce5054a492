//! A game's rules, with the numbers that arrays give to its content.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use pyo3::prelude::*;
use undelve_core::bot::Bot;
use undelve_core::content::Class;
use undelve_core::{Catalogue, Game, GameState, Name, Ruleset, Setup, View, standard};
use undelve_replay::{load_game, load_rules};

use crate::error::{bad_content, bad_folder, invalid};

pub static STANDARD: LazyLock<Game> = LazyLock::new(standard::game);

pub struct Rules {
    pub game: Game,
    pub ruleset: Ruleset,
    pub catalogue: Arc<Catalogue>,
    /// The creatures, items and other things, after an empty name for nothing.
    pub kinds: Vec<Name>,
    pub conditions: Vec<Name>,
    numbers: HashMap<Name, u16>,
}

impl Rules {
    pub fn new(game: Game, ruleset: Ruleset) -> Arc<Self> {
        use Class::{Creature, Item, Missile, Scenery, Trap};
        let catalogue = Arc::new(ruleset.catalogue());
        let section = |name| catalogue.section(name).map(|it| it.kind.clone());
        let things = [Creature, Missile, Item, Trap, Scenery].map(|it| section(it.section()));
        let kinds: Vec<Name> =
            ["".into()].into_iter().chain(things.into_iter().flatten()).collect();
        let numbers = kinds.iter().cloned().zip(0..=u16::MAX).collect();
        let conditions = section("condition").collect();
        Arc::new(Self { game, ruleset, catalogue, kinds, conditions, numbers })
    }

    /// What the commands' `--game`, `--content` and `--difficulty` would give.
    pub fn load(
        game: Option<&Path>,
        content: Option<&Path>,
        difficulty: Option<&str>,
    ) -> PyResult<Arc<Self>> {
        static USUAL: LazyLock<Arc<Rules>> =
            LazyLock::new(|| Rules::new(STANDARD.clone(), standard::ruleset()));
        if (game, content, difficulty) == (None, None, None) {
            return Ok(USUAL.clone());
        }
        let game = game_in(game)?;
        let difficulty = difficulty.map(|it| game.difficulty(it)).transpose().map_err(invalid)?;
        let loaded = load_rules(&game, content, difficulty).map_err(bad_folder)?;
        Ok(Self::new(game, loaded.ruleset))
    }

    pub fn begin(&self, seed: u64, kit: Option<&str>) -> PyResult<GameState> {
        let kit = kit.map(|it| self.catalogue.kit(it)).transpose().map_err(invalid)?;
        let setup = kit.into_iter().fold(Setup::seed(seed), |setup, kit| setup.kit(&kit.kind));
        GameState::new(&self.ruleset, setup).map_err(bad_content)
    }

    pub fn bot(&self, name: &str, seed: u64) -> PyResult<Box<dyn Bot + Send>> {
        self.game.bot(name, seed).ok_or_else(|| {
            let all = self.game.bots().collect::<Vec<_>>().join(", ");
            invalid(format!("there is no bot {name:?}; choose from: {all}"))
        })
    }

    /// 0 in a game that keeps none.
    pub fn score(&self, view: &View) -> i64 {
        self.game.score().map_or(0, |it| it.of(view))
    }

    pub fn number_of(&self, kind: &str) -> u16 {
        self.numbers.get(kind).copied().unwrap_or(0)
    }
}

/// The game that is a folder of TOML, or else the standard one.
pub fn game_in(folder: Option<&Path>) -> PyResult<Game> {
    folder.map_or_else(|| Ok(STANDARD.clone()), |it| load_game(&STANDARD, it).map_err(bad_folder))
}
