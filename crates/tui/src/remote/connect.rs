//! Getting a place at a server, as the command line asks.

use std::path::Path;

use undelve_core::Game;
use undelve_replay::command::shell_word;
use undelve_server::{Client, Reason, Request};
use undelve_ui::session::Party;
use undelve_ui::{Error, Result};

use super::args::{Join, Spectate};
use super::seats::{SeatFile, Stored};

/// How many names are tried for a player who gave none: one for each seat of a party.
const NAMES: usize = 4;

pub fn spectate(game: &str, args: &Spectate) -> Result<Party> {
    let request = complete(Request::spectator(&args.name()), game, args);
    Ok(Party::new(Client::connect(&args.address.to_string(), request)?, None))
}

/// Joins under the chosen name. With none chosen, a name that is taken gives way to the next.
pub fn join(game: &Game, args: &Join, seats: &Path) -> Result<Party> {
    let (usual, stored) = (args.common.name(), Stored::all_in(seats));
    let tries = if args.common.name.is_some() || args.seat.is_some() { 1 } else { NAMES };
    let mut refusal = None;
    for number in 1..=tries {
        let name = if number == 1 { usual.clone() } else { format!("{usual} {number}") };
        let file = match &args.seat {
            Some(path) => SeatFile::open(path).map_err(|why| unusable(path, &why))?,
            None => SeatFile::create(seats, &name).map_err(|why| unusable(seats, &why))?,
        };
        // A seat that is being played on this machine is taken over only on purpose.
        let free = stored.iter().filter(|it| tries == 1 || !it.is_in_use());
        let mut request = complete(Request::player(&name), game.name(), &args.common);
        request = args.gear.iter().fold(request, |it, gear| it.kit(gear));
        request = request.stored_tokens(free.map(|it| it.token.clone()));
        request = file.tokens().cloned().fold(request, Request::token);
        if args.seat.is_some() {
            request = request.trust_unproven();
        }
        match Client::connect(&args.common.address.to_string(), request) {
            Ok(client) => return seat(game, args, &name, client, file, &stored),
            Err(farewell) if farewell.reason() == Reason::Refused => {
                _ = refusal.get_or_insert(farewell)
            }
            Err(farewell) if farewell.reason() == Reason::Unproven => {
                let advice =
                    "If you trust it, give your seat's file as --seat FILE. The files are in";
                return Err(Error::new(format!("{farewell}\n{advice} {}", shell_word(seats))));
            }
            Err(farewell) => return Err(farewell.into()),
        }
    }
    Err(refusal.map_or_else(|| Error::new("there is no seat to take"), Error::from))
}

fn complete(request: Request, game: &str, args: &Spectate) -> Request {
    args.code.iter().fold(request.game(game), |request, code| request.code(code))
}

/// Keeps the token of the seat that a client has been given.
fn seat(
    game: &Game,
    args: &Join,
    name: &str,
    client: Client,
    mut file: SeatFile,
    stored: &[Stored],
) -> Result<Party> {
    let token = client.token().ok_or_else(|| Error::new("the server gave no seat"))?;
    let known = stored.iter().find(|it| it.token.as_str() == token.as_str());
    let (path, set_aside) = match known.filter(|_| args.seat.is_none()) {
        Some(known) => (known.path.clone(), None),
        None => (file.path().into(), file.keep(token).map_err(|why| unusable(file.path(), &why))?),
    };
    Stored::mark_in_use(&path);
    let by = match args.seat.is_some() || !client.server_can_prove() {
        true => option("--seat", &path.to_string_lossy()),
        false => option("--name", name),
    };
    let command = format!(
        "{} join {} {by}",
        shell_word(game.command()),
        shell_word(args.common.address.to_string())
    );
    let folder = if game.host().is_some() { ", and the same --game" } else { "" };
    let code = if args.common.code.is_some() { ", and you will need the join code" } else { "" };
    let mut party = Party::new(
        client,
        Some(format!("Your seat is kept{code}. Go back with: {command}{folder}")),
    );
    if let Some(aside) = set_aside {
        let (path, aside) = (path.display(), aside.display());
        party.remark(format!("{path} held a seat of another game, which is now in {aside}."));
    }
    Ok(party)
}

/// A value that begins with a dash would be taken for an option of its own.
fn option(name: &str, value: &str) -> String {
    format!("{name}{}{}", if value.starts_with('-') { '=' } else { ' ' }, shell_word(value))
}

fn unusable(path: &Path, why: &std::io::Error) -> Error {
    Error::new(format!("{} cannot hold your seat: {why}", path.display()))
}
