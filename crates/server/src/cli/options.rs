//! The command line.

use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{CommandFactory, Parser};
use clap_complete::Shell;
use undelve_core::Game;
use undelve_replay::command::ContentOptions;

use crate::server::{Certificate, ServerError, Settings};

pub(super) const CODE_VARIABLE: &str = "UNDELVE_JOIN_CODE";

#[derive(Parser)]
#[command(version)]
pub(super) struct Options {
    /// The game's log. If it exists the game goes on from it, with its own seed and content
    #[arg(long, value_name = "FILE", required_unless_present = "completions")]
    pub log: Option<PathBuf>,
    /// The world of a new game [default: a random one]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    #[command(flatten)]
    pub content: ContentOptions,
    /// Pass a hero in danger who keeps others waiting this long, and take silence on a vote for yes
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    turn_timer: Option<Duration>,
    /// Let spectators see the whole map
    #[arg(long)]
    whole_map: bool,
    /// Also report spectators, refused connections, and each wait for the disk
    #[arg(long, short)]
    pub verbose: bool,
    /// Print a script that completes these options in a shell, and do nothing else
    #[arg(long, value_name = "SHELL", exclusive = true)]
    pub completions: Option<Shell>,
    #[command(flatten, next_help_heading = "Network")]
    pub network: Network,
}

#[derive(clap::Args)]
pub(super) struct Network {
    /// HOST:PORT; port 0 takes any that is free. Anything but loopback needs a join code
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:7460")]
    pub listen: String,
    /// The HOST or HOST:PORT by which players reach this machine, for the invitation
    #[arg(long, value_name = "ADDRESS")]
    public_address: Option<String>,
    /// What every client has to give; 8 characters or more. UNDELVE_JOIN_CODE sets it too, and
    /// keeps it out of the list of processes
    #[arg(long)]
    code: Option<String>,
    /// A certificate and its issuers', as PEM [default: one that the server makes, and keeps beside
    /// the log]
    #[arg(long, value_name = "FILE")]
    certificate: Option<PathBuf>,
    /// That certificate's private key, as PEM [default: in the same file]
    #[arg(long, value_name = "FILE", requires = "certificate")]
    key: Option<PathBuf>,
    /// Let the network read the join code, the seats' tokens and the game
    #[arg(long, conflicts_with_all = ["certificate", "key"])]
    pub no_encryption: bool,
    /// Admit web pages from this origin, such as https://example.org. May be repeated
    #[arg(long, value_name = "ORIGIN")]
    allow_origin: Vec<String>,
    /// Serve the site that `cargo xtask web` built there, so that friends can join from a browser
    #[arg(long, value_name = "DIR")]
    site: Option<PathBuf>,
}

impl Options {
    /// The command, under a game's name.
    pub fn command_for(game: &Game) -> clap::Command {
        let (name, title) = (game.command(), game.display_name());
        let about = format!("Hosts a game of {title} for a party of players and their spectators");
        let more = format!(
            "It prints what `{name} join` and `{name} spectate` take: its address on loopback, and \
             beyond that an invitation to an encrypted connection."
        );
        let command = Self::command().name(format!("{name}-server"));
        ContentOptions::describe(
            command.long_about(format!("{about}.\n\n{more}")).about(about),
            game,
        )
    }

    pub fn settings(&self, game: &Game, log: &Path) -> Result<Settings, ServerError> {
        let network = &self.network;
        let mut settings = Settings::default().game(game).whole_map(self.whole_map);
        let variable = std::env::var_os(CODE_VARIABLE).filter(|code| !code.is_empty());
        let code = network.code.clone().or(variable.map(|it| it.to_string_lossy().into()));
        settings = code.iter().fold(settings, |it, code| it.code(code));
        settings = self.turn_timer.into_iter().fold(settings, Settings::turn_timer);
        settings = network.allow_origin.iter().fold(settings, |it, origin| it.allow_origin(origin));
        settings = network.site.iter().fold(settings, Settings::site);
        settings = network.public_address.iter().fold(settings, |it, at| it.public_address(at));
        Ok(match &network.certificate {
            Some(file) => {
                settings.certificate(Certificate::read(file, network.key.as_ref().unwrap_or(file))?)
            }
            None if network.no_encryption => settings.unencrypted(),
            None => settings.keep_certificate(log.with_added_extension("pem")),
        })
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|it| Duration::try_from_secs_f64(it).ok());
    let fits = |it: &Duration| !it.is_zero() && it.as_secs() <= 1_000_000;
    duration.filter(fits).ok_or("write a number of seconds above 0 and up to a million")
}
