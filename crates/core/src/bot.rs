//! Players that work from a [`View`] alone, for any game.

use crate::{Action, Dice, View};

/// A player that knows only what its hero does.
pub trait Bot {
    /// An action for a hero who is due.
    fn choose(&mut self, view: &View) -> Action;
}

/// Picks any legal action.
#[derive(Clone, Debug)]
pub struct Random(Dice);

impl Random {
    /// A bot with its own dice.
    pub fn new(seed: u64) -> Self {
        Self(Dice::new(seed, 0, "random bot"))
    }
}

impl Bot for Random {
    fn choose(&mut self, view: &View) -> Action {
        self.0.pick(view.legal_actions()).cloned().unwrap_or(Action::Wait)
    }
}

/// Waits for ever, accepts a loss, and takes the first of any choice that is forced on it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Idle;

impl Bot for Idle {
    fn choose(&mut self, view: &View) -> Action {
        // Waiting and resigning are each listed first, where they are legal.
        view.legal_actions().first().cloned().unwrap_or(Action::Wait)
    }
}
