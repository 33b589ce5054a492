//! The replay command. Each subcommand is a file that parses its arguments, calls the library and
//! prints.

mod condition;
mod console;
mod options;
mod output;

mod completions;
mod content;
mod diff;
mod export;
mod find;
mod fork;
mod hindsight;
mod seal;
mod show;
mod shrink;
mod sim;
mod trace;
mod verify;
mod world;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser};
use undelve_core::Game;

use console::Console;

use crate::command::{ContentOptions, Invocation};

const CONVENTIONS: &str = "A FILE of - is standard input. Moment N is the state after N actions. \
    A..B includes both ends. Exit 0 is success, 1 a log that diverges or a search with no result, and 2 \
    bad usage or an unreadable file.";

#[derive(Parser)]
#[command(version)]
struct Cli {
    /// Print JSON to standard output, and everything else to standard error
    #[arg(long, global = true)]
    json: bool,
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Verify(verify::Verify),
    Show(show::Show),
    Fork(fork::Fork),
    Trace(trace::Trace),
    Diff(diff::Diff),
    Find(find::Find),
    Shrink(shrink::Shrink),
    Hindsight(hindsight::Hindsight),
    Export(export::Export),
    Seal(seal::Seal),
    Sim(sim::Sim),
    World(world::World),
    #[command(subcommand)]
    Content(content::Content),
    Completions(completions::Completions),
}

/// The whole replay command for a game, as `NAME-replay`: it reads the process's arguments, does what
/// they ask, and gives the exit code.
///
/// ```no_run
/// # fn game() -> undelve_core::Game { unimplemented!() }
/// fn main() -> std::process::ExitCode {
///     undelve_replay::main(game())
/// }
/// ```
pub fn main(game: Game) -> ExitCode {
    let Invocation { ref game, mut usage, matches } = match Invocation::read(game, usage) {
        Ok(invocation) => invocation,
        Err(error) => return Console::new(false).fail(&error.into()).into(),
    };
    let parsed = Cli::from_arg_matches(&matches);
    let Cli { json, command } = parsed.unwrap_or_else(|error| error.format(&mut usage).exit());
    let console = &Console::new(json);
    let result = match command {
        Command::Verify(it) => it.run(game, console),
        Command::Show(it) => it.run(game, console),
        Command::Fork(it) => it.run(game, console),
        Command::Trace(it) => it.run(game, console),
        Command::Diff(it) => it.run(game, console),
        Command::Find(it) => it.run(game, console),
        Command::Shrink(it) => it.run(game, console),
        Command::Hindsight(it) => it.run(game, console),
        Command::Export(it) => it.run(game, console),
        Command::Seal(it) => it.run(game, console),
        Command::Sim(it) => it.run(game, console),
        Command::World(it) => it.run(game, console),
        Command::Content(it) => it.run(game, console),
        Command::Completions(it) => it.run(usage, console),
    };
    result.unwrap_or_else(|error| console.fail(&error)).into()
}

/// The arguments, with the game's own name, difficulties, bots and score.
fn usage(game: &Game) -> clap::Command {
    let name = game.display_name();
    let about = format!("Replay, search and share {name}'s logs, and play games without a screen");
    let command = Cli::command()
        .name(format!("{}-replay", game.command()))
        .long_about(format!("{about}.\n\n{CONVENTIONS}"))
        .about(about)
        .mut_subcommands(|it| match it.get_name() {
            "find" | "shrink" => it.after_help(condition::help(game)),
            "sim" => sim::Sim::describe(it, game),
            _ => it,
        });
    ContentOptions::describe(command, game)
}
