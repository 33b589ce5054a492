//! `step` and `view`, with 40 turns of history kept as in any game.

use std::hint::black_box;

use anyhow::Result;
use undelve_core::{HeroId, step};

use crate::bench::{Bench, LEVEL};
use crate::clock::{self, RUNS};
use crate::game::Recording;
use crate::table::{Row, Target};

pub fn surface(bench: &Bench) -> Result<Vec<Row>> {
    against_nle(bench, "a random walk on the surface", bench.surface()?)
}

pub fn dungeon(bench: &Bench) -> Result<Vec<Row>> {
    against_nle(bench, &format!("a random walk on level {LEVEL}"), bench.dungeon()?)
}

pub fn game(bench: &Bench) -> Result<Vec<Row>> {
    Ok(rows("the careful bot's game", bench.careful()?).into())
}

fn against_nle(bench: &Bench, name: &str, games: &[Recording]) -> Result<Vec<Row>> {
    let [both, alone, slowest] = rows(name, games);
    let nle = bench.python.as_ref().map(|python| python.nle()).transpose()?;
    Ok(vec![both.beside("NLE", nle.map(|it| it.step)).target(Target::Faster(1.0)), alone, slowest])
}

fn rows(name: &str, games: &[Recording]) -> [Row; 3] {
    let count: usize = games.iter().map(|game| game.actions.len()).sum();
    let (mut total, mut steps) = (f64::INFINITY, vec![f64::INFINITY; count]);
    for _ in 0..RUNS {
        let mut times = steps.iter_mut();
        let run = || games.iter().for_each(|game| step_and_view(game, &mut times));
        total = total.min(clock::cpu(run));
    }
    [
        Row::seconds(format!("`step` and `view`, in {name}"), total / count as f64),
        Row::seconds("… `step` alone", step_alone(games)),
        Row::seconds("… the slowest `step` and `view`", clock::most(steps)),
    ]
}

/// Lowers each action's best time.
fn step_and_view<'a>(game: &Recording, best: impl Iterator<Item = &'a mut f64>) {
    let mut state = game.start.clone();
    for (action, best) in game.actions.iter().zip(best) {
        *best = best.min(clock::wall(|| {
            state = step(&state, action.clone());
            black_box(state.view(HeroId::FIRST));
        }));
    }
}

/// The mean seconds of a step.
pub fn step_alone(games: &[Recording]) -> f64 {
    let count: usize = games.iter().map(|game| game.actions.len()).sum();
    clock::each(games, |game| game.states().last()) * games.len() as f64 / count as f64
}
