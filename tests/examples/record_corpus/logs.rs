//! Logs, and the summaries that they must replay to.

use std::fs;
use std::path::Path;

use serde_json::json;
use undelve_core::{Action, GameState};
use undelve_replay::{Recorder, Summary};

use crate::Fallible;

pub const BATCH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/logs/2");

/// Writes a log, and gives its line of `verified.jsonl`.
pub fn record(
    name: &str,
    start: &GameState,
    mut next: impl FnMut(&GameState) -> Option<Action>,
) -> Fallible<String> {
    let (file, folder) = (format!("{name}.log"), tempfile::tempdir()?);
    let mut recorder = Recorder::create(folder.path().join(&file), start)?;
    while let Some(action) = next(recorder.state()) {
        recorder.play(action)?;
    }
    recorder.check()?;
    fs::write(Path::new(BATCH).join(&file), fs::read(recorder.path())?)?;
    let summary = json!(Summary::new(recorder.state(), recorder.actions()));
    let mut line = json!({ "file": file });
    for key in ["actions", "turn", "outcome", "fingerprint"] {
        line[key] = summary[key].clone();
    }
    Ok(format!("{line}\n"))
}
