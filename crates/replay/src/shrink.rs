//! Cutting a log down to what matters.

use undelve_core::{Action, GameState, HeroId, Point, try_step};

use crate::find::find;
use crate::log::Log;
use crate::progress::Progress;
use crate::replay::Divergence;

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
/// It leaves out stretches of actions, and those that are then rejected. That takes at most `budget`
/// steps of the game, which count as progress. If it is cancelled, it gives the best that it has.
pub fn shrink(
    log: &Log,
    mut wanted: impl FnMut(&GameState) -> bool,
    budget: usize,
    progress: &Progress,
) -> Result<Option<Shrunk>, Divergence> {
    let first = find(log, &mut wanted, progress).next().transpose()?;
    let Some((length, _)) = first else { return Ok(None) };
    progress.expect(budget);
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

impl<F: FnMut(&GameState) -> bool> Shrinker<'_, F> {
    /// Whether it ran to the end.
    fn run(&mut self) -> bool {
        loop {
            let length = self.walk.len();
            let mut size = length.next_power_of_two();
            while size > 0 {
                // Moves are relative, so the rest of a game survives best when what is left out
                // comes back to where it began.
                self.sweep(|rest| round_trip(rest).filter(|trip| (size..2 * size).contains(trip)));
                size /= 2;
            }
            size = self.walk.len() / 2;
            while size > 1 {
                self.sweep_evenly(size);
                size /= 2;
            }
            self.sweep_evenly(1);
            if self.is_spent() || self.walk.len() == length {
                return !self.is_spent();
            }
        }
    }

    fn sweep_evenly(&mut self, size: usize) {
        self.sweep(|rest| Some(size.min(rest.len())));
    }

    /// Goes along the walk, and tries to leave out as much as `cut` says at each place.
    fn sweep(&mut self, cut: impl Fn(&[Stride]) -> Option<usize>) {
        let (mut state, mut kept) = (self.start.clone(), 0);
        while kept < self.walk.len() && !self.is_spent() {
            let cut = cut(&self.walk[kept..]);
            if let Some(rest) = cut.and_then(|cut| self.reaches(state.clone(), kept + cut)) {
                self.walk.splice(kept.., rest);
                continue;
            }
            for index in kept..kept + cut.unwrap_or(1) {
                state = self.step(&state, index).unwrap_or(state);
                kept += 1;
            }
        }
    }

    /// The actions from `first` on that lead from a state to a wanted one, if they do.
    fn reaches(&mut self, mut state: GameState, first: usize) -> Option<Vec<Stride>> {
        let mut walk = Vec::new();
        for index in first..self.walk.len() {
            if state.is_over() || self.is_spent() {
                break;
            }
            let Some(next) = self.step(&state, index) else { continue };
            walk.push(Stride { action: self.walk[index].action.clone(), from: place(&state) });
            if (self.wanted)(&next) {
                return Some(walk);
            }
            state = next;
        }
        None
    }

    fn step(&mut self, state: &GameState, index: usize) -> Option<GameState> {
        self.steps_left = self.steps_left.saturating_sub(1);
        self.progress.advance(1);
        try_step(state, self.walk[index].action.clone()).ok()
    }

    fn is_spent(&self) -> bool {
        self.steps_left == 0 || self.progress.is_cancelled()
    }
}

/// How many strides pass until the hero last stands where the first began.
fn round_trip(walk: &[Stride]) -> Option<usize> {
    walk.iter().rposition(|it| it.from == walk[0].from).filter(|length| *length > 0)
}

fn place(state: &GameState) -> Option<Point> {
    state.world().hero(HeroId::FIRST).map(|hero| hero.position())
}
