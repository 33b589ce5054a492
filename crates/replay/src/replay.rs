//! Playing a log again, and saying where it stops agreeing with the game.

use std::fmt;
use std::path::PathBuf;

use undelve_core::{Action, Fingerprint, GameState, Rejection, Violation, harmless, try_step};

use crate::error::place;
use crate::log::{Entry, Log};
use crate::progress::Progress;

/// A log being played: an iterator over its steps, which ends after the first [`Divergence`].
#[derive(Clone, Debug)]
pub struct Replay<'a> {
    log: &'a Log,
    rest: &'a [(usize, Entry)],
    state: GameState,
    actions: usize,
    last_good_line: usize,
    last_check: Option<(usize, usize)>,
    invariants: bool,
    progress: Option<Progress>,
}

/// One accepted action of a log.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step<'a> {
    /// Counted from 1.
    pub number: usize,
    /// Its line in the file.
    pub line: usize,
    /// What was done.
    pub action: &'a Action,
    /// The state before it.
    pub before: GameState,
    /// The state after it, with its report.
    pub state: GameState,
}

impl<'a> Replay<'a> {
    pub(crate) fn new(log: &'a Log) -> Self {
        Self {
            log,
            rest: &log.entries,
            state: log.start().clone(),
            actions: 0,
            last_good_line: log.header_end,
            last_check: None,
            invariants: false,
            progress: None,
        }
    }

    /// Also checks the invariants of every state.
    #[must_use]
    pub fn checking_invariants(self) -> Self {
        Self { invariants: true, ..self }
    }

    /// Counts each action as progress, and ends early if that is cancelled.
    #[must_use]
    pub fn reporting_to(self, progress: &Progress) -> Self {
        progress.add_to_total(self.log.len() - self.actions);
        Self { progress: Some(progress.clone()), ..self }
    }

    /// Plays on to a moment, or to the end if that comes first.
    pub fn play_to(&mut self, moment: usize) -> Result<&GameState, Divergence> {
        while self.actions < moment && self.next().transpose()?.is_some() {}
        Ok(&self.state)
    }

    /// The latest good state.
    pub fn state(&self) -> &GameState {
        &self.state
    }

    /// How many actions led to it.
    pub fn actions(&self) -> usize {
        self.actions
    }

    /// Plays to the end, and gives the last state.
    pub fn finish(mut self) -> Result<GameState, Divergence> {
        self.try_for_each(|step| step.map(drop)).map(|()| self.state)
    }

    pub(crate) fn follow(&mut self, line: usize, entry: &Entry) -> Result<(), Divergence> {
        self.apply(line, entry).map_err(|mismatch| {
            self.rest = &[];
            // A failed check casts doubt on every action since the last good one.
            let last_good_line = match mismatch {
                Mismatch::Check { .. } => self.last_check.map_or(self.log.header_end, |it| it.0),
                _ => self.last_good_line,
            };
            Divergence {
                file: self.log.file().into(),
                line,
                actions: self.actions,
                last_good_line,
                checked: self.last_check.map_or(0, |(_, actions)| actions),
                mismatch: Box::new(mismatch),
            }
        })
    }

    fn apply(&mut self, line: usize, entry: &Entry) -> Result<(), Mismatch> {
        match entry {
            Entry::Action(action) => {
                let next = try_step(&self.state, action.clone())
                    .map_err(|why| Mismatch::Rejected(action.clone(), why))?;
                if self.invariants {
                    next.check_invariants().map_err(|it| Mismatch::Broken(action.clone(), it))?;
                }
                (self.state, self.actions) = (next, self.actions + 1);
            }
            Entry::Check(recorded) => {
                let replayed = self.state.fingerprint();
                if replayed != *recorded {
                    return Err(Mismatch::Check { recorded: *recorded, replayed });
                }
                self.last_check = Some((line, self.actions));
            }
            Entry::Note(_) | Entry::With(_) | Entry::Comment(_) => return Ok(()),
        }
        self.last_good_line = line;
        Ok(())
    }
}

impl<'a> Iterator for Replay<'a> {
    type Item = Result<Step<'a>, Divergence>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.progress.as_ref().is_some_and(Progress::is_cancelled) {
            return None;
        }
        let before = self.state.clone();
        loop {
            let (line, entry) = self.rest.split_off_first()?;
            if let Err(divergence) = self.follow(*line, entry) {
                return Some(Err(divergence));
            }
            if let Entry::Action(action) = entry {
                self.progress.iter().for_each(|progress| progress.advance(1));
                let state = self.state.clone();
                return Some(Ok(Step { number: self.actions, line: *line, action, before, state }));
            }
        }
    }
}

/// The first line of a log that the game disagrees with. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    pub(crate) file: PathBuf,
    line: usize,
    actions: usize,
    last_good_line: usize,
    checked: usize,
    mismatch: Box<Mismatch>,
}

/// How a log and the game disagree.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// The game refuses an action.
    #[error("`{0}` is rejected: {1}")]
    Rejected(Action, Rejection),
    /// A check does not hold.
    #[error("the check fails: the log has {recorded}, and the replay gives {replayed}.")]
    #[non_exhaustive]
    Check {
        /// What the log says.
        recorded: Fingerprint,
        /// What the game says.
        replayed: Fingerprint,
    },
    /// An action leads to a state that breaks an invariant.
    #[error("`{0}` breaks an invariant: {1}.")]
    Broken(Action, Violation),
}

impl Divergence {
    /// The line, counted from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The last line known to be good: the last check that held if a check fails, and otherwise the
    /// action or check before. With neither, it is the header's last line.
    pub fn last_good_line(&self) -> usize {
        self.last_good_line
    }

    /// How many actions play before the line. The log can be watched or forked that far.
    pub fn actions(&self) -> usize {
        self.actions
    }

    /// How many of those a check vouches for.
    pub fn checked_actions(&self) -> usize {
        self.checked
    }

    /// What is wrong.
    pub fn mismatch(&self) -> &Mismatch {
        &self.mismatch
    }

    pub(crate) fn explanation(&self) -> String {
        let failed_check = matches!(*self.mismatch, Mismatch::Check { .. });
        let good = if failed_check { self.checked } else { self.actions };
        let (cause, line) = (self.mismatch.to_string(), self.last_good_line);
        format!("{} The last good line is {line}, at action {good}.", harmless(&cause))
    }
}

impl fmt::Display for Divergence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", place(&self.file, Some(self.line)), self.explanation())
    }
}

impl std::error::Error for Divergence {}
