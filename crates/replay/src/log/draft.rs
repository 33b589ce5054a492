//! A log being made, which adds its own checks.

use undelve_core::{Action, GameState, try_step};

use super::{Cursor, Entry, Log, Step};
use crate::divergence::Divergence;

/// How many actions come between checks.
pub(crate) const CHECK_EVERY: usize = 64;

#[derive(Debug)]
pub(crate) struct Draft {
    log: Log,
    state: GameState,
    keeps_notes: bool,
}

impl Draft {
    /// A new game.
    pub fn new(start: &GameState) -> Self {
        let log = Log {
            file: "new log".into(),
            game: start.ruleset().registry().name().map(Into::into),
            start: start.clone(),
            packed: None,
            is_sealed: true,
            fork: None,
            header_end: 3,
            entries: Vec::new(),
            actions: 0,
            whole: None,
            warning: None,
        };
        let mut draft = Self { log, state: start.clone(), keeps_notes: true };
        draft.push(Entry::build());
        draft
    }

    /// The beginning of a sealed copy of a log.
    pub fn copy_of(log: &Log) -> Self {
        let mut draft = Self::new(&log.start);
        (draft.log.fork, draft.log.header_end) = (log.fork, 3 + usize::from(log.fork.is_some()));
        draft.log.entries.clear();
        if log.is_sealed {
            (draft.log.game, draft.log.packed) = (log.game.clone(), log.packed.clone());
        } else {
            draft.push(Entry::build());
        }
        draft
    }

    /// The beginning of a fork that is to take so many of a log's actions.
    pub fn fork_of(log: &Log, actions: usize) -> Self {
        let mut draft = Self { keeps_notes: false, ..Self::copy_of(log) };
        (draft.log.fork, draft.log.header_end) = (Some(actions), 4);
        draft.log.entries.clear();
        draft
    }

    /// A fork with those actions in it already, for a caller who has replayed them to this state.
    pub fn verified_fork_of(log: &Log, actions: usize, state: GameState) -> Self {
        let mut draft = Self { state, ..Self::fork_of(log, actions) };
        for (_, entry) in &log.entries {
            match entry {
                _ if draft.log.actions == actions => break,
                Entry::Note(_) | Entry::With(_) => {}
                entry => draft.push(entry.clone()),
            }
        }
        draft
    }

    pub fn push(&mut self, entry: Entry) {
        let Log { header_end, game, entries, actions, .. } = &mut self.log;
        *actions += usize::from(matches!(entry, Entry::Action(_)));
        entries.push((*header_end + usize::from(game.is_some()) + entries.len() + 1, entry));
    }

    /// Adds an action, or a comment if it is rejected.
    pub fn play(&mut self, action: Action) {
        match try_step(&self.state, action.clone()) {
            Ok(next) => self.act(action, next),
            Err(why) => self.push(Entry::Comment(format!("{action}: {why}").into())),
        }
    }

    /// Moves a cursor on by a step of its log, and copies what it passes.
    pub fn copy_step<'a>(
        &mut self,
        log: &'a Log,
        cursor: &mut Cursor,
    ) -> Option<Result<Step<'a>, Divergence>> {
        let (from, step) = (cursor.passed(), cursor.step(log));
        if matches!(step, Some(Err(_))) {
            return step;
        }
        for (_, entry) in &log.entries[from..cursor.passed()] {
            match entry {
                Entry::Action(action) => self.act(action.clone(), cursor.state().clone()),
                Entry::Check(_) => {}
                Entry::Note(_) | Entry::With(_) if !self.keeps_notes => {}
                entry => self.push(entry.clone()),
            }
        }
        step
    }

    pub fn finish(mut self) -> Log {
        if self.log.unchecked() > 0 {
            self.push(Entry::Check(self.state.fingerprint()));
        }
        self.log
    }

    fn act(&mut self, action: Action, next: GameState) {
        self.state = next;
        self.push(Entry::Action(action));
        if self.log.actions.is_multiple_of(CHECK_EVERY) {
            self.push(Entry::Check(self.state.fingerprint()));
        }
    }
}
