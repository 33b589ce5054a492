//! The game that hosting is tested in, so that no tuning of the standard game can disturb it.

use std::path::PathBuf;

use serde::Deserialize;
use tempfile::TempDir;
use undelve_core::testkit::Scenario;
use undelve_core::{
    Cause, Context, Effect, Fault, GameState, Registry, Ruleset, Setup, Sources, Target,
};
use undelve_replay::Recorder;

const CONTENT: &str = r##"
    recall = { turns = 40, cost = "recall" }
    tags = { recall = "", safe = "" }
    side = { heroes = {}, monsters.foes = ["heroes"] }
    item.potion.tags = ["recall"]
    trap.spikes.on_enter = { effect = "harm", amount = 1 }

    [terrain]
    floor = {}
    wall = { footing = "solid", opaque = true }
    street = { tags = ["safe"] }
    lava = { footing = "hazard", underfoot = { effect = "harm", amount = 99 } }

    [creature]
    hero = { side = "heroes", tags = ["hands"] }
    dummy = { side = "monsters" }
    ghost = { side = "monsters", tags = ["invisible"] }
"##;

#[derive(Deserialize)]
struct Harm {
    amount: i32,
}

impl Effect for Harm {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        target.who.map_or(Ok(()), |who| cx.harm(who, self.amount, Cause::new("test")).map(drop))
    }
}

fn ruleset_with(changes: &str) -> Ruleset {
    let sources = Sources::new().with("game.toml", CONTENT).with("changes.toml", changes);
    Ruleset::new(&sources, &Registry::new().effect::<Harm>("harm")).unwrap()
}

pub fn ruleset() -> Ruleset {
    ruleset_with("")
}

/// As a server starts one, with no heroes.
pub fn empty_world() -> GameState {
    let ruleset = ruleset_with("world = { size = [5, 5, 2], fill = 'floor' }");
    crate::new_game(&ruleset, Setup::seed(1)).unwrap()
}

/// The heroes are called "hero", "Second" and so on, and the first has a potion of recall.
pub fn draw(drawing: &str) -> Scenario {
    let legend = [('d', "dummy"), ('g', "ghost"), ('^', "spikes"), ('&', "lava")];
    let scenario = Scenario::new(&ruleset(), drawing).carrying("potion");
    legend.into_iter().fold(scenario, |scenario, (symbol, name)| scenario.key(symbol, name))
}

pub fn record(start: &GameState) -> (Recorder, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.log");
    (Recorder::create(&path, start).unwrap(), path, folder)
}
