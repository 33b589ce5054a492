//! `undelve-server`: runs one game for whoever joins, and has no player of its own.

use std::error::Error;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use tracing::Level;
use undelve_core::standard::Difficulty;
use undelve_core::{Setup, harmless};
use undelve_replay::command::{self, Status};
use undelve_replay::{Recorder, load_content};
use undelve_server::{Server, ServerError, Settings, Stopper, new_game};

const CODE_VARIABLE: &str = "UNDELVE_JOIN_CODE";

/// Hosts a game of Undelve for up to four players and their spectators.
///
/// It prints the address that it listens on, which is what `undelve join` and `undelve spectate`
/// take. The wire is not encrypted: over a network that you do not trust, use an SSH tunnel.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// The game's log. If it exists the game goes on from it, with its own seed and content.
    #[arg(long, value_name = "FILE", required_unless_present = "completions")]
    log: Option<PathBuf>,
    /// HOST:PORT; port 0 takes any that is free. Anything but loopback needs a join code.
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7460")]
    listen: String,
    /// The world of a new game [default: a random one].
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// easy, normal or hard, for a new game [default: normal].
    #[arg(long)]
    difficulty: Option<Difficulty>,
    /// A folder of changes to the content, for a new game.
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// What every client has to give; 8 characters or more. UNDELVE_JOIN_CODE sets it too, and
    /// keeps it out of the list of processes.
    #[arg(long)]
    code: Option<String>,
    /// Pass a hero in danger who keeps others waiting this long, and take silence on a vote for yes.
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    turn_timer: Option<Duration>,
    /// Let spectators see the whole map.
    #[arg(long)]
    whole_map: bool,
    /// Admit web pages from this origin, such as https://example.org. May be repeated.
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Also report spectators, refused connections, and each wait for the disk.
    #[arg(long, short)]
    verbose: bool,
    /// Print a script that completes these options in a shell, and do nothing else.
    #[arg(long, value_name = "SHELL", exclusive = true)]
    completions: Option<Shell>,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    let fits = |it: &Duration| !it.is_zero() && it.as_secs() <= 1_000_000;
    duration.filter(fits).ok_or("write a number of seconds above 0 and up to a million")
}

fn main() -> ExitCode {
    let options = Options::parse();
    let level = if options.verbose { Level::DEBUG } else { Level::INFO };
    let reporter = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(level);
    reporter.with_target(false).log_internal_errors(false).init();
    let done = match &options.log {
        Some(log) => host(log, &options),
        None => options.completions.into_iter().try_for_each(print_completions),
    };
    let Err(error) = done else { return ExitCode::SUCCESS };
    let advice = match error.downcast_ref() {
        Some(ServerError::NeedsCode(_)) => format!("\nSet one with --code or {CODE_VARIABLE}."),
        Some(ServerError::Log(_)) => {
            "\nNothing that was acknowledged is lost. Make room, and start again with the same --log."
                .into()
        }
        _ => String::new(),
    };
    _ = writeln!(io::stderr(), "undelve-server: {error}{advice}");
    Status::of(&*error).into()
}

fn print_completions(shell: Shell) -> Result<(), Box<dyn Error>> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Options::command(), "undelve-server", &mut script);
    Ok(command::print(&script)?)
}

fn host(log: &Path, options: &Options) -> Result<(), Box<dyn Error>> {
    // The address comes first, so that a bad one leaves no log behind.
    let server = Server::bind(&options.listen, settings(options))?;
    let ruleset = load_content(options.content.as_deref(), options.difficulty.unwrap_or_default())?;
    if !log.exists() {
        let seed = options.seed.map_or_else(getrandom::u64, Ok).map_err(|why| why.to_string())?;
        let log = Recorder::create(log, &new_game(&ruleset, Setup::seed(seed))?)?;
        open(&server)?;
        return Ok(server.run(log)?);
    }
    let resumed = Recorder::resume(log, &ruleset)?;
    let (game, path) = (resumed.recorder.state(), resumed.recorder.path());
    let file = harmless(&path.to_string_lossy()).into_owned();
    if let Some(warning) = resumed.log.warning() {
        tracing::warn!("{warning}");
    }
    // To go on in the copy would break the promise that the same --log restarts the same game.
    if path != log {
        let why = "a typed or re-encoded log cannot be added to, so it was sealed in a copy";
        return Err(format!("{why}; start again with --log {file}").into());
    }
    let other_seed = options.seed.is_some_and(|seed| seed != game.world().seed());
    let chose_content = options.content.is_some() || options.difficulty.is_some();
    if other_seed || (chose_content && *game.ruleset() != ruleset) {
        tracing::warn!("{file} has another seed or content than you asked for, and keeps its own");
    }
    tracing::info!("going on from turn {} of {file}", game.turn());
    open(&server)?;
    Ok(server.resume(resumed)?)
}

fn settings(options: &Options) -> Settings {
    let mut settings = Settings::default().whole_map(options.whole_map);
    let from_environment = || std::env::var(CODE_VARIABLE).ok().filter(|code| !code.is_empty());
    if let Some(code) = options.code.clone().or_else(from_environment) {
        settings = settings.code(&code);
    }
    if let Some(limit) = options.turn_timer {
        settings = settings.turn_timer(limit);
    }
    options.allow_origin.iter().fold(settings, |settings, origin| settings.allow_origin(origin))
}

/// Says where the server is, once it can also be stopped cleanly.
fn open(server: &Server) -> io::Result<()> {
    stop_on_signal(server.stopper())?;
    if !server.address().ip().to_canonical().is_loopback() {
        tracing::warn!("the wire is not encrypted, so the network can read the code and the game");
    }
    // A game is worth hosting even if no one reads this.
    _ = writeln!(io::stdout(), "{}", server.address());
    Ok(())
}

fn stop_on_signal(stopper: Stopper) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_io().build()?;
    let signalled = runtime.block_on(async { signals() })?;
    let waiting = move || {
        runtime.block_on(signalled);
        stopper.stop();
    };
    std::thread::Builder::new().spawn(waiting).map(drop)
}

#[cfg(unix)]
fn signals() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let (mut interrupt, mut end) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = end.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn signals() -> io::Result<impl Future<Output = ()>> {
    Ok(async { _ = tokio::signal::ctrl_c().await })
}
