//! The arguments of `join` and `spectate`.

use std::path::PathBuf;

use undelve_server::Address;

/// The arguments of `join`.
#[derive(Debug, clap::Args)]
pub struct Join {
    #[command(flatten)]
    pub(super) common: Spectate,
    /// The starting gear of a new hero, as the title screen lists it
    #[arg(long, value_name = "NAME")]
    pub(super) gear: Option<String>,
    /// Keep the token that gives your seat back in this file, to take it to another machine. A server
    /// that is too old to prove itself is sent the token as it is
    #[arg(long, value_name = "FILE")]
    pub(super) seat: Option<PathBuf>,
}

/// The arguments of `spectate`.
#[derive(clap::Args)]
pub struct Spectate {
    /// The server's address or invitation, as it printed it
    pub(super) address: Address,
    /// What the others see you as [default: your login name]
    #[arg(long)]
    pub(super) name: Option<String>,
    /// The server's join code
    #[arg(long, env = "UNDELVE_JOIN_CODE", hide_env_values = true)]
    pub(super) code: Option<String>,
}

/// Leaves out the join code.
impl std::fmt::Debug for Spectate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Spectate").field("address", &self.address).finish_non_exhaustive()
    }
}

impl Spectate {
    pub(super) fn name(&self) -> String {
        let login = || ["USER", "USERNAME"].into_iter().find_map(|it| std::env::var(it).ok());
        let usual = || login().filter(|it| !it.is_empty()).unwrap_or_else(|| "Player".into());
        self.name.clone().unwrap_or_else(usual)
    }
}
