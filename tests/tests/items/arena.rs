//! The standard game with creatures of known strength, and short ways to look at it.

use std::sync::LazyLock;

use serde::Deserialize;
use undelve_core::event::Hit;
use undelve_core::testkit::{Scenario, play, told};
use undelve_core::{
    Action, GameState, HeroId, Mind, Point, Ruleset, Senses, Slot, Strategy, Thing, View, standard,
    try_step,
};

/// Walks straight at the nearest foe.
#[derive(Deserialize)]
struct Charge {}

impl Strategy for Charge {
    fn choose(&self, senses: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        let way = senses.nearest_foe().and_then(|foe| senses.position().direction_to(foe.at));
        way.map_or(Action::Wait, Action::Move)
    }
}

pub fn ruleset_with(changes: &str) -> Ruleset {
    let sources = standard::sources().with("arena.toml", include_str!("arena.toml"));
    let registry = standard::registry().strategy::<Charge>("test-charge");
    Ruleset::new(&sources.with("changes.toml", changes), &registry).unwrap()
}

pub fn ruleset() -> &'static Ruleset {
    static RULESET: LazyLock<Ruleset> = LazyLock::new(|| ruleset_with(""));
    &RULESET
}

/// `d` is a dummy, `s` a dummy with 1 health, and `B` a brute that attacks.
pub fn arena_of(ruleset: &Ruleset, drawing: &str) -> Scenario {
    let keys = [('d', "dummy"), ('s', "scarecrow"), ('B', "brute"), ('W', "workbench")];
    let keys = keys.into_iter().chain([('L', "laboratory"), (':', "chasm"), ('~', "lava")]);
    keys.fold(Scenario::new(ruleset, drawing), |scenario, (key, names)| scenario.key(key, names))
}

pub fn arena(drawing: &str) -> Scenario {
    arena_of(ruleset(), drawing)
}

/// The same with an hourglass of nine charges, and echoes.
pub fn timely(drawing: &str) -> Scenario {
    static RULESET: LazyLock<Ruleset> = LazyLock::new(|| {
        ruleset_with(
            "subsystem.hourglass = { dormant = false, start = 9, holds = 9 }
            subsystem.echo.dormant = false
            subsystem.rest = false",
        )
    });
    arena_of(&RULESET, drawing)
}

/// Throws a kind of item at a square.
#[track_caller]
pub fn throw_at(state: &GameState, kind: &str, at: Point) -> GameState {
    play(state, &format!("do throw {} {at}", slot(state, kind)))
}

pub fn hero(state: &GameState) -> Thing<'_> {
    state.world().hero(HeroId::FIRST).unwrap()
}

pub fn view(state: &GameState) -> View {
    state.view(HeroId::FIRST).unwrap()
}

/// The first thing of a kind.
#[track_caller]
pub fn the<'a>(state: &'a GameState, kind: &str) -> Thing<'a> {
    state.world().things().find(|it| it.kind() == kind).unwrap()
}

pub fn count(state: &GameState, kind: &str) -> usize {
    state.world().things().filter(|it| it.kind() == kind).count()
}

/// The health that a creature has lost.
pub fn wounds(creature: Thing<'_>) -> i32 {
    creature.max_health() - creature.health()
}

pub fn slot(state: &GameState, kind: &str) -> Slot {
    Slot::new(hero(state).pack().iter().position(|it| it.kind() == kind).unwrap())
}

/// The pack as the hero would read it.
pub fn listed(state: &GameState) -> Vec<String> {
    view(state).stacks().iter().map(|it| it.item.look().counted(it.count)).collect()
}

/// Applies effects, written as JSON, to a square.
#[track_caller]
pub fn decree(state: &GameState, at: Point, effects: &str) -> GameState {
    play(state, &format!("host {at} {effects}"))
}

pub fn hurt(state: &GameState, amount: i32) -> GameState {
    decree(state, hero(state).position(), &format!(r#"{{"effect":"harm","amount":{amount}}}"#))
}

pub fn afflict(state: &GameState, at: Point, condition: &str, turns: u32) -> GameState {
    let effect = format!(r#"{{"effect":"afflict","condition":"{condition}","turns":{turns}}}"#);
    decree(state, at, &effect)
}

pub fn wait(state: &GameState, turns: u64) -> GameState {
    let mut now = state.clone();
    while now.turn() < state.turn() + turns {
        now = play(&now, "wait");
    }
    now
}

/// Plays with the next rolls fixed.
#[track_caller]
pub fn rolling(state: &GameState, rolls: &[i32], actions: &str) -> GameState {
    play(&state.with_rolls(rolls.iter().copied()), actions)
}

/// The damage of each blow that landed in the last step.
pub fn hits(state: &GameState) -> Vec<i32> {
    state.report().all::<Hit>().map(|it| it.damage).collect()
}

#[track_caller]
pub fn refusal(state: &GameState, action: &str) -> String {
    try_step(state, action.parse().unwrap()).unwrap_err().to_string()
}

#[track_caller]
pub fn assert_told(state: &GameState, sentence: &str) {
    assert!(
        told(state).iter().any(|it| it == sentence),
        "{sentence:?} is not in {:?}",
        told(state)
    );
}

/// Every kind that has a tag.
pub fn kinds_tagged(tag: &str) -> Vec<&'static str> {
    let kinds = ruleset().content().prototypes().filter(|it| it.sheet().has(tag));
    kinds.filter(|it| !it.sheet().has("unidentified")).map(|it| it.kind()).collect()
}
