//! Any moment of a log, at once.

mod keyframes;
mod marks;

use std::sync::{Mutex, PoisonError};

use undelve_core::{Action, GameState, step};

use keyframes::Keyframes;
use marks::Marker;
pub use marks::{Erasure, Mark, MarkKind};

use crate::log::Log;
use crate::progress::{Cancelled, Progress};
use crate::replay::Divergence;

/// A log that has been played once, so that any of its moments is a short replay away.
///
/// Moment `n` is the state after `n` actions. Moments that a recall erased are there like any
/// other. A log that diverges has the moments before that.
#[derive(Debug)]
pub struct Timeline {
    log: Log,
    actions: Vec<Action>,
    keyframes: Keyframes,
    marks: Vec<Mark>,
    erasures: Vec<Erasure>,
    divergence: Option<Divergence>,
    /// The latest seek, so that playing forward costs one step a moment.
    cursor: Mutex<(usize, GameState)>,
}

impl Timeline {
    /// Plays the log, counting each action as progress.
    pub fn new(log: Log, progress: &Progress) -> Result<Self, Cancelled> {
        let mut keyframes = Keyframes::new(log.start(), log.len());
        let mut marker = Marker::new(log.start());
        let (mut actions, mut divergence) = (Vec::new(), None);
        for step in log.replay().reporting_to(progress) {
            match step {
                Ok(step) => {
                    keyframes.observe(&step);
                    marker.observe(&step);
                    actions.push(step.action.clone());
                }
                Err(found) => divergence = Some(found),
            }
        }
        if progress.is_cancelled() {
            return Err(Cancelled);
        }
        keyframes.finish();
        let Marker { marks, erasures, .. } = marker;
        let cursor = Mutex::new((0, log.start().clone()));
        Ok(Self { log, actions, keyframes, marks, erasures, divergence, cursor })
    }

    /// The log, to [fork](Log::fork) from.
    pub fn log(&self) -> &Log {
        &self.log
    }

    /// How many actions play, which is the number of the last moment.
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
        let cursor = || self.cursor.lock().unwrap_or_else(PoisonError::into_inner);
        let (latest, keyframe) = (cursor().clone(), self.keyframes.nearest(moment));
        let (from, state) =
            if (keyframe.0..=moment).contains(&latest.0) { latest } else { keyframe };
        let actions = self.actions[from..moment].iter().cloned();
        let state = actions.fold(state, |state, action| step(&state, action));
        *cursor() = (moment, state.clone());
        state
    }

    /// The action that led to a moment.
    pub fn action(&self, moment: usize) -> Option<&Action> {
        self.actions.get(moment.checked_sub(1)?)
    }

    /// The moments worth showing on a scrub bar, in order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    /// What each recall erased, in order. A later one may take in earlier ones.
    pub fn erasures(&self) -> &[Erasure] {
        &self.erasures
    }

    /// Whether some recall undid a moment.
    pub fn is_erased(&self, moment: usize) -> bool {
        self.erasures.iter().any(|it| it.moments().contains(&moment))
    }

    /// The moment before another as the world has it: from a recall, that skips what it erased.
    pub fn before(&self, moment: usize) -> Option<usize> {
        let mut moment = moment.min(self.len());
        while let Ok(found) = self.erasures.binary_search_by_key(&moment, |it| it.recall) {
            moment = self.erasures[found].back_to;
        }
        moment.checked_sub(1)
    }

    /// Why the timeline ends before the log does, if it does.
    pub fn divergence(&self) -> Option<&Divergence> {
        self.divergence.as_ref()
    }
}
