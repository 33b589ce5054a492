//! Recorded games. Timing their replay counts accepted actions only, and no bot's thinking.

use anyhow::{Context, Result, bail, ensure};
use undelve_core::{
    Action, Dice, GameState, HeroId, Outcome, Ruleset, View, standard, step, try_step,
};

/// The only changes to the standard game: no one wins, and the hero outlasts any run.
const ENDLESS: &str = "
    subsystem.finish = false
    creature.hero.stats.health = 1000000
";

/// A bot that takes longer to reach a level is stuck.
const LONGEST_DESCENT: usize = 50_000;

/// The standard game with its endings off, and any further changes.
pub fn endless(changes: &str) -> Result<Ruleset> {
    let sources = standard::sources().with("endless.toml", ENDLESS).with("changes.toml", changes);
    Ok(Ruleset::new(&sources, &standard::registry())?)
}

pub struct Recording {
    pub start: GameState,
    pub actions: Vec<Action>,
}

impl Recording {
    /// Every state after the start.
    pub fn states(&self) -> impl Iterator<Item = GameState> {
        self.actions.iter().scan(self.start.clone(), |state, action| {
            *state = step(state, action.clone());
            Some(state.clone())
        })
    }
}

/// Picks evenly among the legal moves, and waits when there is none.
pub fn random_walk(start: &GameState, actions: usize) -> Result<Recording> {
    let mut dice = Dice::new(start.world().seed(), 0, "walk");
    record(start, actions, |view| {
        let moves: Vec<_> =
            view.legal_actions().iter().filter(|it| matches!(it, Action::Move(_))).collect();
        dice.pick(&moves).map_or(Action::Wait, |action| (*action).clone())
    })
}

pub fn careful(start: &GameState, actions: usize) -> Result<Recording> {
    record(start, actions, careful_bot(start)?)
}

/// The state in which the careful bot first stands on a level.
pub fn descend(start: &GameState, level: i32) -> Result<GameState> {
    let (mut state, mut bot) = (start.clone(), careful_bot(start)?);
    for _ in 0..LONGEST_DESCENT {
        if state.world().hero(HeroId::FIRST).is_some_and(|hero| hero.position().z >= level) {
            return Ok(state);
        }
        state = play(&state, &mut bot)?.1;
    }
    bail!("the careful bot does not reach level {level} of seed {}", start.world().seed())
}

fn careful_bot(start: &GameState) -> Result<impl FnMut(&View) -> Action> {
    let mut bot = standard::bot("careful", start.world().seed()).context("no careful bot")?;
    Ok(move |view: &View| bot.choose(view))
}

fn record(
    start: &GameState,
    count: usize,
    mut choose: impl FnMut(&View) -> Action,
) -> Result<Recording> {
    let (mut state, mut actions) = (start.clone(), Vec::new());
    while actions.len() < count {
        let (action, next) = play(&state, &mut choose)?;
        actions.push(action);
        state = next;
    }
    Ok(Recording { start: start.clone(), actions })
}

fn play(state: &GameState, choose: impl FnOnce(&View) -> Action) -> Result<(Action, GameState)> {
    ensure!(*state.outcome() == Outcome::Playing, "a game that should be endless ended: {state:?}");
    let action = choose(&state.view(HeroId::FIRST).context("the game has no hero")?);
    match try_step(state, action.clone()) {
        Ok(next) => Ok((action, next)),
        Err(_) => Ok((Action::Wait, try_step(state, Action::Wait)?)),
    }
}
