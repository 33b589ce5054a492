//! Going on with the game in a log, and with its ghost if it is a race.

use std::path::Path;

use undelve_core::standard;
use undelve_replay::{Progress, Reopened};

use crate::game::Solo;
use crate::loading::Loading;
use crate::play::Play;
use crate::watch::{Ghost, Race};
use crate::{Error, Flow, Result, Screen, Ui, plain};

/// A screen that reads a log and then plays on, in place of all that are open.
pub fn open(log: &Path) -> Result<Box<dyn Screen>> {
    open_saying(log, None)
}

/// The same, with a message to begin with.
pub fn open_saying(log: &Path, words: Option<&'static str>) -> Result<Box<dyn Screen>> {
    // A file that is no log is refused at once, before there is a screen to clear away.
    let log = reopen(log)?;
    let work = move |progress: &Progress| catch_up(log, progress);
    Loading::screen("Resuming the game", work, move |(mut solo, ghost), ui| {
        solo.remember(ui);
        words.inspect(|words| solo.tell(words));
        Ok(Flow::Restart(match ghost {
            Some(ghost) => Box::new(Race::new(solo, ghost)),
            None => Box::new(Play::new(solo)),
        }))
    })
}

/// Plays on line by line.
pub fn plain(log: &Path, ui: &mut Ui) -> Result<()> {
    let (solo, ghost) = catch_up(reopen(log)?, &Progress::new())?;
    solo.remember(ui);
    match ghost {
        Some(ghost) => plain::run_guided(solo, ghost, ui),
        None => plain::run(solo, ui),
    }
}

fn reopen(log: &Path) -> Result<Reopened> {
    if log == "-" {
        return Err(Error::new("a game cannot go on in standard input; save it to a file first"));
    }
    Ok(Reopened::new(log, &standard::ruleset())?)
}

fn catch_up(log: Reopened, progress: &Progress) -> Result<(Solo, Option<Ghost>)> {
    let (mut solo, log) = Solo::resume(log, progress)?;
    let ghost = Ghost::raced_in(&log, progress).unwrap_or_else(|why| {
        solo.tell(&format!("The race goes on without its ghost: {why}"));
        None
    });
    Ok((solo, ghost))
}
