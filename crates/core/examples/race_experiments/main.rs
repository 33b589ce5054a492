//! The experiments behind docs/race.md.
//!
//! ```text
//! cargo run --release -p undelve-core --example race_experiments -- balance 1 100 careful normal
//! ```

mod balance;
mod events;
mod game;
mod learning;

use std::error::Error;
use std::process::ExitCode;

use undelve_core::standard::{self, Difficulty};
use undelve_core::{Ruleset, Setup};

const USAGE: &str = "usage: race_experiments balance|learning|events FIRST-SEED LAST-SEED \
                     [BOT [DIFFICULTY [KIT [CHANGES.toml]]]]";

fn main() -> ExitCode {
    match run(&std::env::args().skip(1).collect::<Vec<_>>()) {
        Ok(report) => {
            println!("{report}");
            ExitCode::SUCCESS
        }
        Err(why) => {
            eprintln!("{why}");
            ExitCode::from(2)
        }
    }
}

fn run(args: &[String]) -> Result<String, Box<dyn Error>> {
    let [experiment, first, last, rest @ ..] = args else { return Err(USAGE.into()) };
    let seeds = first.parse::<u64>().or(Err(USAGE))?..=last.parse().or(Err(USAGE))?;
    let bot = rest.first().map_or("careful", String::as_str);
    let mut sources = rest.get(1).map_or(Ok(Difficulty::Normal), |it| it.parse())?.sources();
    if let Some(path) = rest.get(3) {
        sources = sources.with(path, &std::fs::read_to_string(path)?);
    }
    let ruleset = Ruleset::new(&sources, &standard::registry())?;
    let setup = |seed| rest.get(2).into_iter().fold(Setup::seed(seed), |it, kit| it.kit(kit));
    Ok(match experiment.as_str() {
        "balance" => balance::Sweep::play(&ruleset, seeds.map(setup), bot)?.to_string(),
        "learning" => learning::Trial::run(&ruleset, seeds)?.to_string(),
        "events" => {
            format!("never seen, for no stated reason: {:?}", events::missing(&ruleset, seeds)?)
        }
        _ => return Err(USAGE.into()),
    })
}
