//! A stretch of play, and how it shrinks.

use std::fmt;

use proptest::strategy::ValueTree;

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

/// Tries cutting out runs of actions, long ones first, until no single action can go.
#[derive(Clone, Debug)]
pub struct Shrinking {
    /// The shortest case known to fail.
    best: Case,
    /// The run cut from it for the present try.
    cut: std::ops::Range<usize>,
    /// The length of the runs being tried, and where the next one ends.
    run: usize,
    end: usize,
    improved: bool,
}

impl Shrinking {
    pub(super) fn new(best: Case) -> Self {
        let length = best.actions.len();
        Self { best, cut: 0..0, run: length, end: length, improved: false }
    }

    /// Sets up the next try; false if there is none left.
    fn advance(&mut self) -> bool {
        self.cut = 0..0;
        while self.run == 0 || self.end < self.run {
            self.run = match self.run {
                0 | 1 if std::mem::take(&mut self.improved) => 3,
                0 | 1 => return false,
                short @ 2..=4 => short - 1,
                long => long / 2,
            };
            self.end = self.best.actions.len();
        }
        self.cut = self.end - self.run..self.end;
        // Short runs are tried at every offset, since a step and its reverse only go as a pair.
        self.end -= if self.run <= 3 { 1 } else { self.run };
        true
    }
}

impl ValueTree for Shrinking {
    type Value = Case;

    fn current(&self) -> Case {
        let mut case = self.best.clone();
        case.actions.drain(self.cut.clone());
        case
    }

    fn simplify(&mut self) -> bool {
        if !self.cut.is_empty() {
            (self.best, self.end, self.improved) = (self.current(), self.cut.start, true);
        }
        self.advance()
    }

    fn complicate(&mut self) -> bool {
        self.advance()
    }
}
