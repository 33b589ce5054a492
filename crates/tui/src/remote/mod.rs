//! Playing and spectating on a server.

mod connection;
mod screen;
mod seat;
mod speech;

use std::path::PathBuf;

use undelve_server::{Client, Request};

use crate::{Result, Screen, Ui, plain};
use connection::Connection;
use screen::Party;
use speech::Speech;

/// The port of a server that was given none.
const PORT: u16 = 7460;

/// The arguments of `undelve join`.
#[derive(Debug, clap::Args)]
pub struct Join {
    #[command(flatten)]
    guest: Spectate,
    /// The starting gear of a new hero, as the title screen lists it
    #[arg(long, value_name = "NAME")]
    gear: Option<String>,
    /// Keep the token that gives your seat back in this file, for a server whose address may change
    #[arg(long, value_name = "FILE")]
    seat: Option<PathBuf>,
}

/// The arguments of `undelve spectate`.
#[derive(clap::Args)]
pub struct Spectate {
    /// The server, as it printed it
    address: String,
    /// What the others see you as [default: your login name]
    #[arg(long)]
    name: Option<String>,
    /// The server's join code
    #[arg(long, env = "UNDELVE_JOIN_CODE", hide_env_values = true)]
    code: Option<String>,
}

/// Leaves out the join code.
impl std::fmt::Debug for Spectate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Spectate").field("address", &self.address).finish_non_exhaustive()
    }
}

impl Spectate {
    /// With a port.
    fn address(&self) -> String {
        let address = self.address.trim();
        let has_port = address.contains(':') && !address.ends_with(']');
        if has_port { address.into() } else { format!("{address}:{PORT}") }
    }

    fn name(&self) -> String {
        let login = || ["USER", "USERNAME"].into_iter().find_map(|it| std::env::var(it).ok());
        let usual = || login().filter(|it| !it.is_empty()).unwrap_or_else(|| "Alchemist".into());
        self.name.clone().unwrap_or_else(usual)
    }

    fn with_code(&self, request: Request) -> Request {
        self.code.iter().fold(request, |request, code| request.code(code))
    }

    fn connect(&self) -> Result<Connection> {
        let request = self.with_code(Request::spectator(&self.name()));
        Ok(Connection::new(Client::connect(&self.address(), request)?, None))
    }
}

/// The screen of `undelve join`.
pub fn join(args: &Join, ui: &Ui) -> Result<Box<dyn Screen>> {
    Ok(Box::new(Party::new(seat::take(args, ui)?)))
}

/// `undelve join --plain`.
pub fn join_plain(args: &Join, ui: &mut Ui) -> Result<()> {
    plain::run_guided(seat::take(args, ui)?, Speech, ui)
}

/// The screen of `undelve spectate`.
pub fn spectate(args: &Spectate) -> Result<Box<dyn Screen>> {
    Ok(Box::new(Party::new(args.connect()?)))
}

/// `undelve spectate --plain`.
pub fn spectate_plain(args: &Spectate, ui: &mut Ui) -> Result<()> {
    plain::run_guided(args.connect()?, Speech, ui)
}
