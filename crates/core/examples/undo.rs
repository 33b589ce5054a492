//! Unlimited undo is a list of states. They share nearly everything, so keeping them all is cheap.

use undelve_core::bot::{Bot, Random};
use undelve_core::{GameState, HeroId, Setup, standard, step};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let start = GameState::new(&standard::ruleset(), Setup::seed(1))?;
    let (mut state, mut undo, mut bot) = (start.clone(), Vec::new(), Random::new(1));
    while let Some(view) = state.view(HeroId::FIRST).filter(|it| it.is_due() && undo.len() < 1000) {
        let next = step(&state, bot.choose(&view));
        undo.push(std::mem::replace(&mut state, next));
    }
    println!("played {} actions, to turn {}", undo.len(), state.turn());

    while let Some(earlier) = undo.pop() {
        state = earlier;
    }
    println!("undid them all, to turn {}", state.turn());
    assert_eq!(state, start);
    Ok(())
}
