//! A short level that teaches the game.

use crate::{Error, Result, Screen, Ui};

/// The arguments of `undelve tutorial`.
#[derive(Debug, Default, clap::Args)]
pub struct Args {}

/// The tutorial's screen.
pub fn open(_args: &Args, _ui: &mut Ui) -> Result<Box<dyn Screen>> {
    Err(Error::new("this build has no tutorial"))
}

/// `undelve tutorial --plain`.
pub fn plain(args: &Args, ui: &mut Ui) -> Result<()> {
    open(args, ui).map(drop)
}
