//! The options that choose a new game's content, and completions.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;
use undelve_core::Game;
use undelve_core::game::{Difficulty, NoSuchDifficulty};

use crate::content::{ContentDirError, LoadedRules, load_rules};

/// `--content` and `--difficulty`, to flatten into a command.
#[derive(Clone, Debug, Default, clap::Args)]
#[non_exhaustive]
pub struct ContentOptions {
    /// A folder of TOML files that change a new game's content
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    pub content: Option<PathBuf>,
    /// How hard a new game is
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
}

/// Why [`ContentOptions`] gave no game.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum OptionError {
    /// The game has no such difficulty.
    #[error(transparent)]
    Difficulty(#[from] NoSuchDifficulty),
    /// The content cannot be read, or has mistakes.
    #[error(transparent)]
    Content(#[from] ContentDirError),
}

impl ContentOptions {
    /// Lists a game's difficulties wherever a command or its subcommands take `--difficulty`, or hides
    /// that option if it has none.
    pub fn describe(command: Command, game: &Game) -> Command {
        let names: Vec<_> = game.difficulties().iter().map(|it| it.name.clone()).collect();
        let describe = |arg: Arg| match arg.get_long() {
            Some("difficulty") if names.is_empty() => arg.hide(true),
            Some("difficulty") => {
                arg.value_parser(PossibleValuesParser::new(&names)).ignore_case(true)
            }
            _ => arg,
        };
        command.mut_args(describe).mut_subcommands(|it| Self::describe(it, game))
    }

    /// Whether either option was given.
    pub fn is_given(&self) -> bool {
        self.content.is_some() || self.difficulty.is_some()
    }

    /// The difficulty that was asked for, or else the game's usual one.
    ///
    /// # Errors
    ///
    /// If the game has none of that name.
    pub fn difficulty<'a>(
        &self,
        game: &'a Game,
    ) -> Result<Option<&'a Difficulty>, NoSuchDifficulty> {
        let chosen = self.difficulty.as_deref().map(|name| game.difficulty(name)).transpose()?;
        Ok(chosen.or(game.usual_difficulty()))
    }

    /// The rules that they ask for.
    ///
    /// # Errors
    ///
    /// If the game has no such difficulty, or as [`load_rules`] fails.
    pub fn load(&self, game: &Game) -> Result<LoadedRules, OptionError> {
        Ok(load_rules(game, self.content.as_deref(), self.difficulty(game)?)?)
    }
}

/// The script that completes a command in a shell.
pub fn completions(shell: Shell, mut command: Command) -> Vec<u8> {
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, &name, &mut script);
    if shell != Shell::Bash || !name.contains('-') {
        return script;
    }
    // `clap_complete` spells a hyphenated name in two ways, and then completes nothing after a
    // subcommand.
    let [wrong, right] = ["__subcmd__", "__"].map(|joint| name.replace('-', joint));
    String::from_utf8_lossy(&script).replace(&wrong, &right).into()
}
