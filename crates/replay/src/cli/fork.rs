//! `fork`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use undelve_core::Game;

use super::console::{Console, Status};
use super::options;
use super::output::Output;

/// Copy a log up to a moment, to play on from there with the game's `resume`
#[derive(clap::Args)]
pub struct Fork {
    /// The log
    file: PathBuf,
    /// The moment [default: the last]
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    #[command(flatten)]
    output: Output,
}

impl Fork {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let destination = self.output.destination(&self.file, "-fork.log", console)?;
        let log = options::open(&self.file, game, console)?;
        let at = options::moment(&log, self.at)?;
        let fork = console.working("forking", |progress| log.fork(at, progress))?;
        let text = format!("Forked at moment {at} of {}.", log.len());
        destination.write(fork.to_text()?.as_bytes(), json!({"actions": at}), text, console)?;
        Ok(Status::Success)
    }
}
