//! Playing and spectating on a server.

// These know a server only through its `Client`, and use no socket, file or clock.
mod party;
mod screen;
mod speech;

// These do.
mod args;
mod connect;
mod seats;

use crate::{Result, Screen, Ui, plain};
pub use args::{Join, Spectate};
use screen::PartyScreen;
use speech::Speech;

/// The name of the game, and of its command.
const GAME: &str = "undelve";

/// The screen of `undelve join`.
pub fn join(args: &Join, ui: &Ui) -> Result<Box<dyn Screen>> {
    Ok(Box::new(PartyScreen::new(connect::join(GAME, args, &ui.home.seats())?)))
}

/// `undelve join --plain`.
pub fn join_plain(args: &Join, ui: &mut Ui) -> Result<()> {
    plain::run_guided(connect::join(GAME, args, &ui.home.seats())?, Speech, ui)
}

/// The screen of `undelve spectate`.
pub fn spectate(args: &Spectate) -> Result<Box<dyn Screen>> {
    Ok(Box::new(PartyScreen::new(connect::spectate(GAME, args)?)))
}

/// `undelve spectate --plain`.
pub fn spectate_plain(args: &Spectate, ui: &mut Ui) -> Result<()> {
    plain::run_guided(connect::spectate(GAME, args)?, Speech, ui)
}
