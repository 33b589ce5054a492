//! Lines of actions: each reads back from its own text, and the standard game takes or rejects it.

#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use undelve_core::{Action, GameState, standard, step};
use undelve_fuzz::arena;

static START: LazyLock<GameState> =
    LazyLock::new(|| arena(&standard::ruleset(), 1, |_| true).expect("there is room for a hero"));

fuzz_target!(|text: &str| {
    let mut state = START.clone();
    for action in text.lines().take(16).filter_map(|line| line.parse::<Action>().ok()) {
        assert_eq!(action.to_string().parse(), Ok(action.clone()));
        state = step(&state, action);
    }
    assert_eq!(state.check_invariants(), Ok(()));
});
