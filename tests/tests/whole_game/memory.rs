//! What keeping states costs, counted in bytes and allocations, which do not depend on the machine.

use allocation_counter::measure;
use undelve_core::{Action, GameState, HeroId, step};

use crate::{careful, start};

/// The careful bot's actions from the start.
fn game(seed: u64, most: usize) -> Vec<Action> {
    let (mut state, mut bot, mut actions) = (start(seed), careful(seed), Vec::new());
    while !state.is_over() && actions.len() < most {
        actions.push(bot.choose(&state.view(HeroId::FIRST).unwrap()));
        state = step(&state, actions[actions.len() - 1].clone());
    }
    actions
}

#[test]
fn a_kept_step_costs_at_most_eight_kilobytes() {
    let (actions, start) = (game(1, 3000), start(1));
    let mut kept: Vec<GameState> = Vec::with_capacity(actions.len());
    let cost = measure(|| {
        for action in &actions {
            kept.push(step(kept.last().unwrap_or(&start), action.clone()));
        }
    });
    let steps = actions.len() as u64;
    let (bytes, allocations) = (cost.bytes_current as u64 / steps, cost.count_total / steps);
    println!("{steps} steps: {bytes} bytes kept and {allocations} allocations made by each");
    assert!(steps >= 1000 && bytes <= 8000, "{bytes} bytes over {steps} steps");
}

#[test]
fn a_fork_allocates_nothing() {
    let state = start(1);
    assert_eq!(measure(|| drop(std::hint::black_box(state.clone()))).count_total, 0);
}

#[test]
fn a_long_game_runs_and_drops_on_a_small_stack() {
    let (actions, start) = (game(2, 3000), start(2));
    let replay =
        move || actions.into_iter().fold(start, |state, action| step(&state, action)).turn();
    let thread = std::thread::Builder::new().stack_size(256 * 1024).spawn(replay).unwrap();
    assert!(thread.join().unwrap() >= 1000);
}
