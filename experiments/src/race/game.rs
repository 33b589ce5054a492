//! One game, played by a bot.

use std::error::Error;

use undelve_core::event::Faulted;
use undelve_core::{GameState, HeroId, Ruleset, Setup, standard, try_step};

pub type Fallible<T> = Result<T, Box<dyn Error>>;

/// A game that lasts this long is stuck.
pub const LONGEST: u64 = 20_000;

/// Plays until the game ends or `turns` have passed, and shows each state to `watch`. A refused
/// action or a fault is an error.
pub fn play_out(
    ruleset: &Ruleset,
    setup: Setup,
    bot: &str,
    turns: u64,
    mut watch: impl FnMut(&GameState),
) -> Fallible<GameState> {
    let mut state = GameState::new(ruleset, setup)?;
    let seed = state.world().seed();
    let mut bot = standard::bot(bot, seed).ok_or("there is no such bot")?;
    watch(&state);
    while !state.is_over() && state.turn() < turns {
        let action = bot.choose(&state.view(HeroId::FIRST).ok_or("there is no hero")?);
        state = try_step(&state, action.clone())
            .map_err(|why| format!("{action} was refused: {why}\n{state:?}"))?;
        if let Some(fault) = state.report().all::<Faulted>().next() {
            return Err(format!("{fault:?}\n{state:?}").into());
        }
        watch(&state);
    }
    Ok(state)
}
