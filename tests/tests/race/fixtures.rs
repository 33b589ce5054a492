//! What the tests share: creatures of known strength, effects that set a scene, and ways to look.

use serde::Deserialize;
use serde_json::json;
use undelve_core::event::{Faulted, Manner};
use undelve_core::standard::{self, Leaderboard};
use undelve_core::testkit::{Scenario, play};
use undelve_core::{
    Action, Cause, Context, Decree, Effect, Fault, GameState, Happening, HeroId, Point, Ruleset,
    Target, Thing, ThingId, try_step,
};

const CAST: &str = r#"
[creature.hero]
stats = { health = 1000, speed = 0 }

[creature.dummy]
side = "monsters"
stats = { health = 1 }

[creature.big-dummy]
extends = "dummy"
tags = ["big"]

[creature.warden]
extends = "dummy"
tags = ["miniboss"]

[creature.ada]
extends = "rival"
name = "Ada"
stats = { health = 60, speed = 0, strength = 0, armour = 0 }

[creature.ada.character]
surveys = 1000
explores = 1000
stays = 0
rests_below = 0
flees_below = 0
hunts = 8
daring = 1000
share = 20
temper = "peaceful"

[subsystem.deeds]
region = 2
big = 2
miniboss = 5
treasure = 3
rival = 4

[subsystem.finish]
notice = 10

[subsystem.rival-defeat]
away = 5
"#;

/// Puts the first hero near the square.
#[derive(Deserialize)]
struct Beckon {}

impl Effect for Beckon {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let hero = cx.world().hero(HeroId::FIRST).unwrap().id();
        cx.move_to(hero, cx.room_near(hero, target.at).unwrap(), Manner::Forced).map(|_| ())
    }
}

#[derive(Deserialize)]
struct Hand {
    kind: String,
}

impl Effect for Hand {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        cx.spawn_in(&self.kind, target.who.unwrap()).map(|_| ())
    }
}

/// Kills whoever is on the square.
#[derive(Deserialize)]
struct Smite {
    by_hero: bool,
}

impl Effect for Smite {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let hero = cx.world().hero(HeroId::FIRST).map(|it| it.id()).filter(|_| self.by_hero);
        cx.harm(target.who.unwrap(), 1_000_000, Cause::new("smite").by(hero)).map(|_| ())
    }
}

/// The standard game with the cast above, and more changes.
pub fn ruleset(changes: &str) -> Ruleset {
    let sources = standard::sources().with("cast.toml", CAST).with("test.toml", changes);
    let registry = standard::registry()
        .effect::<Beckon>("beckon")
        .effect::<Smite>("smite")
        .effect::<Hand>("hand");
    Ruleset::new(&sources, &registry).unwrap_or_else(|why| panic!("{why}"))
}

pub fn scenario(changes: &str, drawing: &str) -> Scenario {
    let keys = [
        (',', "street"),
        ('*', "stone"),
        ('$', "silver-alembic"),
        ('d', "dummy"),
        ('D', "big-dummy"),
        ('W', "warden"),
        ('A', "ada"),
    ];
    let bare = Scenario::new(&ruleset(changes), drawing);
    keys.into_iter().fold(bare, |scenario, (symbol, names)| scenario.key(symbol, names))
}

/// Begins a scenario as a race: deeds count, and its rivals contend.
pub fn race(scenario: &Scenario) -> GameState {
    scenario.start_with(|site| {
        let rivals = site.world().things().filter(|it| it.has("rival")).map(|it| it.id());
        rivals.collect::<Vec<_>>().into_iter().try_for_each(|rival| site.enlist(rival))?;
        site.awaken("deeds")
    })
}

fn host(state: &GameState, at: Point, effect: serde_json::Value) -> GameState {
    let next = try_step(state, Action::Host(at, Decree::new(&effect))).unwrap();
    assert_eq!(next.report().all::<Faulted>().next(), None);
    next
}

pub fn beckon(state: &GameState, to: Point) -> GameState {
    host(state, to, json!("beckon"))
}

/// Puts a new item in the first hero's pack.
pub fn hand(state: &GameState, kind: &str) -> GameState {
    let at = state.world().hero(HeroId::FIRST).unwrap().position();
    host(state, at, json!({ "effect": "hand", "kind": kind }))
}

pub fn smite(state: &GameState, who: ThingId, by_hero: bool) -> GameState {
    let at = state.world().thing(who).unwrap().position();
    host(state, at, json!({ "effect": "smite", "by_hero": by_hero }))
}

/// Waits until some turns have passed or the game stops, and gathers the events of one type.
pub fn watch<T: Happening + Clone>(state: &GameState, turns: u64) -> (GameState, Vec<(u64, T)>) {
    let (mut state, mut seen, end) = (state.clone(), Vec::new(), state.turn() + turns);
    while state.turn() < end && state.legal_actions().contains(&Action::Wait) {
        state = play(&state, "wait");
        seen.extend(state.report().all::<T>().map(|it| (state.turn(), it.clone())));
    }
    (state, seen)
}

pub fn board(state: &GameState) -> Leaderboard {
    state.view(HeroId::FIRST).unwrap().fact().unwrap()
}

pub fn fame(state: &GameState) -> u32 {
    board(state).own_fame()
}

/// The first thing of a kind.
pub fn the<'a>(state: &'a GameState, kind: &str) -> Thing<'a> {
    state.world().things().find(|it| it.kind() == kind).unwrap_or_else(|| panic!("no {kind}"))
}
