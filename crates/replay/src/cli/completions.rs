//! `completions`

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::{Shell, generate};

use crate::Cli;
use crate::console::{Console, Status};

/// Print a script that completes these commands in a shell
#[derive(clap::Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, console: &Console) -> Result<Status> {
        let mut script = Vec::new();
        generate(self.shell, &mut Cli::command(), "undelve-replay", &mut script);
        // For bash, `clap_complete` spells a hyphenated name in two ways, and then completes nothing
        // after a subcommand.
        let script =
            String::from_utf8(script)?.replace("undelve__subcmd__replay", "undelve__replay");
        console.print_bytes(script.as_bytes()).map(|()| Status::Success)
    }
}
