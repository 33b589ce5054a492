//! Arguments that several commands share.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, ensure};
use undelve_core::{Game, Ruleset};

use super::console::Console;
use crate::command::ContentOptions;
use crate::{Log, Rules};

/// The rules of a new game, with the warnings about its content printed.
pub fn ruleset(content: &ContentOptions, game: &Game, console: &Console) -> Result<Ruleset> {
    let loaded = content.load(game)?;
    loaded.warnings.iter().for_each(|warning| console.warn(warning));
    Ok(loaded.ruleset)
}

/// Reads a log, and prints its warning.
pub fn open(file: &Path, rules: &impl Rules, console: &Console) -> Result<Log> {
    let log = Log::read(file, rules)?;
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
