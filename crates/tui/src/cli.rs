//! The command line.

use std::ffi::OsString;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::rc::Rc;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use undelve_core::{Game, harmless};
use undelve_display::Colours;
use undelve_replay::command::{
    ContentOptions, Invocation, Status, completions, game_of_log, print, shell_word, try_print,
};
use undelve_ui::screens::{self, Title, Watching};
use undelve_ui::session::{NewGame, Start};
use undelve_ui::{App, Error, Next, Parting, Result, Screen, Ui};

use crate::folders::Folders;
#[cfg(feature = "multiplayer")]
use crate::remote;
use crate::{plain, terminal};

const SAVING: &str = "Every game is saved as it is played, in a log that is also its replay. \
                      UNDELVE_HOME replaces the usual data and configuration folders.";

#[derive(Debug, Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    new: NewOptions,
    #[command(flatten, next_help_heading = "Display")]
    display: DisplayOptions,
}

#[derive(Debug, clap::Args)]
struct NewOptions {
    /// Start at once in this world; friends with the same seed get the same game
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Start at once in today's world, which is the same for everyone
    #[arg(long, conflicts_with_all = ["seed", "difficulty", "content"])]
    daily: bool,
    /// The starting gear, as the title screen lists it
    #[arg(long, value_name = "NAME")]
    gear: Option<String>,
    #[command(flatten)]
    rules: ContentOptions,
    /// Record to this file, which must be new
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Race the hero of this log, from its start
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["seed", "daily", "gear", "difficulty", "content"])]
    ghost: Option<PathBuf>,
}

#[derive(Debug, clap::Args)]
struct DisplayOptions {
    /// Play line by line, for screen readers and pipes
    #[arg(long, global = true)]
    plain: bool,
    /// Draw with ASCII alone
    #[arg(long, global = true)]
    ascii: bool,
    /// Keep everything still between keys
    #[arg(long, global = true)]
    no_animation: bool,
    /// The terminal's colours, if COLORTERM, TERM and NO_COLOR mislead
    #[arg(long, alias = "colors", global = true, value_name = "DEPTH")]
    #[arg(value_parser = PossibleValuesParser::new(Colours::NAMES).try_map(|it| it.parse::<Colours>()))]
    colours: Option<Colours>,
}

#[derive(Debug, Subcommand)]
enum Command {
    /// Go on with the last game, or with the game in a log
    Resume {
        /// The log
        file: Option<PathBuf>,
    },
    /// Learn the game by playing a short level
    Tutorial,
    /// Watch a log, and take over at any moment
    Watch {
        /// The log
        file: PathBuf,
        /// Begin paused, after this many actions
        #[arg(long, value_name = "N")]
        at: Option<usize>,
        /// See through other eyes: "hero 2", a creature's name, or "all"
        #[arg(long = "as", value_name = "WHO")]
        who: Option<String>,
    },
    /// Play on a server
    #[cfg(feature = "multiplayer")]
    Join(remote::Join),
    /// Watch a game on a server
    #[cfg(feature = "multiplayer")]
    Spectate(remote::Spectate),
    /// Print the keys, in the form that keys.toml takes
    Keys,
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// Runs the whole terminal command of a game: its title, play, the plain mode, replays, ghosts and
/// co-op.
pub fn main(game: Game) -> ExitCode {
    main_with_args(game, &std::env::args_os().collect::<Vec<_>>())
}

/// [`main`], for a game that has a command line of its own, and makes these arguments of it. The first
/// is the command's name.
pub fn main_with_args(game: Game, args: &[OsString]) -> ExitCode {
    let name = game.name().to_owned();
    let Err(error) = run(game, args) else { return ExitCode::SUCCESS };
    if error.status() != Status::Closed {
        complain(&name, &error);
    }
    error.status().into()
}

fn run(game: Game, args: &[OsString]) -> Result<()> {
    let Invocation { game, usage, matches, .. } = Invocation::read_from(game, command, args)?;
    let cli = Cli::from_arg_matches(&matches)?;
    if cli.command.is_some() && cli.new.is_given() {
        return Err(Error::new("the options of a new game cannot go with a command"));
    }
    match (&cli.command, &cli.new.ghost) {
        (Some(Command::Completions { shell }), _) => Ok(try_print(&completions(*shell, usage))?),
        (Some(Command::Resume { file: Some(log) } | Command::Watch { file: log, .. }), _)
        | (_, Some(log)) => {
            let game = game_of_log(game, log);
            cli.run(game)
        }
        _ => cli.run(game),
    }
}

fn command(game: &Game) -> clap::Command {
    let about = format!("{}\n\n{SAVING}", game.about());
    let command = Cli::command().name(game.command().to_owned()).about(game.about().to_owned());
    let command = command.long_about(about.trim().to_owned());
    let command = command.mut_subcommand("tutorial", |it| it.hide(game.tutorial().is_none()));
    ContentOptions::describe(command, game)
}

impl NewOptions {
    fn is_given(&self) -> bool {
        let Self { seed, daily, gear, rules, log, ghost } = self;
        seed.is_some()
            || *daily
            || gear.is_some()
            || rules.is_given()
            || log.is_some()
            || ghost.is_some()
    }

