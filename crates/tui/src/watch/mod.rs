//! Watching a log, and racing one.

mod bar;
mod ghost;
mod keys;
mod race;
mod reel;
mod theatre;

use std::path::{Path, PathBuf};

use undelve_core::standard;
use undelve_replay::{Log, Progress, Timeline, Viewpoint};

use crate::game::NewGame;
use crate::loading::Loading;
use crate::{Error, Flow, Result, Screen, Ui, plain};
pub(crate) use ghost::Ghost;
pub(crate) use race::Race;
use reel::Reel;
use theatre::Theatre;

/// The arguments of `undelve watch`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The log
    pub file: PathBuf,
    /// Begin paused, after this many actions
    #[arg(long, value_name = "N")]
    pub at: Option<usize>,
    /// See through other eyes: "hero 2", a rival's name, or "all"
    #[arg(long = "as", value_name = "WHO")]
    pub who: Option<String>,
}

/// The screen of `undelve watch`.
pub fn open(args: &Args) -> Result<Box<dyn Screen>> {
    let log = read(&args.file)?;
    if let Some(at) = args.at.filter(|at| *at > log.len()) {
        return Err(Error::new(format!("there is no moment {at}: the log ends at {}", log.len())));
    }
    let who = args.who.as_ref().map(|name| Viewpoint::named(log.start(), name)).transpose()?;
    show(log, who.unwrap_or_default(), args.at, args.at.is_none())
}

/// A screen that plays a log, from its start or from after some number of its actions.
pub fn replay(log: &Path, from: Option<usize>) -> Result<Box<dyn Screen>> {
    show(read(log)?, Viewpoint::default(), from, true)
}

/// A new game from the start of a log, against the ghost of its hero.
pub fn race(ghost: &Path, new: &NewGame) -> Result<Box<dyn Screen>> {
    let (log, new) = (read(ghost)?, new.clone());
    let work = move |progress: &Progress| Ok((Ghost::raise(&log, progress)?, log));
    Loading::screen("Raising the ghost", work, move |(ghost, log), ui| {
        Ok(Flow::Restart(Box::new(Race::new(ghost.challenge(&log, &new, ui)?, ghost))))
    })
}

/// The same, line by line.
pub fn race_plain(ghost: &Path, new: &NewGame, ui: &mut Ui) -> Result<()> {
    let log = read(ghost)?;
    let ghost = Ghost::raise(&log, &Progress::new())?;
    plain::run_guided(ghost.challenge(&log, new, ui)?, ghost, ui)
}

fn read(path: &Path) -> Result<Log> {
    Ok(Log::read(path, &standard::ruleset())?)
}

fn show(log: Log, who: Viewpoint, from: Option<usize>, playing: bool) -> Result<Box<dyn Screen>> {
    let work = |progress: &Progress| Ok(Timeline::new(log, progress)?);
    Loading::screen("Reading the log", work, move |timeline, ui| {
        let theatre = Theatre::new(Reel::new(timeline, who), from.unwrap_or(0), playing, ui);
        Ok(Flow::Replace(Box::new(theatre)))
    })
}
