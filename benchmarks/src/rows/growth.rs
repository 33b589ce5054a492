//! How the cost of a step grows: with the world, with the game's length, and with threads.

use std::thread;

use anyhow::{Result, ensure};
use core_affinity::CoreId;
use undelve_core::content::Class;
use undelve_core::{GameState, Ruleset, Setup};

use super::steps::step_alone;
use crate::bench::{Bench, LEVEL};
use crate::clock::{self, RUNS};
use crate::game::{self, Recording};
use crate::table::{Row, Target};

const LARGE: &str = include_str!("large.toml");
/// How many steps stand for one age of a game, or one size of world.
const WINDOW: usize = 1_000;

pub fn large(bench: &Bench) -> Result<Vec<Row>> {
    let (surface, dungeon) = walks(&game::endless(LARGE)?)?;
    let (usual, usual_dungeon) = walks(&bench.ruleset)?;
    let (area, population) =
        (area(&surface) / area(&usual), creatures(&surface) / creatures(&usual));
    let row = |work: String, large: &[Recording], usual: &[Recording]| {
        let [large, usual] = clock::in_rounds(|| Ok([large, usual].map(step_alone)))?;
        Ok(Row::seconds(work, large).beside("the usual world", usual).target(Target::Within(1.5)))
    };
    let work = format!("a `step` with {area:.1}× the area and {population:.1}× the creatures");
    [
        row(format!("{work}, on the surface"), &surface, &usual),
        row(format!("… on level {LEVEL}"), &dungeon, &usual_dungeon),
    ]
    .into_iter()
    .collect()
}

/// On the surface and in the dungeon of one seed, since the way down a large world is long.
fn walks(ruleset: &Ruleset) -> Result<([Recording; 1], [Recording; 1])> {
    let start = GameState::new(ruleset, Setup::seed(1))?;
    let below = game::descend(&start, LEVEL)?;
    Ok(([game::random_walk(&start, WINDOW)?], [game::random_walk(&below, WINDOW)?]))
}

fn area(games: &[Recording]) -> f64 {
    let sizes = games.iter().map(|game| game.start.world().size());
    sizes.map(|size| f64::from(size.width() * size.height())).sum()
}

fn creatures(games: &[Recording]) -> f64 {
    let things = games.iter().flat_map(|game| game.start.world().things());
    things.filter(|it| it.class() == Class::Creature).count() as f64
}

pub fn age(bench: &Bench) -> Result<Vec<Row>> {
    let walk = game::random_walk(&bench.start()?, bench.long_actions)?;
    let row = |(name, game): (&str, &Recording)| {
        let last = game.actions.len();
        Row::seconds(format!("`step` {last} of {name}"), steps_up_to(game, last))
            .beside(&format!("step {WINDOW}"), steps_up_to(game, WINDOW))
            .target(Target::Within(1.1))
    };
    Ok([("a random walk", &walk), ("the careful bot's game", bench.long()?)].map(row).into())
}

/// The mean seconds of the steps in the window that ends with one.
fn steps_up_to(game: &Recording, last: usize) -> f64 {
    let start = game.states().take(last - WINDOW).last().unwrap_or_else(|| game.start.clone());
    step_alone(&[Recording { start, actions: game.actions[last - WINDOW..last].to_vec() }])
}

/// Each thread replays the same games from the same states, so they share all that can be shared.
pub fn threads(bench: &Bench) -> Result<Vec<Row>> {
    ensure!(bench.cores.len() >= 2, "two threads need two cores");
    let games = bench.careful()?;
    let count: usize = games.iter().map(|game| game.actions.len()).sum();
    let replay = |core| {
        core_affinity::set_for_current(core);
        games.iter().map(|game| game.states().count()).sum::<usize>()
    };
    let each_step = |cores: &[CoreId]| {
        let run = || thread::scope(|s| cores.iter().for_each(|it| _ = s.spawn(|| replay(*it))));
        clock::least((0..RUNS).map(|_| clock::wall(run))) / (count * cores.len()) as f64
    };
    // The ends of the list are the least likely to be two halves of one core.
    let cores = [bench.cores[bench.cores.len() - 1], bench.cores[0]];
    let row = Row::seconds("a `step` on two threads, by the wall clock", each_step(&cores));
    Ok(vec![row.beside("one thread", each_step(&cores[..1])).target(Target::Faster(1.8))])
}
