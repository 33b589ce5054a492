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
        console.print_bytes(&script).map(|()| Status::Success)
    }
}
