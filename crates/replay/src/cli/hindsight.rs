//! `hindsight`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use undelve_core::Game;

use super::console::{Console, Status};
use super::options;
use super::output::Output;
use crate::{HINDSIGHT_BUDGET, Timeline, hindsight};

/// Find the latest moment from which the last death could have been outlived by 20 turns without
/// recall, and write that line of play as a log
#[derive(clap::Args)]
pub struct Hindsight {
    /// The log
    file: PathBuf,
    /// The most steps of the game to spend
    #[arg(long, value_name = "STEPS", default_value_t = HINDSIGHT_BUDGET)]
    budget: usize,
    #[command(flatten)]
    output: Output,
}

impl Hindsight {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let destination = self.output.destination(&self.file, "-hindsight.log", console)?;
        let log = options::open(&self.file, game, console)?;
        let timeline = console.working("replaying", |progress| Timeline::new(log, progress))?;
        if let Some(divergence) = timeline.divergence() {
            return Err(divergence.clone().into());
        }
        let found = console.working("searching", |it| hindsight(&timeline, self.budget, it));
        let json = match &found {
            crate::Hindsight::Survivable(escape) => {
                let json = json!({
                    "result": "survivable",
                    "at": escape.moment,
                    "turns_before": escape.turns_before,
                    "latest": escape.is_latest,
                    "escape": escape.actions,
                });
                let line: Vec<_> = escape.actions.iter().map(ToString::to_string).collect();
                let text = format!("{found}\n{}", line.join("; "));
                destination.write(escape.log.to_text()?.as_bytes(), json, text, console)?;
                return Ok(Status::Success);
            }
            crate::Hindsight::Undecided { back_to, .. } => {
                json!({"result": "out of budget", "back_to": back_to})
            }
            crate::Hindsight::Hopeless => json!({"result": "hopeless"}),
            _ => json!({"result": "no death"}),
        };
        console.print(&json, found).map(|()| Status::Negative)
    }
}
