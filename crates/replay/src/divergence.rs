//! Where a log stops agreeing with the game.

use std::fmt;
use std::path::PathBuf;

use undelve_core::{Action, Fingerprint, Rejection, Violation, harmless};

use crate::text::place;

/// The first line of a log that the game disagrees with. It prints as `file:line: cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Divergence {
    pub(crate) file: PathBuf,
    pub(crate) line: usize,
    pub(crate) actions: usize,
    pub(crate) last_good_line: usize,
    pub(crate) checked: usize,
    pub(crate) mismatch: Box<Mismatch>,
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
