//! Prints the bytes that a kept step and a deep copy take, or those of the timeline of a log that is
//! named.
//!
//! It is a program of its own, since the allocator that counts would slow what the other one times.

#[path = "../game.rs"]
#[expect(dead_code, reason = "only some games are needed here")]
mod game;

use allocation_counter::measure;
use anyhow::Result;
use undelve_core::{GameState, Setup, standard};
use undelve_replay::{Log, Progress, Timeline};

use game::Recording;

const ACTIONS: usize = 3_000;

fn kept_step(game: &Recording) -> f64 {
    let mut kept = Vec::with_capacity(game.actions.len());
    measure(|| kept.extend(game.states())).bytes_current as f64 / kept.len() as f64
}

/// A state that was loaded shares nothing, so what dropping it frees is one copy of the present.
fn deep_copy(game: &Recording) -> Result<f64> {
    let last = game.states().last().unwrap_or_else(|| game.start.clone());
    let copy = GameState::from_save(last.without_history().to_save(), &standard::registry())?;
    let _content = copy.ruleset().clone();
    Ok(-measure(|| drop(copy)).bytes_current as f64)
}

fn timeline(log: Log) -> Result<i64> {
    let mut opened = None;
    let bytes = measure(|| opened = Timeline::new(log, &Progress::new()).ok()).bytes_current;
    anyhow::ensure!(opened.is_some_and(|it| it.divergence().is_none()), "the log diverges");
    Ok(bytes)
}

fn main() -> Result<()> {
    if let Some(file) = std::env::args_os().nth(1) {
        println!("{}", timeline(Log::read(file, &standard::ruleset())?)?);
        return Ok(());
    }
    let (ruleset, mut figures) = (game::endless("")?, Vec::new());
    for seed in 1..=3 {
        let start = GameState::new(&ruleset, Setup::seed(seed))?;
        let (walk, careful) =
            (game::random_walk(&start, ACTIONS)?, game::careful(&start, ACTIONS)?);
        figures.push([kept_step(&walk), kept_step(&careful), deep_copy(&careful)?]);
    }
    let mean = |nth: usize| figures.iter().map(|it| it[nth]).sum::<f64>() / figures.len() as f64;
    println!("{}", serde_json::json!({"walk": mean(0), "careful": mean(1), "copy": mean(2)}));
    Ok(())
}
