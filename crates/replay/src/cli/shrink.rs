//! `shrink`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use undelve_replay::{SHRINK_BUDGET, shrink};

use crate::condition::Condition;
use crate::console::{Console, Status};
use crate::options;
use crate::output::Output;

/// Cut a log to a short one that still meets a condition, or breaks an invariant
#[derive(clap::Args)]
pub struct Shrink {
    /// The log
    file: PathBuf,
    /// The most steps of the game to spend
    #[arg(long, value_name = "STEPS", default_value_t = SHRINK_BUDGET)]
    budget: usize,
    #[command(flatten)]
    output: Output,
    #[command(flatten)]
    condition: Condition,
}

impl Shrink {
    pub fn run(self, console: &Console) -> Result<Status> {
        let destination = self.output.destination(&self.file, "-shrunk.log", console)?;
        let log = options::open(&self.file, console)?;
        let query = self.condition.query(&log)?;
        let shrunk = console.working("shrinking", |progress| {
            shrink(&log, |state| query.holds(state), self.budget, progress)
        })?;
        let Some(shrunk) = shrunk else {
            return console.tell("No moment meets the condition.").map(|()| Status::Negative);
        };
        let (from, to, minimal) = (log.len(), shrunk.log.len(), shrunk.is_minimal);
        let verdict = match minimal {
            true => "No single action can be left out.",
            false => "The budget ran out; shrinking the result again may go further.",
        };
        let json = json!({"actions": to, "from": from, "minimal": minimal});
        let text = format!("Kept {to} of {from} actions. {verdict}");
        destination.write(shrunk.log.to_text()?.as_bytes(), json, text, console)?;
        Ok(Status::Success)
    }
}
