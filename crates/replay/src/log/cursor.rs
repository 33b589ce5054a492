//! A place in a log, and the state there.

use undelve_core::{Action, Fingerprinter, GameState, try_step};

use super::{Entry, Log};
use crate::divergence::{Divergence, Mismatch};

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

/// It does not borrow its log, so that one value can own both.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    /// How many entries are behind it.
    passed: usize,
    state: GameState,
    fingerprinter: Fingerprinter,
    actions: usize,
    last_good_line: usize,
    /// The line and moment of the last check that held.
    last_check: (usize, usize),
    /// Whether every state's invariants are checked.
    pub invariants: bool,
}

impl Cursor {
    pub fn new(log: &Log) -> Self {
        Self {
            passed: 0,
            state: log.start().clone(),
            fingerprinter: Fingerprinter::default(),
            actions: 0,
            last_good_line: log.header_end,
            last_check: (log.header_end, 0),
            invariants: false,
        }
    }

    pub fn state(&self) -> &GameState {
        &self.state
    }

    pub fn actions(&self) -> usize {
        self.actions
    }

    pub fn passed(&self) -> usize {
        self.passed
    }

    pub fn is_at_end(&self, log: &Log) -> bool {
        self.passed == log.entries.len()
    }

    /// Plays up to and including the next action. A divergence takes it to the end.
    pub fn step<'a>(&mut self, log: &'a Log) -> Option<Result<Step<'a>, Divergence>> {
        let before = self.state.clone();
        loop {
            let (line, entry) = log.entries.get(self.passed)?;
            self.passed += 1;
            if let Err(mismatch) = self.apply(*line, entry) {
                self.passed = log.entries.len();
                return Some(Err(self.divergence(log, *line, mismatch)));
            }
            if let Entry::Action(action) = entry {
                let state = self.state.clone();
                return Some(Ok(Step { number: self.actions, line: *line, action, before, state }));
            }
        }
    }

    fn divergence(&self, log: &Log, line: usize, mismatch: Mismatch) -> Divergence {
        let (check_line, checked) = self.last_check;
        // A failed check casts doubt on every action since the last good one.
        let last_good_line = match mismatch {
            Mismatch::Check { .. } => check_line,
            _ => self.last_good_line,
        };
        let (file, mismatch) = (log.file().into(), Box::new(mismatch));
        Divergence { file, line, actions: self.actions, last_good_line, checked, mismatch }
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
                let replayed = self.fingerprinter.of(&self.state);
                if replayed != *recorded {
                    return Err(Mismatch::Check { recorded: *recorded, replayed });
                }
                self.last_check = (line, self.actions);
            }
            Entry::Note(_) | Entry::With(_) | Entry::Comment(_) => return Ok(()),
        }
        self.last_good_line = line;
        Ok(())
    }
}
