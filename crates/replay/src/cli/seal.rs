//! `seal`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use undelve_replay::Log;

use crate::console::{Console, Status};
use crate::options::Game;
use crate::output::Output;

/// Copy a typed log with `start` and checks added, so that every later release opens it
#[derive(clap::Args)]
pub struct Seal {
    /// The log
    file: PathBuf,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    game: Game,
}

impl Seal {
    pub fn run(self, console: &Console) -> Result<Status> {
        let destination = self.output.destination(&self.file, "-sealed.log", console)?;
        let log = Log::read(&self.file, &self.game.ruleset()?)?;
        log.warning().inspect(|warning| console.warn(warning));
        let sealed = console.working("sealing", |progress| log.seal(progress))?;
        let (json, text) =
            (json!({"actions": log.len()}), format!("Sealed at moment {}.", log.len()));
        destination.write(sealed.to_text()?.as_bytes(), json, text, console)?;
        Ok(Status::Success)
    }
}
