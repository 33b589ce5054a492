//! `find`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use undelve_core::{Game, GameState};

use super::condition::Condition;
use super::console::{Console, Status};
use super::options;
use crate::{Audit, find};

/// Print the first moment that meets a condition, or every one
#[derive(clap::Args)]
pub struct Find {
    /// The log
    file: PathBuf,
    /// Print every such moment
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    condition: Condition,
}

impl Find {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let log = options::open(&self.file, game, console)?;
        let (query, actions) = (
            self.condition.query(&log, &game.of_rules(log.start().ruleset()))?,
            log.actions().collect::<Vec<_>>(),
        );
        console.working("searching", |progress| {
            let (mut status, mut audit) = (Status::Negative, Audit::new(&query));
            let wanted = |state: &GameState| {
                audit.observe(state);
                query.holds(state)
            };
            let found = find(&log, wanted, progress);
            for moment in found.take(if self.all { usize::MAX } else { 1 }) {
                let (at, state) = moment?;
                let (turn, action) = (state.turn(), at.checked_sub(1).map(|index| actions[index]));
                let after = action.map(|action| format!(", after `{action}`")).unwrap_or_default();
                let json = json!({"at": at, "turn": turn, "action": action});
                let text = format!("moment {at}, turn {turn}{after}");
                if self.all { console.stream(&json, text) } else { console.print(&json, text) }?;
                status = Status::Success;
            }
            if status == Status::Negative {
                audit.finish(log.start().ruleset())?;
                console.tell("No moment meets the condition.")?;
            }
            Ok(status)
        })
    }
}
