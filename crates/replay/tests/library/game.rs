//! A game of the tests' own, as an embedder would have it.

use serde::Deserialize;
use undelve_core::bot::{Bot, Random};
use undelve_core::testkit::Scenario;
use undelve_core::{
    Action, GameState, HeroId, Mind, Registry, Ruleset, Senses, Sources, Strategy, step,
};
use undelve_replay::{Log, Progress, Timeline};

pub const BEASTS: &str = r#"
    strategy.bite = {}
    strategy.roam = {}
    creature.snapper = { side = "beasts", strategy = "bite", stats.health = 1000 }
    creature.moth = { strategy = "roam", stats.health = 1000 }
"#;

/// Stays put, and strikes a neighbour.
#[derive(Deserialize)]
struct Bite;

impl Strategy for Bite {
    fn choose(&self, senses: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        let here = senses.position();
        let near = senses.nearest_contender().filter(|it| it.at.distance(here) == 1);
        let way = near.and_then(|it| here.direction_to(it.at));
        // The switch stands for a bug fix.
        way.filter(|_| !senses.content().switch("tame")).map_or(Action::Wait, Action::Attack)
    }
}

#[derive(Deserialize)]
struct Roam;

impl Strategy for Roam {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let ways: Vec<_> = senses.steps().collect();
        mind.dice().pick(&ways).copied().map_or(Action::Wait, Action::Move)
    }
}

pub fn registry() -> Registry {
    Registry::new().strategy::<Bite>("bite").strategy::<Roam>("roam").switch("tame")
}

pub fn rules_with(changes: &str) -> Ruleset {
    let sources = Sources::new().with("game", include_str!("game.toml")).with("beasts", BEASTS);
    Ruleset::new(&sources.with("changes", changes), &registry()).unwrap()
}

pub fn rules() -> Ruleset {
    rules_with("")
}

pub fn scenario(rules: &Ruleset, drawing: &str) -> Scenario {
    Scenario::new(rules, drawing).key('s', "snapper").key('m', "moth").key('(', "lamp")
}

pub const MEADOW: &str = "
    ........
    .@.(..m.
    ........
    ...m....";

/// Nothing here can harm the hero.
pub fn meadow() -> GameState {
    scenario(&rules(), MEADOW).start()
}

/// Actions between semicolons. `3*e` is `e; e; e`.
pub fn actions(text: &str) -> Vec<Action> {
    let repeated = |word: &str| {
        let (times, action) = word.split_once('*').unwrap_or(("1", word));
        vec![action.parse().unwrap(); times.trim().parse().unwrap()]
    };
    text.split(';').flat_map(repeated).collect()
}

pub fn log(start: &GameState, text: &str) -> Log {
    let log = Log::record(start, actions(text));
    assert_eq!(log.len(), actions(text).len(), "{}", log.to_text().unwrap());
    log
}

/// Random play, with a recall after every `between` actions.
pub fn wander(start: &GameState, length: usize, between: usize) -> Log {
    let (mut bot, mut state, mut actions) = (Random::new(7), start.clone(), Vec::new());
    while actions.len() < length {
        let view = state.view(*state.due().first().unwrap_or(&HeroId::FIRST)).unwrap();
        let action = match bot.choose(&view) {
            _ if actions.len() % between == between - 1 && view.recall_reach() > 0 => {
                Action::Recall(view.recall_reach())
            }
            Action::Recall(_) => Action::Wait,
            action => action,
        };
        state = step(&state, action.clone());
        actions.push(action);
    }
    Log::record(start, actions)
}

pub fn parse(text: impl AsRef<[u8]>) -> Result<Log, undelve_replay::Error> {
    Log::parse("game.log", text.as_ref(), &rules())
}

pub fn end(log: &Log) -> GameState {
    log.replay().finish().unwrap()
}

pub fn timeline(log: Log) -> Timeline {
    Timeline::new(log, &Progress::new()).unwrap()
}
