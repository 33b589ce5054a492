//! Ground and air that react, and stealth: each rule as a drawn scene, and what all of them promise.

mod creatures;
mod gases;
mod ground;
mod players;
mod promises;
mod stealth;

use std::sync::LazyLock;

use undelve_core::testkit::{Scenario, play};
use undelve_core::{GameState, HeroId, Point, Ruleset, Thing, View, standard};

const PROPS: &str = "
    creature.hero = { stats.health = 200, carries = [] }
    creature.dummy = { side = 'monsters', stats = { health = 200, speed = 0 } }
    subsystem = { rest = false, identification = false }
";

fn rules(changes: &str) -> Ruleset {
    let sources = standard::sources().with("props.toml", PROPS).with("test.toml", changes);
    Ruleset::new(&sources, &standard::registry()).unwrap_or_else(|why| panic!("{why}"))
}

static RULES: LazyLock<Ruleset> = LazyLock::new(|| rules(""));

fn scene(drawing: &str) -> Scenario {
    scene_of(&RULES, drawing)
}

fn scene_of(ruleset: &Ruleset, drawing: &str) -> Scenario {
    let keys = [
        ('"', "straw"),
        ('%', "webs"),
        ('f', "ferns"),
        ('=', "bridge"),
        ('~', "deep-water"),
        (',', "shallows"),
        ('}', "lava"),
        (':', "chasm"),
        ('o', "oil"),
        ('d', "dummy"),
        ('z', "skeleton"),
    ];
    keys.into_iter().fold(Scenario::new(ruleset, drawing), |it, (key, names)| it.key(key, names))
}

fn at(x: i32, y: i32) -> Point {
    Point::new(x, y, 0)
}

fn hero(state: &GameState) -> Thing<'_> {
    state.world().hero(HeroId::FIRST).unwrap()
}

fn view(state: &GameState) -> View {
    state.view(HeroId::FIRST).unwrap()
}

fn the<'a>(state: &'a GameState, kind: &str) -> Thing<'a> {
    state.world().things().find(|it| it.kind() == kind).unwrap()
}

fn wounds(thing: Thing<'_>) -> i32 {
    thing.max_health() - thing.health()
}

fn ground(state: &GameState, at: Point) -> &str {
    state.world().terrain(at).kind()
}

fn air(state: &GameState, at: Point) -> Option<&str> {
    state.world().cloud_at(at).map(|it| it.gas.kind())
}

fn expose(state: &GameState, at: Point, element: &str) -> GameState {
    play(state, &format!(r#"host {at} {{"effect":"expose","with":"{element}"}}"#))
}

fn release(state: &GameState, at: Point, gas: &str, volume: u32) -> GameState {
    play(state, &format!(r#"host {at} {{"effect":"release","gas":"{gas}","volume":{volume}}}"#))
}

/// For good, without `turns`.
fn afflict(state: &GameState, at: Point, condition: &str, turns: Option<u32>) -> GameState {
    let turns = turns.map(|it| format!(r#","turns":{it}"#)).unwrap_or_default();
    play(state, &format!(r#"host {at} {{"effect":"afflict","condition":"{condition}"{turns}}}"#))
}

/// The state, and those after each of so many waits.
fn waits(state: &GameState, turns: usize) -> Vec<GameState> {
    std::iter::successors(Some(state.clone()), |it| Some(play(it, "wait")))
        .take(turns + 1)
        .collect()
}

fn waited(state: &GameState, turns: usize) -> GameState {
    waits(state, turns).pop().unwrap()
}

/// The terrains that a square goes through.
fn history(state: &GameState, at: Point, turns: usize) -> Vec<String> {
    let mut kinds: Vec<_> = waits(state, turns).iter().map(|it| ground(it, at).into()).collect();
    kinds.dedup();
    kinds
}
