//! Arguments that several commands share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use anyhow::{Result, ensure};
use undelve_core::Ruleset;
use undelve_core::standard::{self, Difficulty};
use undelve_replay::{Log, load_content};

use crate::console::Console;

/// The content that new games are made of.
#[derive(clap::Args)]
pub struct Game {
    /// A folder of TOML files that change the standard content
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// easy, normal or hard
    #[arg(long, default_value_t)]
    difficulty: Difficulty,
}

impl Game {
    pub fn ruleset(&self) -> Result<Ruleset> {
        Ok(load_content(self.content.as_deref(), self.difficulty)?)
    }
}

/// Reads a log of the standard game, and prints its warning.
pub fn open(file: &Path, console: &Console) -> Result<Log> {
    let log = Log::read(file, &standard::ruleset())?;
    log.warning().inspect(|warning| console.warn(warning));
    Ok(log)
}

/// A moment that the log has; by default its last.
pub fn moment(log: &Log, at: Option<usize>) -> Result<usize> {
    let (last, file) = (log.len(), log.file().display());
    let at = at.unwrap_or(last);
    ensure!(at <= last, "{file} has no moment {at}: its moments are 0 to {last}");
    Ok(at)
}

/// Moments of the log, which may run past its end; by default all.
pub fn stretch(log: &Log, at: Option<RangeInclusive<usize>>) -> Result<RangeInclusive<usize>> {
    let (first, last) = at.map_or((0, usize::MAX), RangeInclusive::into_inner);
    Ok(moment(log, Some(first))?..=last.min(log.len()))
}

/// Parses `A..B`, which includes both ends, or a lone `A`.
pub fn range<T>(text: &str) -> Result<RangeInclusive<T>, String>
where
    T: FromStr + PartialOrd + Display,
{
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse(), last.trim_start_matches('=').trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        (Ok(first), Ok(last)) => Err(format!("it runs backward; did you mean {last}..{first}?")),
        _ => Err("write two whole numbers, such as 1..100".into()),
    }
}
