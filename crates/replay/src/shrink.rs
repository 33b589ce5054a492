//! Cutting a log down to what matters.

use std::iter::successors;

use undelve_core::{Action, GameState, HeroId, Point, try_step};

use crate::error::Error;
use crate::find::find;
use crate::log::Log;
use crate::progress::Progress;

/// A budget for [`shrink`] that takes about a minute at worst.
pub const SHRINK_BUDGET: usize = 1_000_000;

/// What [`shrink`] gives.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Shrunk {
    /// A log from the same start, whose last state is the first to meet the condition.
    pub log: Log,
    /// Whether no single action can be left out. If not, the budget ran out first.
    pub is_minimal: bool,
}

/// A short log that still comes to a `wanted` state, or `None` if this one never does.
///
/// It straightens walks, and leaves out stretches of actions and those that are then rejected. That
/// takes at most about `budget` steps of the game, which count as progress. If it is cancelled, it
/// gives the best that it has.
///
/// # Errors
///
/// If the log diverges, or the progress is cancelled, before it has come to that state.
pub fn shrink(
    log: &Log,
    mut wanted: impl FnMut(&GameState) -> bool,
    budget: usize,
    progress: &Progress,
) -> Result<Option<Shrunk>, Error> {
    let first = find(log, &mut wanted, progress).next().transpose()?;
    let Some((length, _)) = first else { return log.unless_cancelled(progress).map(|()| None) };
    progress.add_to_total(budget);
    let steps = log.replay().take(length).flatten();
    let walk = steps.map(|step| Stride { action: step.action.clone(), from: place(&step.before) });
    let mut shrinker =
        Shrinker { start: log.start(), walk: walk.collect(), wanted, steps_left: budget, progress };
    let is_minimal = shrinker.run();
    let log = Log::record(log.start(), shrinker.walk.into_iter().map(|it| it.action));
    Ok(Some(Shrunk { log, is_minimal }))
}

struct Stride {
    action: Action,
    /// Where the first hero stood before it.
    from: Option<Point>,
}

struct Shrinker<'a, F> {
    start: &'a GameState,
    /// The best so far.
    walk: Vec<Stride>,
    wanted: F,
    steps_left: usize,
    progress: &'a Progress,
}

/// Leaves out some strides, and perhaps puts one action in their place.
struct Cut {
    length: usize,
    instead: Option<Action>,
}

impl<F: FnMut(&GameState) -> bool> Shrinker<'_, F> {
    /// Whether it ran to the end.
    fn run(&mut self) -> bool {
        loop {
            let length = self.walk.len();
            let sizes = || successors(Some(length.next_power_of_two()), |it| Some(it / 2));
            // Moves are relative, so the rest of a game survives best when the hero ends up in
            // the same place.
            for size in sizes().take_while(|size| *size > 0) {
                self.sweep(|rest| shortcut(rest, 2 * size).filter(|cut| cut.length >= size));
            }
            for size in sizes().take_while(|size| *size > 0) {
                self.sweep(|rest| {
                    (size <= rest.len()).then_some(Cut { length: size, instead: None })
                });
            }
            if self.is_spent() || self.walk.len() == length {
                return !self.is_spent();
            }
        }
    }

    /// Goes along the walk, and tries the cut that is proposed at each place.
    fn sweep(&mut self, propose: impl Fn(&[Stride]) -> Option<Cut>) {
        let (mut state, mut kept) = (self.start.clone(), 0);
        let mut from = 0;
        while from < self.walk.len() && !self.is_spent() {
            let Some(Cut { length, instead }) = propose(&self.walk[from..]) else {
                from += 1;
                continue;
            };
            for index in std::mem::replace(&mut kept, from)..from {
                state = self.step(&state, self.walk[index].action.clone()).unwrap_or(state);
            }
            let rest = self.walk[from + length..].iter().map(|it| it.action.clone());
            match self.reaches(state.clone(), instead.into_iter().chain(rest).collect()) {
                Some(rest) => _ = self.walk.splice(from.., rest),
                None => from += length,
            }
        }
    }

    /// Those of the actions that lead from a state to a wanted one, if they do.
    fn reaches(&mut self, mut state: GameState, actions: Vec<Action>) -> Option<Vec<Stride>> {
        let mut walk = Vec::new();
        for action in actions {
            if state.is_over() || self.is_spent() {
                break;
            }
            let Some(next) = self.step(&state, action.clone()) else { continue };
            walk.push(Stride { action, from: place(&state) });
            if (self.wanted)(&next) {
                return Some(walk);
            }
            state = next;
        }
        None
    }

    fn step(&mut self, state: &GameState, action: Action) -> Option<GameState> {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.progress.advance(1);
        try_step(state, action).ok()
    }

    fn is_spent(&self) -> bool {
        self.steps_left == 0 || self.progress.is_cancelled()
    }
}

/// The longest cut below a length that leaves the hero where the walk has them, or one move away.
fn shortcut(walk: &[Stride], below: usize) -> Option<Cut> {
    let here = walk.first()?.from?;
    walk.iter().enumerate().take(below).skip(1).rev().find_map(|(length, stride)| {
        let there = stride.from.filter(|it| it.z == here.z && it.distance(here) <= 1)?;
        let instead = here.direction_to(there).map(Action::Move);
        (instead.is_none() || length > 1).then_some(Cut { length, instead })
    })
}

fn place(state: &GameState) -> Option<Point> {
    state.world().hero(HeroId::FIRST).map(|hero| hero.position())
}
