//! `completions`

use anyhow::{Result, ensure};
use clap_complete::Shell;

use super::console::{Console, Status};
use crate::command::completions;

/// Print a script that completes these commands in a shell
#[derive(clap::Args)]
pub struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub fn run(self, usage: clap::Command, console: &Console) -> Result<Status> {
        ensure!(!console.is_json(), "a completion script has no form as JSON");
        console.print_bytes(&completions(self.shell, usage)).map(|()| Status::Success)
    }
}
