//! Making, forking, keeping, storing and finding states.

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use undelve_core::{Dice, GameState, Setup, Size, standard};
use undelve_replay::{Log, Progress, Timeline};

use crate::bench::Bench;
use crate::clock;
use crate::peers::{figures, in_package, sibling};
use crate::table::{Row, Target};

const FORKS: usize = 1_000_000;
const WORLDS: u64 = 20;
const SEEKS: usize = 200;
/// Games are saved after each so many actions.
const SAVE_EVERY: usize = 1_000;
/// As logs compress their starts.
const ZLIB_LEVEL: u8 = 6;

pub fn fork(bench: &Bench) -> Result<Vec<Row>> {
    let state = bench.dungeon()?[0].start.clone();
    let nle = bench.python.as_ref().map(|python| python.nle()).transpose()?;
    let row =
        Row::seconds("forking a state", clock::each(&vec![&state; FORKS], |it| (*it).clone()));
    Ok(vec![row.beside("NLE's `fork()`", nle.map(|it| it.fork)).target(Target::Under(50e-9))])
}

pub fn memory() -> Result<Vec<Row>> {
    #[derive(Deserialize)]
    struct Kept {
        walk: f64,
        careful: f64,
        copy: f64,
    }
    let Kept { walk, careful, copy } = figures(&mut sibling("kept_bytes"))?;
    let row = |(name, bytes)| {
        let row = Row::bytes(format!("a kept step, in {name}"), bytes);
        row.beside("a deep copy", copy).target(Target::Under(4e3))
    };
    Ok([("a random walk", walk), ("the careful bot's game", careful)].map(row).into())
}

pub fn world() -> Result<Vec<Row>> {
    let (ruleset, mut times) = (standard::ruleset(), Vec::new());
    for seed in 1..=WORLDS {
        GameState::new(&ruleset, Setup::seed(seed))?;
        times.push(clock::each(&[seed], |seed| GameState::new(&ruleset, Setup::seed(*seed))));
    }
    let largest = Setup::seed(1).size(Size::MAX);
    GameState::new(&ruleset, largest.clone())?;
    Ok(vec![
        Row::seconds("a new world of eleven layers", clock::mean(&times))
            .target(Target::Under(25e-3)),
        Row::seconds(format!("… the slowest of {WORLDS}"), clock::most(times)),
        Row::seconds(
            format!("… one of {}", Size::MAX),
            clock::each(&[largest], |setup| GameState::new(&ruleset, setup.clone())),
        ),
    ])
}

pub fn save(bench: &Bench) -> Result<Vec<Row>> {
    let games = bench.careful()?.iter();
    let states: Vec<_> =
        games.flat_map(|game| game.states().skip(SAVE_EVERY - 1).step_by(SAVE_EVERY)).collect();
    let store = |state: &GameState| -> Result<_> {
        let json = serde_json::to_vec(&state.to_save())?;
        Ok(miniz_oxide::deflate::compress_to_vec_zlib(&json, ZLIB_LEVEL))
    };
    let registry = standard::registry();
    let load = |stored: &Vec<u8>| -> Result<_> {
        let json = miniz_oxide::inflate::decompress_to_vec_zlib(stored).ok().context("not zlib")?;
        Ok(GameState::from_save(serde_json::from_slice(&json)?, &registry)?)
    };
    let saves = states.iter().map(store).collect::<Result<Vec<_>>>()?;
    let (mut loads, mut loaded) = (Vec::new(), Vec::new());
    for (state, stored) in states.iter().zip(&saves) {
        ensure!(load(stored)? == *state, "a save loads as another state");
        // Dropping a game is no part of loading it.
        loads
            .push(clock::least((0..clock::RUNS).map(|_| clock::cpu(|| loaded.push(load(stored))))));
        loaded.clear();
    }
    let largest = clock::most(saves.iter().map(|it| it.len() as f64));
    Ok(vec![
        Row::bytes(format!("a compressed `Save`, the largest of {}", saves.len()), largest)
            .target(Target::Under(100e3)),
        Row::seconds("… unpacking and loading one", clock::mean(&loads))
            .target(Target::Under(20e-3)),
        Row::seconds("… making and compressing one", clock::each(&states, store)),
        Row::seconds("a fingerprint", clock::each(&states, GameState::fingerprint)),
    ])
}

pub fn seek(bench: &Bench) -> Result<Vec<Row>> {
    let game = bench.long()?;
    let log = Log::record(&game.start, game.actions.iter().cloned());
    let file = in_package("target").join("long.log");
    std::fs::create_dir_all(in_package("target"))?;
    std::fs::write(&file, log.to_text()?)?;
    let held: f64 = figures(sibling("kept_bytes").arg("--").arg(&file))?;
    let mut opened = None;
    let opening = clock::cpu(|| opened = Timeline::new(log, &Progress::new()).ok());
    let timeline = opened.filter(|it| it.len() == game.actions.len());
    let timeline = timeline.context("the log does not replay to its end")?;

    let mut dice = Dice::new(1, 0, "seeks");
    let moments: Vec<_> =
        (0..SEEKS).map(|_| dice.roll(0..=timeline.len() as i32) as usize).collect();
    let seek = |moment: usize, turns_ago: u32| {
        clock::least((0..3).map(|_| {
            // Or else the timeline would go on from the last seek.
            timeline.seek(0);
            clock::cpu(|| timeline.seek(moment).world_at(turns_ago).is_some())
        }))
    };
    let times: Vec<_> = moments.iter().map(|it| seek(*it, 0)).collect();
    let with_past = clock::most(moments.iter().map(|it| seek(*it, 40)));
    let work = format!("a seek in a log of {} actions", timeline.len());
    Ok(vec![
        Row::seconds(work, clock::mean(&times)),
        Row::seconds(format!("… the slowest of {SEEKS}"), clock::most(times))
            .target(Target::Under(5e-3)),
        Row::seconds("… the slowest that also reads 40 turns back", with_past),
        Row::seconds("… opening it, which plays and checks it once", opening),
        Row::bytes("… the memory that it then holds", held).target(Target::Under(150e6)),
    ])
}
