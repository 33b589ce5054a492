//! `diff`

use std::path::PathBuf;

use anyhow::{Result, bail};
use serde_json::json;
use undelve_core::{Game, GameState};

use super::console::{Console, Status};
use super::options;
use crate::{Log, Parting, differences, parting};

/// Say where two logs part, or what differs between two moments
///
/// `diff A B` finds where they part. `diff A --at 10 --at 20` compares two moments of one log, and
/// `diff A B --at 10 [--at 20]` a moment of each.
#[derive(clap::Args)]
pub struct Diff {
    /// A log
    file: PathBuf,
    /// Another log
    other: Option<PathBuf>,
    /// A moment to compare, once or twice
    #[arg(long, value_name = "N")]
    at: Vec<usize>,
}

impl Diff {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let first = options::open(&self.file, game, console)?;
        let other =
            self.other.as_ref().map(|file| options::open(file, game, console)).transpose()?;
        let logs = [&first, other.as_ref().unwrap_or(&first)];
        match (self.at.as_slice(), other.is_some()) {
            ([], true) => compare_logs(logs, console),
            (&[at], true) => compare_moments(logs, [at, at], console),
            (&[from, to], _) => compare_moments(logs, [from, to], console),
            _ => bail!("give two logs, or two moments as in: --at 10 --at 20"),
        }
        .map(|()| Status::Success)
    }
}

fn compare_logs(logs: [&Log; 2], console: &Console) -> Result<()> {
    let parted = console.working("comparing", |progress| parting(logs[0], logs[1], progress))?;
    let Some(Parting { moment, actions, states, .. }) = parted else {
        return console
            .print(&json!({"same": true, "differences": []}), "The logs are the same game.");
    };
    let mut lines = vec![match moment {
        0 => "The logs start differently.".into(),
        _ => format!("The logs part at action {moment}."),
    }];
    let mut sides = Vec::new();
    for (log, action) in logs.iter().zip(actions).filter(|_| moment > 0) {
        let file = log.file().display();
        lines.push(match &action {
            Some((line, action)) => format!("  {file}:{line}: {action}"),
            None => format!("  {file} has ended"),
        });
        sides.push(action.map(|(line, action)| json!({"line": line, "action": action})));
    }
    report(&states, json!({"at": moment, "sides": sides}), lines, console)
}

fn compare_moments(logs: [&Log; 2], moments: [usize; 2], console: &Console) -> Result<()> {
    let [a, b] = [0, 1].map(|side| options::moment(logs[side], Some(moments[side])));
    let (moments, mut replays) = ([a?, b?], logs.map(Log::replay));
    console.working("replaying", |_| {
        let [early, late] = if moments[0] <= moments[1] { [0, 1] } else { [1, 0] };
        replays[early].play_to(moments[early])?;
        if std::ptr::eq(logs[0], logs[1]) {
            replays[late] = replays[early].clone();
        }
        replays[late].play_to(moments[late]).map(drop)
    })?;
    report(&replays.map(|it| it.state().clone()), json!({}), Vec::new(), console)
}

fn report(
    [a, b]: &[GameState; 2],
    mut json: serde_json::Value,
    mut lines: Vec<String>,
    console: &Console,
) -> Result<()> {
    let differences = differences(a, b);
    json["same"] = (lines.is_empty() && differences.is_empty()).into();
    json["differences"] = json!(differences);
    lines.extend(differences.iter().map(ToString::to_string));
    lines.extend(differences.is_empty().then(|| "The states are the same.".into()));
    console.print(&json, lines.join("\n"))
}
