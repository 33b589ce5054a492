//! The `undelve-replay` command. Each subcommand is a file that parses its arguments, calls the
//! library and prints.

mod console;
mod options;

mod content;
mod show;
mod sim;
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
    Sim(sim::Sim),
    World(world::World),
    #[command(subcommand)]
    Content(content::Content),
}

fn main() -> ExitCode {
    let Cli { json, command } = Cli::parse();
    let console = &Console::new(json);
    let result = match command {
        Command::Verify(it) => it.run(console),
        Command::Show(it) => it.run(console),
        Command::Sim(it) => it.run(console),
        Command::World(it) => it.run(console),
        Command::Content(it) => it.run(console),
    };
    let status: Status = result.unwrap_or_else(|error| console.fail(&error));
    ExitCode::from(status as u8)
}
