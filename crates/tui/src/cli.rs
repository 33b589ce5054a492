//! The command line.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};
use undelve_core::harmless;
use undelve_replay::command;

use crate::draw::{Colours, Theme};
use crate::error::complain;
use crate::game::NewGame;
use crate::home::Home;
use crate::play::Play;
use crate::screens::Title;
use crate::{App, Error, Result, Screen, Ui, plain, remote, resume, terminal, tutorial, watch};

/// Race four rival alchemists for fame, in a world where a potion takes time back.
///
/// Every game is saved as it is played, in a log that is also its replay. UNDELVE_HOME replaces the
/// usual data and configuration folders.
#[derive(Debug, Parser)]
#[command(name = "undelve", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    new: NewGame,
    /// Race the hero of this log, from its start
    #[arg(long, value_name = "FILE", conflicts_with_all = NewGame::WORLD)]
    ghost: Option<PathBuf>,
    #[command(flatten, next_help_heading = "Display")]
    display: Display,
}

#[derive(Debug, clap::Args)]
struct Display {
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
    Watch(watch::Args),
    /// Play on a server
    Join(remote::Join),
    /// Watch a game on a server
    Spectate(remote::Spectate),
    /// Print the keys, in the form that keys.toml takes
    Keys,
    /// Print a script that completes these commands in a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

impl NewGame {
    const WORLD: [&str; 5] = ["seed", "daily", "gear", "difficulty", "content"];
}

/// Runs the command that the process was given.
pub fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            complain(&error);
            error.code().into()
        }
    }
}

impl Cli {
    fn run(self) -> Result<()> {
        let NewGame { seed, daily, gear, difficulty, content, log } = &self.new;
        let given = [seed.is_some(), *daily, gear.is_some(), difficulty.is_some()];
        let paths = [content, log, &self.ghost].map(Option::is_some);
        if self.command.is_some() && (given.contains(&true) || paths.contains(&true)) {
            return Err(Error::new("the options of a new game cannot go with a command"));
        }
        if let Some(Command::Completions { shell }) = self.command {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Self::command(), "undelve", &mut script);
            return print(&script);
        }
        let mut ui = Ui::new(Home::find()?);
        match self.start(&mut ui) {
            Ok(Some(first)) => {
                let mut app = App::new(ui, first);
                let played = terminal::run(&mut app);
                part(app.ui());
                played
            }
            done => {
                part(&ui);
                done.map(drop)
            }
        }
    }

    /// Gives the first screen, or does all of a command that has none.
    fn start(self, ui: &mut Ui) -> Result<Option<Box<dyn Screen>>> {
        ui.content = self.new.content.clone();
        ui.settings.ascii |= self.display.ascii;
        ui.settings.animation &= !self.display.no_animation;
        ui.settings.colours = self.display.colours.or(ui.settings.colours);
        ui.theme = Theme::detect(&ui.settings);

        if matches!(self.command, Some(Command::Keys)) {
            let file = harmless(&ui.home.keys_file().to_string_lossy()).into_owned();
            let keys = format!("# Copy what you change into {file}\n{}", ui.keymap.to_toml());
            return print(keys.as_bytes()).map(|()| None);
        }
        if self.display.plain {
            return self.play_plainly(ui).map(|()| None);
        }
        let watched = match &self.command {
            Some(Command::Watch(args)) => Some(&args.file),
            _ => self.ghost.as_ref(),
        };
        terminal::require(watched.is_some_and(|log| log == "-"))?;
        self.first_screen(ui).map(Some)
    }

    fn first_screen(self, ui: &mut Ui) -> Result<Box<dyn Screen>> {
        Ok(match (self.command, self.ghost) {
            (Some(Command::Resume { file }), _) => resume::open(&or_last(file, ui)?)?,
            (Some(Command::Tutorial), _) => tutorial::open(ui)?,
            (Some(Command::Watch(args)), _) => watch::open(&args)?,
            (Some(Command::Join(args)), _) => remote::join(&args, ui)?,
            (Some(Command::Spectate(args)), _) => remote::spectate(&args)?,
            (_, Some(ghost)) => watch::race(&ghost, &self.new)?,
            _ if self.new.is_settled() => Box::new(Play::new(self.new.begin(ui)?)),
            _ => {
                self.new.check(ui)?;
                Box::new(Title::new(self.new, ui))
            }
        })
    }

    fn play_plainly(self, ui: &mut Ui) -> Result<()> {
        match (self.command, self.ghost) {
            (None, None) => plain::run(self.new.begin(ui)?, ui),
            (None, Some(ghost)) => watch::race_plain(&ghost, &self.new, ui),
            (Some(Command::Resume { file }), _) => resume::plain(&or_last(file, ui)?, ui),
            (Some(Command::Tutorial), _) => tutorial::plain(ui),
            (Some(Command::Join(args)), _) => remote::join_plain(&args, ui),
            (Some(Command::Spectate(args)), _) => remote::spectate_plain(&args, ui),
            _ => Err(Error::new(
                "replays have no plain mode; `undelve-replay trace` tells one as text",
            )),
        }
    }
}

fn or_last(file: Option<PathBuf>, ui: &Ui) -> Result<PathBuf> {
    file.or_else(|| ui.home.last_log()).ok_or_else(|| Error::new("there is no game to resume yet"))
}

fn print(bytes: &[u8]) -> Result<()> {
    Ok(command::print(bytes)?)
}

/// Errors are ignored: the terminal or the pipe may be gone.
fn part(ui: &Ui) {
    ui.warnings.iter().for_each(complain);
    ui.parting.iter().for_each(|it| _ = writeln!(io::stdout(), "{}", harmless(it)));
}
