//! Plays a level in the terminal, checks some moves, or solves it.

use std::error::Error;
use std::ffi::OsString;
use std::io::{self, Write};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use clap::Parser;
use sokoban::{LEVELS, Level, Solution, first_game, game, is_solved, levels, solve};
use undelve_core::show::count;
use undelve_core::{Action, Direction, GameState, Setup, harmless, try_step};
use undelve_replay::command::{Status, print};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Push every crate onto a goal.
///
/// `sokoban resume` goes on with the last game, and `sokoban watch LOG` replays one.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// A file of levels, as XSB [default: the game's own]
    file: Option<PathBuf>,
    /// Which of them
    #[arg(long, value_name = "N", default_value = "1")]
    level: NonZeroUsize,
    /// Play these moves, as l u r d in either case. Exit 0 if they solve it, 1 if not, and 2 if one
    /// is refused
    #[arg(long, value_name = "TEXT", group = "task")]
    moves: Option<String>,
    /// Print a solution with the fewest moves. Exit 1 if there is none
    #[arg(long, group = "task")]
    solve: bool,
    /// Play line by line, for screen readers and pipes
    #[arg(long, conflicts_with = "task")]
    plain: bool,
    /// Record the game to this file, which must be new
    #[arg(long, value_name = "FILE", conflicts_with = "task")]
    log: Option<PathBuf>,
}

fn main() -> ExitCode {
    if env::args_os().nth(1).is_some_and(|it| it == "resume" || it == "watch" || it == "keys") {
        return undelve_tui::main(first_game());
    }
    Options::parse().run().unwrap_or_else(|error| {
        _ = writeln!(io::stderr(), "sokoban: {}", harmless(&error.to_string()));
        Status::Failure.into()
    })
}

impl Options {
    fn run(self) -> Result<ExitCode> {
        let name = self.file.as_deref().unwrap_or(Path::new("the game's levels")).display();
        let level = self.read().map_err(|why| format!("{name}: {why}"))?;
        let (said, status) = match (&self.moves, self.solve) {
            (Some(moves), _) => play(&level, moves)?,
            (_, true) => match solve(&level)? {
                Solution::Moves(moves) => (moves, Status::Success),
                Solution::Impossible => ("There is no solution.".into(), Status::Negative),
                Solution::TooLarge => {
                    return Err("this level has too many positions to search".into());
                }
            },
            _ => return Ok(undelve_tui::main_with_args(game(&level), &self.terminal_args())),
        };
        print(format!("{said}\n").as_bytes())?;
        Ok(status.into())
    }

    fn read(&self) -> Result<Level> {
        let bytes = self.file.as_ref().map_or(Ok(LEVELS.into()), fs::read)?;
        // An author's name may be in any encoding, and only the boards matter.
        let all = levels(&encoding_rs::UTF_8.decode(&bytes).0)?;
        let level = all
            .get(self.level.get() - 1)
            .ok_or_else(|| format!("it has only {}", count(all.len(), "level")))?;
        level.check().map_err(|why| format!("level {}: {why}", self.level))?;
        Ok(level.clone())
    }

    /// A seed starts the game at once, though no level depends on it.
    fn terminal_args(&self) -> Vec<OsString> {
        let mut args = vec!["sokoban".into(), "--seed".into(), self.level.to_string().into()];
        args.extend(self.plain.then(|| "--plain".into()));
        args.extend(self.log.iter().flat_map(|log| ["--log".into(), log.into()]));
        args
    }
}

fn play(level: &Level, moves: &str) -> Result<(String, Status)> {
    let mut state = GameState::new(&game(level).ruleset()?, Setup::seed(0))?;
    for (number, letter) in (1..).zip(moves.chars().filter(|it| !it.is_whitespace())) {
        let way = match letter.to_ascii_lowercase() {
            'l' => Direction::West,
            'u' => Direction::North,
            'r' => Direction::East,
            'd' => Direction::South,
            _ => return Err(format!("move {number}, {letter:?}, is none of l, u, r and d").into()),
        };
        let next = try_step(&state, Action::Move(way));
        state = next.map_err(|why| format!("move {number}, {letter:?}, is refused: {why}"))?;
    }
    let moves = count(state.turn(), "move");
    Ok(match is_solved(state.world()) {
        true => (format!("Solved in {moves}."), Status::Success),
        false => (format!("Not solved after {moves}."), Status::Negative),
    })
}
