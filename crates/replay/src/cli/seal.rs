//! `seal`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::json;
use undelve_core::Game;

use super::console::{Console, Status};
use super::options;
use super::output::Output;
use crate::command::ContentOptions;

/// Copy a typed log with `start` and checks added, so that every later release opens it
#[derive(clap::Args)]
pub struct Seal {
    /// The log
    file: PathBuf,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    content: ContentOptions,
}

impl Seal {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let destination = self.output.destination(&self.file, "-sealed.log", console)?;
        let ruleset = options::ruleset(&self.content, game, console)?;
        let log = options::open(&self.file, &ruleset, console)?;
        ensure!(
            !self.content.is_given() || *log.start().ruleset() == ruleset,
            "{} is sealed already, with other content than --content and --difficulty ask for; to play \
             its actions under that, delete its \"start\" and \"check\" lines first",
            self.file.display()
        );
        let sealed = console.working("sealing", |progress| log.seal(progress))?;
        let (json, text) =
            (json!({"actions": log.len()}), format!("Sealed at moment {}.", log.len()));
        destination.write(sealed.to_text()?.as_bytes(), json, text, console)?;
        Ok(Status::Success)
    }
}
