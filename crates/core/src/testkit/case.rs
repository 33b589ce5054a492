//! A stretch of play.

use std::fmt;

use crate::{Action, GameState, step};

/// A start and some actions. It prints as a small map and the lines of a log.
#[derive(Clone, PartialEq, Eq)]
pub struct Case {
    pub(super) start: GameState,
    pub(super) actions: Vec<Action>,
}

impl Case {
    /// The state that it starts from.
    pub fn start(&self) -> &GameState {
        &self.start
    }

    /// Its actions. Some may be rejected.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Each step as the state before, the action, and the state after.
    pub fn steps(&self) -> impl Iterator<Item = (GameState, &Action, GameState)> {
        self.actions.iter().scan(self.start.clone(), |state, action| {
            let after = step(state, action.clone());
            Some((std::mem::replace(state, after.clone()), action, after))
        })
    }

    /// The state that it ends in.
    pub fn end(&self) -> GameState {
        self.actions.iter().fold(self.start.clone(), |state, action| step(&state, action.clone()))
    }
}

impl fmt::Debug for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "from {:?}", self.start)?;
        self.actions.iter().try_for_each(|action| writeln!(f, "{action}"))
    }
}
