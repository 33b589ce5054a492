//! `trace`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use undelve_core::Game;

use super::console::{Console, Status};
use super::options;
use crate::{Viewpoint, explain};

/// Explain actions: every choice, roll and event, hidden ones too
#[derive(clap::Args)]
pub struct Trace {
    /// The log
    file: PathBuf,
    /// The actions to explain, counted from 1 [default: all]
    #[arg(long, value_name = "A..B", value_parser = options::range::<usize>)]
    at: Option<RangeInclusive<usize>>,
    /// Only one creature's part: hero, "hero 2", or a name or number [default: everyone's]
    #[arg(long)]
    who: Option<String>,
}

impl Trace {
    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let log = options::open(&self.file, game, console)?;
        let (first, last) = options::stretch(&log, self.at)?.into_inner();
        let skipped = first.saturating_sub(1);
        console.working("tracing", |progress| {
            let mut replay = log.replay().reporting_to(progress);
            let state = replay.play_to(skipped)?;
            let who =
                self.who.map_or(Ok(Viewpoint::Everything), |it| Viewpoint::named(state, &it))?;
            let mut is_there =
                who == Viewpoint::Everything || who.creature(state.world()).is_some();
            let mut status = Status::Negative;
            for step in replay.take(last - skipped) {
                let step = step?;
                is_there |= who.creature(step.state.world()).is_some();
                let explanation = explain(&step, who);
                if who == Viewpoint::Everything || !explanation.is_empty() {
                    console.stream(&explanation, &explanation)?;
                    status = Status::Success;
                }
            }
            if status == Status::Negative {
                ensure!(is_there, "there is no such creature in that stretch");
                console.tell("There is nothing to explain in that stretch.")?;
            }
            Ok(status)
        })
    }
}
