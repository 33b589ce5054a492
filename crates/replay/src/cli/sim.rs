//! `sim`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use serde::Serialize;
use undelve_core::{GameState, HeroId, Ruleset, Setup, standard};
use undelve_replay::{Statistics, Tally, in_parallel, simulate};

use crate::condition::fame;
use crate::console::{Console, Status};
use crate::options::{self, Game};

/// Let a bot play a game for each seed, on all cores, and sum up what came of them
#[derive(clap::Args)]
pub struct Sim {
    /// The seeds
    #[arg(long, value_name = "A..B", value_parser = options::range::<u64>)]
    seeds: RangeInclusive<u64>,
    /// Who plays
    #[arg(long, default_value = standard::BOTS[0])]
    #[arg(value_parser = PossibleValuesParser::new(standard::BOTS))]
    bot: String,
    /// Stop a game after this many actions
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    max_actions: usize,
    /// Record each game in this folder, as BOT-SEED.log
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    game: Game,
}

/// One line of the output.
#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    tally: Tally,
    fame: i64,
}

impl Sim {
    pub fn run(self, console: &Console) -> Result<Status> {
        let ruleset = self.game.ruleset()?;
        let mut statistics = Statistics::default();
        console.working("playing", |progress| {
            progress.add_to_total(self.seeds.size_hint().0);
            let play = |seed| self.play(&ruleset, seed).with_context(|| format!("seed {seed}"));
            in_parallel(self.seeds.clone(), play, |line| {
                let line = line?;
                progress.advance(1);
                statistics.add(&line.tally);
                match self.logs {
                    Some(_) => console.print(&line, line.text()),
                    None => console.stream(&line, line.text()),
                }
            })
        })?;
        console.tell(statistics).map(|()| Status::Success)
    }

    fn play(&self, ruleset: &Ruleset, seed: u64) -> Result<Line> {
        let start = GameState::new(ruleset, Setup::seed(seed))?;
        let mut bot = standard::bot(&self.bot, seed).context("there is no such bot")?;
        let log = self.logs.as_ref().map(|folder| folder.join(format!("{}-{seed}.log", self.bot)));
        let tally = simulate(&start, &mut *bot, self.max_actions, log.as_deref())?;
        let hero = tally.state.world().hero(HeroId::FIRST);
        Ok(Line { fame: hero.map_or(0, |hero| fame(&tally.state, hero)), tally })
    }
}

impl Line {
    fn text(&self) -> String {
        let Tally { seed, summary, depth, killed_by, .. } = &self.tally;
        let killer = killed_by.as_ref().map(|it| format!(", killed by {it}")).unwrap_or_default();
        let (outcome, turn) = (&summary.outcome, summary.turn);
        format!("seed {seed}: {outcome} at turn {turn}, depth {depth}, fame {}%{killer}", self.fame)
    }
}
