//! A moment in one line.

use std::fmt;

use serde::Serialize;
use undelve_core::show::count;
use undelve_core::{Fingerprint, GameState, Name, harmless};

/// What identifies a moment of a game.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// How many actions led to it.
    pub actions: usize,
    /// Its turn.
    pub turn: u64,
    /// `playing`, or the ending's name.
    pub outcome: Name,
    /// The hash of its state.
    pub fingerprint: Fingerprint,
}

impl Summary {
    /// Of the state after some actions.
    pub fn new(state: &GameState, actions: usize) -> Self {
        let (turn, outcome) = (state.turn(), state.outcome().name().into());
        Self { actions, turn, outcome, fingerprint: state.fingerprint() }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { actions, turn, outcome, fingerprint } = self;
        let (actions, outcome) = (count(*actions, "action"), harmless(outcome));
        write!(f, "{actions}, turn {turn}, {outcome}, fingerprint {fingerprint}")
    }
}
