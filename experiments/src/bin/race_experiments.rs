//! The experiments behind docs/balance.md and docs/race.md.
//!
//! ```text
//! cargo run --release -p undelve-experiments --bin race_experiments -- play 1 500 > tuning.jsonl
//! cargo run --release -p undelve-experiments --bin race_experiments -- report tuning.jsonl
//! ```

use std::io::{self, Write};
use std::ops::RangeInclusive;
use std::path::Path;
use std::process::ExitCode;

use undelve_core::standard;
use undelve_experiments::race::balance::{self, Record};
use undelve_experiments::race::game::Fallible;
use undelve_experiments::race::{events, learning};

const USAGE: &str = "\
usage: race_experiments play FIRST-SEED LAST-SEED [BOT DIFFICULTY [CHANGES.toml]]
       race_experiments report|plot GAMES.jsonl...
       race_experiments learning|events FIRST-SEED LAST-SEED";

/// The bots and difficulties that there are targets for.
const TRIALS: [(&str, &str); 5] = [
    ("careful", "normal"),
    ("careful", "easy"),
    ("careful", "hard"),
    ("reckless", "normal"),
    ("random", "normal"),
];

fn main() -> ExitCode {
    let args: Vec<_> = std::env::args().skip(1).collect();
    match run(&args.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("{why}");
            ExitCode::from(2)
        }
    }
}

fn run(args: &[&str]) -> Fallible<()> {
    let report = match *args {
        ["play", first, last, ref choice @ ..] => return play(seeds(first, last)?, choice),
        ["report", ref files @ ..] if !files.is_empty() => balance::report(&read(files)?),
        ["plot", ref files @ ..] if !files.is_empty() => {
            balance::plot(&read(files)?.into_iter().flat_map(|it| it.1).collect::<Vec<_>>())
        }
        ["learning", first, last] => {
            learning::Trial::run(&standard::ruleset(), seeds(first, last)?)?.to_string()
        }
        ["events", first, last] => {
            let missing = events::missing(&standard::ruleset(), seeds(first, last)?)?;
            format!("never seen, for no stated reason: {missing:?}")
        }
        _ => return Err(USAGE.into()),
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn seeds(first: &str, last: &str) -> Fallible<RangeInclusive<u64>> {
    Ok(first.parse().or(Err(USAGE))?..=last.parse().or(Err(USAGE))?)
}

/// Prints each game as it ends, so that a run that is cut short has lost nothing.
fn play(seeds: RangeInclusive<u64>, choice: &[&str]) -> Fallible<()> {
    let trials = match *choice {
        [] => TRIALS.to_vec(),
        [bot, difficulty] | [bot, difficulty, _] => vec![(bot, difficulty)],
        _ => return Err(USAGE.into()),
    };
    let game = standard::game();
    for (bot, difficulty) in trials {
        let (chosen, mut sources) = (game.difficulty(difficulty)?, game.sources().clone());
        if let Some(path) = choice.get(2) {
            sources = sources.with(path, &text_of(path)?);
        }
        let ruleset = game.ruleset_of(sources, Some(chosen))?;
        for seed in seeds.clone() {
            let record = Record::play(&ruleset, bot, &chosen.name, seed)
                .map_err(|why| format!("{bot} on {difficulty}, seed {seed}: {why}"))?;
            writeln!(io::stdout(), "{}", serde_json::to_string(&record)?)?;
        }
    }
    Ok(())
}

/// The games in each file, under its name.
fn read(files: &[&str]) -> Fallible<Vec<(String, Vec<Record>)>> {
    let set = |path: &&str| {
        let text = text_of(path)?;
        let games = serde_json::Deserializer::from_str(&text).into_iter().collect::<Result<_, _>>();
        let name = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        Ok((name.into(), games.map_err(|why| format!("{path}: {why}"))?))
    };
    files.iter().map(set).collect()
}

fn text_of(path: &str) -> Fallible<String> {
    Ok(std::fs::read_to_string(path).map_err(|why| format!("{path}: {why}"))?)
}