    fn game(self) -> NewGame {
        let Self {
            seed, daily, gear, rules: ContentOptions { content, difficulty, .. }, log, ..
        } = self;
        NewGame { seed, daily, gear, difficulty, content, log }
    }
}

impl Cli {
    fn run(self, game: Game) -> Result<()> {
        let folders = Rc::new(Folders::find(&game)?);
        let mut ui = Ui::new(game, folders.clone());
        ui.content = self.new.rules.content.clone();
        ui.device = terminal::detect();
        ui.settings.ascii |= self.display.ascii;
        ui.settings.animation &= !self.display.no_animation;
        ui.settings.colours = self.display.colours.or(ui.settings.colours);
        match self.start(&mut ui, &folders) {
            Ok(Some(first)) => {
                let mut app = App::new(ui, first);
                let played = terminal::run(&mut app);
                part(app.ui(), &folders);
                played
            }
            done => {
                part(&ui, &folders);
                done.map(drop)
            }
        }
    }

    /// Gives the first screen, or does all of a command that has none.
    fn start(self, ui: &mut Ui, folders: &Folders) -> Result<Option<Box<dyn Screen>>> {
        if matches!(self.command, Some(Command::Keys)) {
            let file = harmless(&ui.home.keys_file().to_string_lossy()).into_owned();
            let keys = format!("# Copy what you change into {file}\n{}", ui.keymap.to_toml());
            return Ok(try_print(keys.as_bytes()).map(|()| None)?);
        }
        let is_plain = self.display.plain || terminal::is_dumb();
        let watched = match &self.command {
            Some(Command::Watch { file, .. }) => Some(file),
            _ => self.new.ghost.as_ref(),
        };
        if !is_plain {
            terminal::require(watched.is_some_and(|log| log == "-"))?;
        }
        let start = match (self.command, self.new.ghost.clone(), self.new.game()) {
            (Some(Command::Resume { file }), ..) => {
                let log = file.or_else(|| ui.home.last_log());
                Start::Resume(log.ok_or_else(|| Error::new("there is no game to resume yet"))?)
            }
            (Some(Command::Tutorial), ..) => Start::Tutorial,
            (Some(Command::Watch { .. }), ..) if is_plain => {
                let advice = "the replay command's `trace` tells one as text";
                return Err(Error::new(format!("replays have no plain mode; {advice}")));
            }
            (Some(Command::Watch { file, at, who }), ..) => {
                let watching =
                    Watching { log: file, at: at.unwrap_or(0), paused: at.is_some(), who };
                // Read at once, so that a bad log is refused before the screen is taken over.
                let log = ui.home.platform().read_log(&watching.log, &ui.game)?;
                return screens::watch_read(log, &watching).map(Some);
            }
            #[cfg(feature = "multiplayer")]
            (Some(Command::Join(args)), ..) => {
                let seats = ui.home.platform().data().join("seats");
                return with_party(remote::join(&ui.game, &args, &seats)?, is_plain, ui);
            }
            #[cfg(feature = "multiplayer")]
            (Some(Command::Spectate(args)), ..) => {
                return with_party(remote::spectate(ui.game.name(), &args)?, is_plain, ui);
            }
            (_, Some(ghost), new) => Start::Race(ghost, new),
            (.., new) if new.is_settled() || is_plain => Start::New(new),
            (.., new) => {
                // What would stop the game from beginning is said before any question is asked.
                new.rules(ui)?;
                new.log
                    .iter()
                    .find(|it| it.exists())
                    .map_or(Ok(()), |it| Err(folders.taken(it)))?;
                return Ok(Some(Box::new(Title::new(new, ui))));
            }
        };
        if !is_plain {
            return screens::start(start, ui).map(Some);
        }
        plain::run(start.open(ui)?.finish(ui)?, ui, warn).map(|()| None)
    }
}

#[cfg(feature = "multiplayer")]
fn with_party(
    party: undelve_ui::session::Party,
    is_plain: bool,
    ui: &mut Ui,
) -> Result<Option<Box<dyn Screen>>> {
    if is_plain {
        return plain::run(party, ui, warn).map(|()| None);
    }
    Ok(Some(Box::new(screens::PartyScreen::new(party, ui))))
}

/// Writes to standard error, if the terminal or the pipe is still there.
fn complain(name: &str, trouble: impl Display) {
    _ = writeln!(io::stderr(), "{}: {}", harmless(name), Error::new(trouble));
}

fn warn(ui: &mut Ui) {
    ui.warnings.drain(..).for_each(|it| complain(ui.game.command(), it));
}

/// Says what is left to say, once the terminal is restored.
fn part(ui: &Ui, folders: &Folders) {
    ui.warnings.iter().for_each(|it| complain(ui.game.command(), it));
    let command = shell_word(ui.game.command());
    let lines = ui.parting.iter().flat_map(|parting| match parting {
        Parting::Words(words) => vec![words.clone()],
        Parting::Log(log, next) => {
            let is_last = ui.home.last_log() == Some(ui.home.platform().absolute(log));
            let advice = match next {
                Next::Resume if is_last && ui.game.host().is_none() => {
                    format!("Go on with: {command} resume")
                }
                Next::Resume => format!("Go on with: {}", folders.command("resume", log)),
                Next::Watch => format!("Watch it with: {}", folders.command("watch", log)),
                Next::Play => format!("Start a real game with: {command}"),
            };
            vec![format!("The log is {}", log.display()), advice]
        }
    });
    // The terminal may be gone, and the game is saved all the same.
    _ = print(lines.map(|it| format!("{}\n", harmless(&it))).collect::<String>().as_bytes());
}
