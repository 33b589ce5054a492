//! Compiles the parts and the standard game again as an outside crate, which proves that they need
//! only the core's public API.

#[allow(dead_code, unused_imports, reason = "one test uses little of a whole game")]
#[path = "../../crates/core/src/parts/mod.rs"]
mod parts;

#[allow(dead_code, unused_imports, reason = "one test uses little of a whole game")]
#[path = "../../crates/core/src/standard/mod.rs"]
mod standard;

use undelve_core::{Action, GameState, Setup, step};

#[test]
fn the_standard_game_plays_the_same_when_built_from_outside() {
    let [inside, outside] =
        [undelve_core::standard::ruleset(), standard::ruleset()].map(|ruleset| {
            let start = GameState::new(&ruleset, Setup::seed(3)).unwrap();
            (0..20).fold(start, |state, _| step(&state, Action::Wait)).fingerprint()
        });
    assert_eq!(inside, outside);
}
