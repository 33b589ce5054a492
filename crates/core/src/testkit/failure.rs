//! How a check turns out.

use std::fmt;

use super::Case;

/// What a property says of a step: a `bool`, or a `Result` whose error says what went wrong.
pub trait Verdict {
    /// What went wrong, if anything did.
    fn complaint(self) -> Option<String>;
}

impl Verdict for bool {
    fn complaint(self) -> Option<String> {
        (!self).then(|| "the property does not hold".into())
    }
}

impl<E: fmt::Display> Verdict for Result<(), E> {
    fn complaint(self) -> Option<String> {
        self.err().map(|why| why.to_string())
    }
}

/// Why a check failed. `Debug` prints the same as `Display`, so that `unwrap` reads well.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// The last step of a shrunk case breaks the property.
    #[error("{why}, at the last of these {} actions, {case:?}", case.actions().len())]
    #[non_exhaustive]
    Broken {
        /// What went wrong.
        why: String,
        /// The play that shows it.
        case: Case,
    },
    /// No step met the precondition, so nothing was tested.
    #[error("the precondition held in none of {steps} steps; change the start or the weights")]
    #[non_exhaustive]
    Vacuous {
        /// How many steps were tried.
        steps: u64,
    },
}

impl Failure {
    /// The shrunk case, if there is one.
    pub fn case(&self) -> Option<&Case> {
        if let Self::Broken { case, .. } = self { Some(case) } else { None }
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
