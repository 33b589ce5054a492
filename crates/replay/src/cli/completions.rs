//! `completions`

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use undelve_replay::command::completions;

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
        console.print_bytes(&completions(self.shell, Cli::command())).map(|()| Status::Success)
    }
}
