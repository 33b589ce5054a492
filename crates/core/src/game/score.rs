//! A game's score.

use std::fmt;

use super::OfView;
use crate::view::View;

/// The one number by which a game is measured: in results, ghost races, `sim` and `find`.
#[derive(Clone)]
#[non_exhaustive]
pub struct Score {
    /// What it is called, in one word.
    pub name: String,
    /// What follows the number, such as `%`.
    pub unit: String,
    pub(super) of: OfView<i64>,
}

impl Score {
    /// The viewer's.
    pub fn of(&self, view: &View) -> i64 {
        (self.of)(view)
    }

    /// "40% fame".
    pub fn told(&self, score: i64) -> String {
        format!("{score}{} {}", self.unit, self.name)
    }
}

impl fmt::Debug for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Score").field(&self.name).finish()
    }
}
