//! Watching a log, and racing one.

use std::path::{Path, PathBuf};

use crate::game::NewGame;
use crate::{Error, Result, Screen, Ui};

/// The arguments of `undelve watch`.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// The log
    pub file: PathBuf,
}

/// The screen of `undelve watch`.
pub fn open(args: &Args, ui: &mut Ui) -> Result<Box<dyn Screen>> {
    replay(&args.file, None, ui)
}

/// A screen that plays a log, from its start or from after some number of its actions.
pub fn replay(_log: &Path, _from: Option<usize>, _ui: &mut Ui) -> Result<Box<dyn Screen>> {
    Err(Error::new("this build cannot watch logs"))
}

/// A new game from the start of a log, against the ghost of its hero.
pub fn race(_ghost: &Path, _new: &NewGame, _ui: &mut Ui) -> Result<Box<dyn Screen>> {
    Err(Error::new("this build cannot race logs"))
}
