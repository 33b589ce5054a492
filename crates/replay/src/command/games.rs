//! Which game a command is for: its own, one in a folder of TOML, or that of a log.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, Command, ValueHint, value_parser};
use undelve_core::Game;

use crate::content::{ContentDirError, load_game};
use crate::files::read_text;
use crate::log::{GAME_NOTE, Log};

const GAME: &str = "game-folder";
/// More lines than come before a log's note of its game.
const HEAD: usize = 16;

/// The process's arguments, and the game that they are for.
#[derive(Debug)]
#[non_exhaustive]
pub struct Invocation {
    /// The command's own game, or the one that `--game` names.
    pub game: Game,
    /// The command, as it is for that game.
    pub usage: Command,
    /// Its arguments.
    pub matches: ArgMatches,
}

impl Invocation {
    /// Reads the arguments of the command that `usage` describes, and exits if they are wrong or ask
    /// for help. If the game [plays others](Game::with_toml_games), the command also takes `--game`.
    ///
    /// # Errors
    /// If that folder gives no game.
    pub fn read(own: Game, usage: fn(&Game) -> Command) -> Result<Self, ContentDirError> {
        Self::read_from(own, usage, &std::env::args_os().collect::<Vec<_>>())
    }

    /// [`read`](Self::read), of other arguments than the process's. The first is the command's name.
    ///
    /// # Errors
    /// As that fails.
    pub fn read_from(
        own: Game,
        usage: fn(&Game) -> Command,
        args: &[OsString],
    ) -> Result<Self, ContentDirError> {
        let folder = Arg::new(GAME).long("game").value_name("DIR").global(true);
        let folder = folder.value_parser(value_parser!(PathBuf)).value_hint(ValueHint::DirPath);
        let folder =
            own.toml_games().map(|_| folder.help("Another game, which is a folder of TOML files"));
        // The other arguments depend on the game, so this one is read first.
        let lenient = usage(&own).args(&folder).ignore_errors(true).try_get_matches_from(args).ok();
        let chosen = lenient.and_then(|it| it.try_get_one::<PathBuf>(GAME).ok()?.cloned());
        let game = chosen.map(|folder| load_game(&own, &folder)).transpose()?.unwrap_or(own);
        let usage = usage(&game).args(&folder);
        Ok(Self { matches: usage.clone().get_matches_from(args), game, usage })
    }
}

/// The game that a log is of, if that is only TOML and so can be rebuilt from it; or else this one.
/// Whatever is wrong with the log is left for its reader to tell.
pub fn game_of_log(game: Game, log: &Path) -> Game {
    let text =
        (game.toml_games().is_some() && log.is_file()).then(|| read_text(log).ok()).flatten();
    let head: String = text.iter().flat_map(|it| it.split_inclusive('\n').take(HEAD)).collect();
    let own = serde_json::Value::from(game.name()).to_string();
    let is_others = |line: &str| line.contains(GAME_NOTE) && !line.ends_with(&own);
    let log = head.lines().any(is_others).then(|| Log::parse(log, head.as_bytes(), &game).ok());
    log.flatten().map(|it| game.of_rules(it.start().ruleset())).unwrap_or(game)
}
