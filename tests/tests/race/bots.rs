//! The bots, in whole games.

use undelve_core::{Setup, standard};

use crate::experiments::game::{LONGEST, play_out};

#[test]
fn the_careful_bot_wins_some_games() {
    let ruleset = standard::ruleset();
    let game = |seed| play_out(&ruleset, Setup::seed(seed), "careful", LONGEST, |_| ()).unwrap();
    assert!((1..=30).any(|seed| game(seed).outcome().name() == "won"));
}
