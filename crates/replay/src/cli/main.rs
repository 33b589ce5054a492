//! The `undelve-replay` command. Each subcommand is a file that parses its arguments, calls the
//! library and prints.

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

use clap::Parser;

use console::{Console, Status};

/// Replay, search and share Undelve's logs, and play games without a screen.
///
/// A FILE of - is standard input. Moment N is the state after N actions. A..B includes both ends.
/// Exit 0 is success, 1 a log that diverges or a search with no result, and 2 bad usage or an
/// unreadable file.
#[derive(Parser)]
#[command(name = "undelve-replay", version)]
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

fn main() -> ExitCode {
    let Cli { json, command } = Cli::parse();
    let console = &Console::new(json);
    let result = match command {
        Command::Verify(it) => it.run(console),
        Command::Show(it) => it.run(console),
        Command::Fork(it) => it.run(console),
        Command::Trace(it) => it.run(console),
        Command::Diff(it) => it.run(console),
        Command::Find(it) => it.run(console),
        Command::Shrink(it) => it.run(console),
        Command::Hindsight(it) => it.run(console),
        Command::Export(it) => it.run(console),
        Command::Seal(it) => it.run(console),
        Command::Sim(it) => it.run(console),
        Command::World(it) => it.run(console),
        Command::Content(it) => it.run(console),
        Command::Completions(it) => it.run(console),
    };
    let status: Status = result.unwrap_or_else(|error| console.fail(&error));
    status.into()
}
