//! Any moment of a log, at once.

mod keyframes;
mod marks;

use std::sync::{Mutex, PoisonError};

use undelve_core::{Action, GameState, step};

use keyframes::Keyframes;
use marks::Marker;
pub use marks::{Erasure, Mark, MarkKind};

use crate::divergence::Divergence;
use crate::log::{Cursor, Draft, Log, Step};
use crate::progress::{Cancelled, Progress};
use crate::work::Work;

/// A log that has been played once, so that any of its moments is a short replay away.
///
/// Moment `n` is the state after `n` actions. Moments that a recall erased are there like any
/// other. A log that diverges has the moments before that.
///
/// Playing the log is [`Work`], which counts actions. Meanwhile the timeline has the moments so far.
#[derive(Debug)]
pub struct Timeline {
    log: Log,
    cursor: Cursor,
    actions: Vec<Action>,
    keyframes: Keyframes,
    marker: Marker,
    divergence: Option<Divergence>,
    /// The latest seek, so that playing forward costs one step a moment.
    latest: Mutex<(usize, GameState)>,
}

impl Timeline {
    /// Plays the whole log, counting each action as progress.
    ///
    /// # Errors
    ///
    /// If the progress is cancelled.
    pub fn new(log: Log, progress: &Progress) -> Result<Self, Cancelled> {
        let mut timeline = Self::unread(log);
        timeline.run(progress).map(|()| timeline)
    }

    /// A timeline that has only the start, until it is [advanced](Work::advance).
    pub fn unread(log: Log) -> Self {
        Self {
            cursor: Cursor::new(&log),
            actions: Vec::new(),
            keyframes: Keyframes::new(log.start(), log.len()),
            marker: Marker::new(log.start()),
            divergence: None,
            latest: Mutex::new((0, log.start().clone())),
            log,
        }
    }

    /// [`advance`](Work::advance), showing each step on the way.
    pub fn advance_watching(&mut self, steps: usize, mut watch: impl FnMut(&Step<'_>)) {
        for step in std::iter::from_fn(|| self.cursor.step(&self.log)).take(steps) {
            match step {
                Ok(step) => {
                    self.keyframes.observe(&step);
                    self.marker.observe(&step);
                    self.actions.push(step.action.clone());
                    watch(&step);
                }
                Err(divergence) => self.divergence = Some(divergence),
            }
        }
        if self.is_done() {
            self.keyframes.finish();
        }
    }

    /// What [`Log::fork`] gives, with no need to replay; past the end, a fork at the last moment.
    pub fn fork(&self, moment: usize) -> Log {
        self.fork_and_play(moment, &[])
    }

    pub(crate) fn fork_and_play(&self, moment: usize, actions: &[Action]) -> Log {
        let moment = moment.min(self.len());
        let mut draft = Draft::verified_fork_of(&self.log, moment, self.seek(moment));
        actions.iter().cloned().for_each(|action| draft.play(action));
        draft.finish()
    }

    /// The log.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// How many actions have been played, which is the number of the last moment.
    pub fn len(&self) -> usize {
        self.actions.len()
    }

    /// Whether the start is the only moment.
    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    /// The state at a moment, with its report and history; past the end, the last state.
    pub fn seek(&self, moment: usize) -> GameState {
        let moment = moment.min(self.len());
        let kept = || self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        let (latest, keyframe) = (kept().clone(), self.keyframes.nearest(moment, &self.actions));
        let (from, state) =
            if (keyframe.0..=moment).contains(&latest.0) { latest } else { keyframe };
        let actions = self.actions[from..moment].iter().cloned();
        let state = actions.fold(state, |state, action| step(&state, action));
        *kept() = (moment, state.clone());
        state
    }

    /// The action that led to a moment.
    pub fn action(&self, moment: usize) -> Option<&Action> {
        self.actions.get(moment.checked_sub(1)?)
    }

    /// The first hero's health after each action, in percent.
    pub fn health(&self) -> &[u8] {
        &self.marker.health
    }

    /// The moments worth showing on a scrub bar, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marker.marks
    }

    /// What each recall erased, in order. A later one may take in earlier ones.
    pub fn erasures(&self) -> &[Erasure] {
        &self.marker.erasures
    }

    /// Whether some recall undid a moment.
    pub fn is_erased(&self, moment: usize) -> bool {
        self.marker.erasures.iter().any(|it| it.moments().contains(&moment))
    }

    /// The moment before another as the world has it: from a recall, that skips what it erased.
    pub fn before(&self, moment: usize) -> Option<usize> {
        let mut moment = moment.min(self.len());
        while let Ok(found) = self.marker.erasures.binary_search_by_key(&moment, |it| it.recall) {
            moment = self.marker.erasures[found].back_to;
        }
        moment.checked_sub(1)
    }

    /// Why the timeline ends before the log does, if it does.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }
}

impl Work for Timeline {
    fn advance(&mut self, steps: usize) {
        self.advance_watching(steps, |_| ());
    }

    fn is_done(&self) -> bool {
        self.cursor.is_at_end(&self.log)
    }

    fn done(&self) -> usize {
        self.len()
    }

    fn total(&self) -> usize {
        self.log.len()
    }
}
