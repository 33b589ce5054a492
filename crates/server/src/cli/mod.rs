//! The server command: it runs one game for whoever joins, and has no player of its own.

mod options;
mod signals;

use std::error::Error;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use clap::FromArgMatches;
use tracing::Level;
use undelve_core::{Game, GameState, Ruleset, Setup, harmless};
use undelve_replay::Recorder;
use undelve_replay::command::{self, Invocation, Status, game_of_log};

use options::{CODE_VARIABLE, Options};

use crate::protocol::Security;
use crate::server::{Server, ServerError, new_game};

type Result<T = (), E = Box<dyn Error>> = std::result::Result<T, E>;

/// The whole server command for a game, under the name `GAME-server`. It reads the process's
/// arguments, reports on standard error, and returns when it is stopped or cannot go on.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     undelve_server::main(undelve_core::standard::game())
/// }
/// ```
pub fn main(game: Game) -> ExitCode {
    let name = format!("{}-server", game.name());
    let Err(error) = run(game) else {
        return ExitCode::SUCCESS;
    };
    let advice = match error.downcast_ref() {
        Some(ServerError::NeedsCode(_)) => format!("\nSet one with --code or {CODE_VARIABLE}."),
        Some(ServerError::Log(_)) => {
            "\nNothing that was acknowledged is lost. Make room, and start again with the same --log."
                .into()
        }
        _ => String::new(),
    };
    let status = Status::of(&*error);
    if status != Status::Closed {
        _ = writeln!(io::stderr(), "{name}: {error}{advice}");
    }
    status.into()
}

fn run(game: Game) -> Result {
    let Invocation { game, usage, matches, .. } = Invocation::read(game, Options::command_for)?;
    let options = &Options::from_arg_matches(&matches)?;
    if let Some(shell) = options.completions {
        return Ok(command::try_print(&command::completions(shell, usage))?);
    }
    let level = if options.verbose { Level::DEBUG } else { Level::INFO };
    let reporter = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(level);
    // A program that has set up its own reports keeps them.
    _ = reporter.with_target(false).log_internal_errors(false).try_init();
    options.log.iter().try_for_each(|log| host(&game_of_log(game.clone(), log), log, options))
}

fn host(game: &Game, log: &Path, options: &Options) -> Result {
    let rules = options.content.load(game)?;
    rules.warnings.iter().for_each(|warning| tracing::warn!("{warning}"));
    // The address comes before the log, so that a bad one leaves no log behind.
    let server = Server::bind(&options.network.listen, options.settings(game, log)?)?;
    if !log.exists() {
        let seed = options.seed.map_or_else(getrandom::u64, Ok)?;
        let log = Recorder::create(log, &new_game(&rules.ruleset, Setup::seed(seed))?)?;
        announce(&server)?;
        return Ok(server.run(log)?);
    }
    let resumed = Recorder::resume(log, &rules.ruleset)?;
    let (state, path) = (resumed.recorder.state(), resumed.recorder.path());
    let file = harmless(&path.to_string_lossy()).into_owned();
    if let Some(warning) = resumed.log.warning() {
        tracing::warn!("{warning}");
    }
    check_same_game(state, &file, &rules.ruleset, options)?;
    tracing::info!("going on from turn {} of {file}", state.turn());
    announce(&server)?;
    Ok(server.resume(resumed)?)
}

/// The options of a new game may be repeated for a restart, but they cannot change the game.
fn check_same_game(state: &GameState, file: &str, asked: &Ruleset, options: &Options) -> Result {
    let advice = "to start a new game, give another --log";
    if let Some(seed) = options.seed.filter(|seed| *seed != state.world().seed()) {
        let why = format!("{file} holds a game that was not made from --seed {seed}");
        return Err(format!("{why}; to go on with it leave that out, and {advice}").into());
    }
    // This is no error, since the same options give other content after an upgrade or an edit.
    if options.content.is_given() && state.ruleset() != asked {
        let why = "keeps the content that it began with, and not that of --content or --difficulty";
        tracing::warn!("{file} {why}; {advice}");
    }
    Ok(())
}

/// Says where the server is, once it can also be stopped cleanly.
fn announce(server: &Server) -> Result {
    signals::stop_on_signal(server.stopper())?;
    let [first, others @ ..] = server.invitations() else { return Ok(()) };
    if first.security == Security::Plain {
        tracing::warn!("the wire is not encrypted, so the network can read the code and the game");
    }
    // A game is worth hosting even if no one reads the output.
    if command::try_print(format!("{first}\n").as_bytes()).is_err() {
        tracing::warn!("the output cannot be written; the server is at {first}");
    }
    others.iter().for_each(|other| tracing::info!("the server is also at {other}"));
    server.link().iter().for_each(|link| tracing::info!("a browser joins at {link}"));
    Ok(())
}
