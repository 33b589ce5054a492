//! What keeping states costs, counted in bytes and allocations, which do not depend on the machine.

use allocation_counter::measure;
use undelve_core::{Action, GameState, HeroId, Ruleset, Setup, standard, step};

use crate::{careful, start};

/// The careful bot's first 3,000 actions.
fn game(start: &GameState) -> Vec<Action> {
    let (mut state, mut bot, mut actions) = (start.clone(), careful(1), Vec::new());
    while !state.is_over() && actions.len() < 3000 {
        actions.push(bot.choose(&state.view(HeroId::FIRST).unwrap()));
        state = step(&state, actions[actions.len() - 1].clone());
    }
    actions
}

/// The bytes that each step keeps, and the allocations that it makes.
fn cost_of_a_step(start: &GameState) -> (u64, u64) {
    let actions = game(start);
    let mut kept: Vec<GameState> = Vec::with_capacity(actions.len());
    let cost = measure(|| {
        for action in &actions {
            kept.push(step(kept.last().unwrap_or(start), action.clone()));
        }
    });
    let steps = actions.len() as u64;
    let (bytes, allocations) = (cost.bytes_current as u64 / steps, cost.count_total / steps);
    println!("{steps} steps: {bytes} bytes kept and {allocations} allocations made by each");
    assert!(steps >= 1000);
    (bytes, allocations)
}

#[test]
fn a_kept_step_of_a_lone_hero_costs_at_most_five_kilobytes() {
    let sources = standard::sources().with("alone.toml", "feature.rivals.kinds = []");
    let ruleset = Ruleset::new(&sources, &standard::registry()).unwrap();
    let (bytes, allocations) = cost_of_a_step(&GameState::new(&ruleset, Setup::seed(1)).unwrap());
    assert!(bytes <= 5000 && allocations <= 65);
}

/// With rivals a step costs more than the 4 KB aimed at. This only stops it from getting worse.
#[test]
fn a_kept_step_with_rivals_costs_at_most_nine_kilobytes() {
    let (bytes, allocations) = cost_of_a_step(&start(1));
    assert!(bytes <= 9000 && allocations <= 135);
}

/// Its surface has enough creatures to be indexed by square, and each move changes that index.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_kept_step_in_a_wide_and_crowded_world_costs_at_most_nineteen_kilobytes() {
    let large = "world.size = [304, 202, 11]\nfeature.species.most = 3000";
    let sources = standard::sources().with("large.toml", large);
    let ruleset = Ruleset::new(&sources, &standard::registry()).unwrap();
    let start = GameState::new(&ruleset, Setup::seed(1)).unwrap();
    assert!(start.world().creatures_on(0).count() > 256);
    assert!(cost_of_a_step(&start).0 <= 19_000);
}

#[test]
fn a_fork_allocates_nothing() {
    let state = start(1);
    assert_eq!(measure(|| drop(std::hint::black_box(state.clone()))).count_total, 0);
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_long_game_runs_and_drops_on_a_small_stack() {
    let (actions, start) = (game(&start(1)), start(1));
    let replay =
        move || actions.into_iter().fold(start, |state, action| step(&state, action)).turn();
    let thread = std::thread::Builder::new().stack_size(256 * 1024).spawn(replay).unwrap();
    assert!(thread.join().unwrap() >= 1000);
}
