//! `show`

use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::json;
use undelve_core::{Game, Outcome};

use super::console::{Console, Status};
use super::options;
use crate::{Portrait, Summary, Viewpoint};

/// Print one moment of a log: the map, who is in sight, the pack and the messages
#[derive(clap::Args)]
pub struct Show {
    /// The log
    file: PathBuf,
    /// The moment [default: the last]
    #[arg(long, value_name = "N")]
    at: Option<usize>,
    /// Whose view: all, hero, "hero 2", or a creature's name or number [default: the first hero's]
    #[arg(long = "as", value_name = "WHO")]
    who: Option<String>,
}

impl Show {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let log = options::open(&self.file, game, console)?;
        let at = self.at.map_or(Ok(usize::MAX), |at| options::moment(&log, Some(at)))?;
        let (replay, divergence) = console.working("replaying", |progress| {
            let mut replay = log.replay().reporting_to(progress);
            let divergence = replay.play_to(at).err();
            (replay, divergence)
        });
        let (state, at) = (replay.state(), replay.actions());
        let view = match &self.who {
            Some(who) => Viewpoint::named(state, who)?.view(state),
            None => Viewpoint::default().view(state).or_else(|| Viewpoint::Everything.view(state)),
        };
        let view = view.with_context(|| format!("there is no such creature at moment {at}"))?;
        let (summary, portrait) = (Summary::new(state, at), Portrait::new(&view));
        let mut json = json!(summary);
        json["view"] = json!(portrait);
        let doomed = matches!(state.outcome(), Outcome::Doomed(_));
        let choice = if doomed { "\nThe game is lost, unless a hero recalls." } else { "" };
        console.print(&json, format_args!("{summary}\n\n{portrait}{choice}"))?;
        divergence.map_or(Ok(Status::Success), |divergence| Err(divergence.into()))
    }
}
