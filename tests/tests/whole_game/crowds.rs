//! Content that makes a great many things.

use undelve_core::event::{Faulted, Spawned};
use undelve_core::{Action, GameState, HeroId, Ruleset, Setup, standard, step};

const RAIN: &str = "item.pebble.glyph = '*'
    condition.rain.pulse = { effect = 'spawn', kind = 'pebble', count = 1000 }
    creature.hero.conditions = ['rain']";

fn start(toml: &str) -> GameState {
    let sources = standard::sources().with("mod.toml", toml);
    GameState::new(&Ruleset::new(&sources, &standard::registry()).unwrap(), Setup::seed(1)).unwrap()
}

fn pebbles(state: &GameState) -> usize {
    state.report().all::<Spawned>().filter(|it| it.kind == "pebble").count()
}

#[test]
fn spawn_makes_as_many_as_it_is_asked_to_and_each_can_be_taken() {
    let state = step(&start(RAIN), Action::Wait);
    assert_eq!((pebbles(&state), state.report().all::<Faulted>().count()), (1000, 0));
    let view = state.view(HeroId::FIRST).unwrap();
    let takes = view.legal_actions().iter().filter(|it| matches!(it, Action::Take(_)));
    assert_eq!(takes.count(), 1000);
}

#[test]
fn without_its_switch_spawn_stops_at_a_hundred_and_says_so() {
    let state = step(&start(&format!("{RAIN}\nrules.switches = []")), Action::Wait);
    assert_eq!(pebbles(&state), 100);
    assert!(state.ruleset().warnings()[0].to_string().ends_with("makes at most 100"));
}
