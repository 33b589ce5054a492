//! `step` and `view`, with 40 turns of history kept as in any game.

use std::hint::black_box;

use anyhow::Result;
use undelve_core::standard::Leaderboard;
use undelve_core::{Action, GameState, HeroId, Point, Setup, View, step};

use crate::bench::{Bench, LEVEL};
use crate::clock;
use crate::game::{self, Recording};
use crate::peers::Python;
use crate::table::{Row, Target};

pub fn surface(bench: &Bench) -> Result<Vec<Row>> {
    against_nle(bench, "a random walk on the surface", bench.surface()?)
}

pub fn dungeon(bench: &Bench) -> Result<Vec<Row>> {
    against_nle(bench, &format!("a random walk on level {LEVEL}"), bench.dungeon()?)
}

pub fn game(bench: &Bench) -> Result<Vec<Row>> {
    against_nle(bench, "the careful bot's game", bench.careful()?)
}

pub fn lone(bench: &Bench) -> Result<Vec<Row>> {
    let name = format!("a lone hero's random walk on level {LEVEL}");
    rows(bench, &name, &bench.lone()?, Target::Faster(2.0))
}

/// The dearest turn of a level of straw that is lit everywhere at once, and so of its smoke too.
pub fn fire() -> Result<Vec<Row>> {
    let straw = "feature.straw = { use = 'blotches', order = 500, layers = [1, 1], grain = 4, bands = [['straw', 100]] }";
    let mut start = game::descend(&GameState::new(&game::endless(straw)?, Setup::seed(1))?, 1)?;
    let is_straw = |at: &Point| start.world().terrain(*at).kind() == "straw";
    let squares: Vec<_> = start.world().size().squares(1).filter(is_straw).collect();
    for at in &squares {
        start = step(&start, format!(r#"host {at} {{"effect":"expose","with":"fire"}}"#).parse()?);
    }
    let game = Recording { start: start.clone(), actions: vec![Action::Wait; 30] };
    let states: Vec<_> = [start].into_iter().chain(game.states()).collect();
    let turn = |state| clock::each(&[state], |it| step(it, Action::Wait).view(HeroId::FIRST));
    let work =
        format!("the slowest `step` and `view` with a level ablaze, {} squares", squares.len());
    Ok(vec![
        Row::seconds(work, clock::most(states.into_iter().map(turn))).target(Target::Under(1e-3)),
    ])
}

fn against_nle(bench: &Bench, name: &str, games: &[Recording]) -> Result<Vec<Row>> {
    rows(bench, name, games, Target::Within(1.5))
}

fn rows(bench: &Bench, name: &str, games: &[Recording], target: Target) -> Result<Vec<Row>> {
    let read_all = |view: &View| _ = black_box((view.legal_actions(), view.fact::<Leaderboard>()));
    let [nle, both, whole] = clock::in_rounds(|| {
        let nle = bench.python.as_ref().map(Python::nle).transpose()?;
        let nle = nle.map_or(f64::INFINITY, |it| it.step);
        Ok([nle, step_and_view(games, |_| ()), step_and_view(games, read_all)])
    })?;
    let nle = nle.is_finite().then_some(nle);
    let both = Row::seconds(format!("`step` and `view`, in {name}"), both);
    let whole = Row::seconds("… reading its pack, facts and legal actions too", whole);
    Ok(vec![both.beside("NLE", nle).target(target), whole.beside("NLE", nle)])
}

fn step_and_view(games: &[Recording], read: impl Fn(&View)) -> f64 {
    let viewed = |state: GameState| black_box(state.view(HeroId::FIRST)).iter().for_each(&read);
    let count: usize = games.iter().map(|game| game.actions.len()).sum();
    clock::each(games, |game| game.states().for_each(viewed)) * games.len() as f64 / count as f64
}

/// The mean seconds of a step.
pub fn step_alone(games: &[Recording]) -> f64 {
    let count: usize = games.iter().map(|game| game.actions.len()).sum();
    clock::each(games, |game| game.states().last()) * games.len() as f64 / count as f64
}
