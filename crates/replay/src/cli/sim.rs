//! `sim`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::builder::PossibleValuesParser;
use serde_json::json;
use undelve_core::{Game, GameState, HeroId, Ruleset, Setup};

use super::console::{Console, Status};
use super::options;
use crate::command::ContentOptions;
use crate::files::portable_name;
use crate::{Statistics, Tally, in_parallel, simulate};

/// Let a bot play a game for each seed, on all cores, and sum up what came of them
#[derive(clap::Args)]
pub struct Sim {
    /// The seeds
    #[arg(long, value_name = "A..B", value_parser = options::range::<u64>)]
    seeds: RangeInclusive<u64>,
    /// Who plays
    #[arg(long, required = false)]
    bot: String,
    /// Stop a game after this many actions
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    max_actions: usize,
    /// Record each game in this folder, as BOT-SEED.log
    #[arg(long, value_name = "DIR")]
    logs: Option<PathBuf>,
    #[command(flatten)]
    content: ContentOptions,
}

impl Sim {
    /// Lists a game's bots.
    pub fn describe(command: clap::Command, game: &Game) -> clap::Command {
        let bots: Vec<_> = game.bots().map(String::from).collect();
        command.mut_args(|arg| match arg.get_long() {
            Some("bot") => {
                arg.default_values(bots.first()).value_parser(PossibleValuesParser::new(&bots))
            }
            _ => arg,
        })
    }

    pub fn run(self, game: &Game, console: &Console) -> Result<Status> {
        let ruleset = options::ruleset(&self.content, game, console)?;
        let mut statistics = Statistics::default();
        console.working("playing", |progress| {
            progress.add_to_total(self.seeds.size_hint().0);
            let play =
                |seed| self.play(game, &ruleset, seed).with_context(|| format!("seed {seed}"));
            in_parallel(self.seeds.clone(), play, |tally| {
                let tally = tally?;
                progress.advance(1);
                statistics.add(&tally);
                self.report(&tally, game, console)
            })
        })?;
        console.tell(statistics).map(|()| Status::Success)
    }

    fn play(&self, game: &Game, ruleset: &Ruleset, seed: u64) -> Result<Tally> {
        let start = GameState::new(ruleset, Setup::seed(seed))?;
        let mut bot = game.bot(&self.bot, seed).context("there is no such bot")?;
        let name = portable_name(&format!("{}-{seed}.log", self.bot));
        let log = self.logs.as_ref().map(|folder| folder.join(name));
        Ok(simulate(&start, &mut *bot, self.max_actions, log.as_deref())?)
    }

    fn report(&self, tally: &Tally, game: &Game, console: &Console) -> Result<()> {
        let Tally { seed, summary, depth, killed_by, state, .. } = tally;
        let (outcome, turn, mut json) = (&summary.outcome, summary.turn, json!(tally));
        let mut text = format!("seed {seed}: {outcome} at turn {turn}, depth {depth}");
        // A score that is named as one of the usual keys must not displace it.
        if let Some(score) = game.score().filter(|it| json.get(&it.name).is_none()) {
            let number = state.view(HeroId::FIRST).map_or(0, |view| score.of(&view));
            json[&score.name] = number.into();
            text += &format!(", {} {number}{}", score.name, score.unit);
        }
        text.extend(killed_by.as_ref().map(|killer| format!(", killed by {killer}")));
        // The logs are wanted even if no one reads the lines.
        if self.logs.is_some() { console.print(&json, text) } else { console.stream(&json, text) }
    }
}
