//! `shrink`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use undelve_core::{Game, GameState};

use super::condition::Condition;
use super::console::{Console, Status};
use super::options;
use super::output::Output;
use crate::{Audit, SHRINK_BUDGET, shrink};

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
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let destination = self.output.destination(&self.file, "-shrunk.log", console)?;
        let log = options::open(&self.file, game, console)?;
        let query = self.condition.query(&log, &game.of_rules(log.start().ruleset()))?;
        let mut audit = Audit::new(&query);
        let wanted = |state: &GameState| {
            audit.observe(state);
            query.holds(state)
        };
        let shrunk =
            console.working("shrinking", |progress| shrink(&log, wanted, self.budget, progress))?;
        let Some(shrunk) = shrunk else {
            audit.finish(log.start().ruleset())?;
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
