//! Measures Undelve and its peers in one run, on one core, and prints a Markdown table.

mod bench;
mod clock;
mod game;
mod map;
mod peers;
mod rows;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, ensure};
use clap::Parser;

use bench::Bench;
use map::Map;
use peers::Python;
use rows::Subject;

/// Measures Undelve and its peers in one run, on one core, and prints a Markdown table.
///
/// The Python peers are installed under benchmarks/target on first use.
#[derive(Parser)]
struct Options {
    /// What to measure; everything unless given.
    subjects: Vec<Subject>,
    /// A Moving AI map for `grid`, with its scenarios beside it in FILE.scen.
    #[arg(long, value_name = "FILE")]
    map: Option<PathBuf>,
    /// The length of the long games of `seek` and `age`.
    #[arg(long, default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(2_000..))]
    actions: u32,
    /// Leaves out the peers that need Python.
    #[arg(long)]
    no_python: bool,
}

fn run(mut options: Options) -> Result<()> {
    ensure!(!cfg!(debug_assertions), "a debug build measures nothing of use; add --release");
    if options.subjects.is_empty() {
        options.subjects = <Subject as clap::ValueEnum>::value_variants().to_vec();
        if options.map.is_none() {
            eprintln!("leaving out sight and routes, which need --map");
            options.subjects.retain(|it| *it != Subject::Grid);
        }
    }
    let map = options.map.as_deref().map(Map::read).transpose()?;
    let python = (!options.no_python).then(Python::default);
    let bench = Bench::new(map, python, options.actions as usize)?;
    let mut out = io::stdout();
    writeln!(out, "{}\n\n{}", clock::machine(), table::HEADER)?;
    for subject in options.subjects {
        subject.measure(&bench)?.iter().try_for_each(|row| writeln!(out, "{row}"))?;
    }
    Ok(())
}

fn main() -> ExitCode {
    match run(Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("error: {why:#}");
            ExitCode::from(2)
        }
    }
}
