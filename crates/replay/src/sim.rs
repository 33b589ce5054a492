//! Games played by bots, and what came of them.

use std::collections::BTreeMap;
use std::fmt;
use std::path::Path;

use serde::Serialize;
use undelve_core::bot::{Bot, Idle};
use undelve_core::event::Died;
use undelve_core::show::count;
use undelve_core::{Action, GameState, Name, Outcome, harmless, try_step};

use crate::error::Error;
use crate::recorder::{PlayError, Recorder};
use crate::summary::Summary;

/// What came of one game.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Tally {
    /// The world's seed.
    pub seed: u64,
    /// How it ended.
    #[serde(flatten)]
    pub summary: Summary,
    /// The deepest layer that a hero reached, in any timeline.
    pub depth: i32,
    /// How often time was taken back.
    pub recalls: u64,
    /// If it was lost by a hero's death: the killer's kind, or else the kind of harm.
    pub killed_by: Option<Name>,
    /// How many of the bot's choices were rejected, and replaced by waiting.
    pub rejections: usize,
    /// How often each kind of event happened, to anyone.
    pub events: BTreeMap<&'static str, u64>,
    /// The last state.
    #[serde(skip)]
    pub state: GameState,
}

/// Lets a bot play every hero until the game is over or has had `most_actions`, recording it in a
/// new log if a path is given. Play many with [`in_parallel`](crate::in_parallel).
///
/// # Errors
///
/// If the log's name is taken, or it cannot be written.
pub fn simulate(
    start: &GameState,
    bot: &mut dyn Bot,
    most_actions: usize,
    log: Option<&Path>,
) -> Result<Tally, Error> {
    let mut recorder = log.map(|path| Recorder::create(path, start)).transpose()?;
    let mut play = |state: &GameState, action: Action| match &mut recorder {
        None => Ok(try_step(state, action).ok()),
        Some(recorder) => match recorder.play(action) {
            Ok(next) => Ok(Some(next.clone())),
            Err(PlayError::Rejected(_)) => Ok(None),
            Err(PlayError::Log(error)) => Err(error),
        },
    };
    let (mut state, mut actions, mut rejections) = (start.clone(), 0, 0);
    let (mut depth, mut killed_by, mut events) = (hero_depth(start), None, BTreeMap::new());
    while actions < most_actions {
        let Some(view) = state.due().first().and_then(|hero| state.view(*hero)) else { break };
        let mut next = play(&state, bot.choose(&view))?;
        if next.is_none() {
            rejections += 1;
            next = play(&state, Idle.choose(&view))?;
        }
        let Some(next) = next else { break };
        (state, actions) = (next, actions + 1);
        depth = depth.max(hero_depth(&state));
        for event in state.report().events() {
            *events.entry(event.kind()).or_default() += 1;
        }
        killed_by = match state.outcome() {
            Outcome::Playing | Outcome::Won(_) => None,
            _ => hero_deaths(&state).last().map(killer).or(killed_by),
        };
    }
    recorder.as_mut().map(Recorder::check).transpose()?;
    let (seed, recalls) = (start.world().seed(), state.ledger().recalls());
    let summary = Summary::new(&state, actions);
    Ok(Tally { seed, summary, depth, recalls, killed_by, rejections, events, state })
}

fn hero_depth(state: &GameState) -> i32 {
    let heroes = state.world().contenders().filter(|it| it.hero().is_some());
    heroes.map(|it| it.position().z).max().unwrap_or(0)
}

/// The heroes who died in the last step.
pub(crate) fn hero_deaths(state: &GameState) -> impl Iterator<Item = &Died> {
    let is_hero = |id| state.world().thing(id).is_some_and(|it| it.hero().is_some());
    state.report().all::<Died>().filter(move |death| is_hero(death.who))
}

pub(crate) fn killer(death: &Died) -> Name {
    death.killer.clone().unwrap_or_else(|| death.cause.how.clone())
}

/// Many games together. It prints as a short report.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Statistics {
    outcomes: BTreeMap<Name, usize>,
    killers: BTreeMap<Name, usize>,
    depths: BTreeMap<i32, usize>,
    turns: Vec<u64>,
    recalls: u64,
    rejections: usize,
}

impl Statistics {
    /// Counts one more game.
    pub fn add(&mut self, game: &Tally) {
        *self.outcomes.entry(game.summary.outcome.clone()).or_default() += 1;
        if let Some(killer) = &game.killed_by {
            *self.killers.entry(killer.clone()).or_default() += 1;
        }
        *self.depths.entry(game.depth).or_default() += 1;
        self.turns.push(game.summary.turn);
        self.recalls += game.recalls;
        self.rejections += game.rejections;
    }

    /// The commonest first.
    fn shares(&self, counts: &BTreeMap<Name, usize>) -> String {
        let mut counts: Vec<_> = counts.iter().collect();
        counts.sort_by_key(|(_, count)| std::cmp::Reverse(**count));
        let games = self.turns.len();
        list(counts.into_iter().map(|(name, count)| {
            format!("{} {count} ({}%)", harmless(name), (count * 100 + games / 2) / games)
        }))
    }
}

impl fmt::Display for Statistics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut turns = self.turns.clone();
        turns.sort_unstable();
        write!(f, "{}", count(turns.len(), "game"))?;
        let (Some(least), Some(most)) = (turns.first(), turns.last()) else { return Ok(()) };
        let depths = self.depths.iter().map(|(depth, games)| format!("{depth}: {games}"));
        write!(f, "\noutcomes   {}", self.shares(&self.outcomes))?;
        write!(f, "\nkilled by  {}", self.shares(&self.killers))?;
        write!(f, "\ndepth      {}", list(depths))?;
        write!(f, "\nturns      least {least}, median {}, most {most}", turns[turns.len() / 2])?;
        write!(f, "\nrecalls    {}", self.recalls)?;
        if self.rejections > 0 {
            write!(f, "\nrejected   {} of the bot's choices", self.rejections)?;
        }
        Ok(())
    }
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.reduce(|list, item| format!("{list}, {item}")).unwrap_or_else(|| "nothing".into())
}
