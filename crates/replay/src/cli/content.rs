//! `content`

use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;
use undelve_core::standard::Difficulty;
use undelve_replay::load_content;

use crate::console::{Console, Status};

/// Work with the content: creatures, items and the numbers behind them
#[derive(clap::Subcommand)]
pub enum Content {
    /// Report every mistake in a folder of changes to the standard content
    Check {
        /// The folder
        dir: PathBuf,
    },
}

impl Content {
    pub fn run(self, console: &Console) -> Result<Status> {
        let Self::Check { dir } = self;
        load_content(Some(&dir), Difficulty::Normal)?;
        console.print(&json!({"ok": true}), "ok").map(|()| Status::Success)
    }
}
