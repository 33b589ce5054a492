//! Playing a log again.

use undelve_core::GameState;

use super::{Cursor, Log, Step};
use crate::divergence::Divergence;
use crate::progress::Progress;

/// A log being played: an iterator over its steps, which ends after the first [`Divergence`].
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    log: &'a Log,
    cursor: Cursor,
    progress: Option<Progress>,
}

impl<'a> Replay<'a> {
    pub(super) fn new(log: &'a Log) -> Self {
        Self { log, cursor: Cursor::new(log), progress: None }
    }

    /// Also checks the invariants of every state.
    #[must_use]
    pub fn checking_invariants(mut self) -> Self {
        self.cursor.invariants = true;
        self
    }

    /// Counts each action as progress, and ends early if that is cancelled.
    #[must_use]
    pub fn reporting_to(self, progress: &Progress) -> Self {
        progress.add_to_total(self.log.len() - self.actions());
        Self { progress: Some(progress.clone()), ..self }
    }

    /// Plays on to a moment, or to the end if that comes first.
    ///
    /// # Errors
    ///
    /// If the log diverges before that.
    pub fn play_to(&mut self, moment: usize) -> Result<&GameState, Divergence> {
        while self.actions() < moment && self.next().transpose()?.is_some() {}
        Ok(self.state())
    }

    /// The latest good state.
    pub fn state(&self) -> &GameState {
        self.cursor.state()
    }

    /// How many actions led to it.
    pub fn actions(&self) -> usize {
        self.cursor.actions()
    }

    /// Plays to the end, and gives the last state.
    ///
    /// # Errors
    ///
    /// If the log diverges.
    pub fn finish(mut self) -> Result<GameState, Divergence> {
        self.play_to(usize::MAX).cloned()
    }
}

impl<'a> Iterator for Replay<'a> {
    type Item = Result<Step<'a>, Divergence>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.progress.as_ref().is_some_and(Progress::is_cancelled) {
            return None;
        }
        let step = self.cursor.step(self.log)?;
        Some(step.inspect(|_| self.progress.iter().for_each(|progress| progress.advance(1))))
    }
}
