//! Playing line by line, for screen readers and pipes.

use crate::game::Game;
use crate::{Error, Result, Ui};

/// Plays a game through standard input and output, and closes it.
pub fn run(mut game: impl Game, ui: &mut Ui) -> Result<()> {
    game.close(ui)?;
    Err(Error::new("this build has no plain mode"))
}
