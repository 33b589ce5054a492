//! Whole games, played by a bot.

use undelve_core::event::Faulted;
use undelve_core::{GameState, HeroId, Ruleset, Setup, standard, try_step};

/// Plays until the game ends or `turns` have passed, showing each state to `watch`. Any rejected
/// action or fault fails the test.
pub fn play_out(
    ruleset: &Ruleset,
    setup: Setup,
    bot: &str,
    turns: u64,
    mut watch: impl FnMut(&GameState),
) -> GameState {
    let mut state = GameState::new(ruleset, setup).unwrap();
    let mut bot = standard::bot(bot, state.world().seed()).unwrap();
    while !state.is_over() && state.turn() < turns {
        let action = bot.choose(&state.view(HeroId::FIRST).unwrap());
        state = try_step(&state, action.clone())
            .unwrap_or_else(|why| panic!("{action} was refused: {why}\n{state:?}"));
        assert_eq!(state.report().all::<Faulted>().next(), None, "{state:?}");
        watch(&state);
    }
    state
}

/// The standard game with some changes to its content.
pub fn changed(changes: &str) -> Ruleset {
    let sources = standard::sources().with("test.toml", changes);
    Ruleset::new(&sources, &standard::registry()).unwrap_or_else(|why| panic!("{why}"))
}
