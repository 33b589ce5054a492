//! Playing and spectating on a server.

use crate::{Error, Result, Screen, Ui};

/// The arguments of `undelve join`.
#[derive(Debug, clap::Args)]
pub struct Join {
    /// The server, as it printed it
    pub address: String,
}

/// The arguments of `undelve spectate`.
#[derive(Debug, clap::Args)]
pub struct Spectate {
    /// The server, as it printed it
    pub address: String,
}

/// The screen of `undelve join`.
pub fn join(_args: &Join, _ui: &mut Ui) -> Result<Box<dyn Screen>> {
    Err(Error::new("this build cannot join a server"))
}

/// `undelve join --plain`.
pub fn join_plain(args: &Join, ui: &mut Ui) -> Result<()> {
    join(args, ui).map(drop)
}

/// The screen of `undelve spectate`.
pub fn spectate(_args: &Spectate, _ui: &mut Ui) -> Result<Box<dyn Screen>> {
    Err(Error::new("this build cannot spectate"))
}

/// `undelve spectate --plain`.
pub fn spectate_plain(args: &Spectate, ui: &mut Ui) -> Result<()> {
    spectate(args, ui).map(drop)
}
