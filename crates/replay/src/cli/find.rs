//! `find`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use undelve_replay::find;

use crate::condition::Condition;
use crate::console::{Console, Status};
use crate::options;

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
    pub fn run(self, console: &Console) -> Result<Status> {
        let log = options::open(&self.file, console)?;
        let (query, actions) = (self.condition.query(&log)?, log.actions().collect::<Vec<_>>());
        console.working("searching", |progress| {
            let mut status = Status::Negative;
            let found = find(&log, |state| query.holds(state), progress);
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
                console.tell("No moment meets the condition.")?;
            }
            Ok(status)
        })
    }
}
