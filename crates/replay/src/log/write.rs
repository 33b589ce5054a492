//! Making logs, and turning them into text.

use std::path::Path;

use undelve_core::{Action, GameState, try_step};

use super::entry::Entry;
use super::{Log, limits, start};
use crate::error::{Error, ErrorKind};
use crate::files::{Existing, write_file};
use crate::progress::Progress;
use crate::replay::Replay;

/// How many actions come between checks.
pub(crate) const CHECK_EVERY: usize = 64;

impl Log {
    /// The log of some actions from any state, such as a failed property's case. Rejected actions
    /// change nothing, and become comments.
    pub fn record(start: &GameState, actions: impl IntoIterator<Item = Action>) -> Self {
        let mut draft = Draft::new(start, None);
        draft.push(Entry::build());
        actions.into_iter().for_each(|action| draft.play(action));
        draft.finish()
    }

    /// The same game with `start` and checks, keeping its notes and comments. It fails if the log
    /// diverges, or if the progress, which counts its actions, is cancelled.
    pub fn seal(&self, progress: &Progress) -> Result<Self, Error> {
        let mut draft = Draft::new(&self.start, self.fork);
        if !self.sealed {
            draft.push(Entry::build());
        }
        draft.copy(self, usize::MAX, |_| true, progress)?;
        Ok(draft.finish())
    }

    /// A new log of the first `actions` actions, or all if there are fewer. It is marked as a fork,
    /// and has no notes. What is wrong with this log after that point does not matter; otherwise it
    /// fails as [`seal`](Log::seal) does.
    pub fn fork(&self, actions: usize, progress: &Progress) -> Result<Self, Error> {
        self.branch(actions, &[], progress)
    }

    /// A fork that goes on with other actions.
    pub(crate) fn branch(
        &self,
        actions: usize,
        then: &[Action],
        progress: &Progress,
    ) -> Result<Self, Error> {
        let actions = actions.min(self.len());
        let mut draft = Draft::new(&self.start, Some(actions));
        draft.copy(self, actions, |entry| matches!(entry, Entry::Comment(_)), progress)?;
        then.iter().cloned().for_each(|action| draft.play(action));
        Ok(draft.finish())
    }

    /// The log as it is written, always with `start`. It fails only beyond the [`limits`].
    pub fn to_text(&self) -> Result<String, Error> {
        self.text().map_err(|kind| Error::new(&self.file, kind))
    }

    /// Writes the log to a file, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>, existing: Existing) -> Result<(), Error> {
        let text = self.text().map_err(|kind| Error::new(path.as_ref(), kind))?;
        write_file(path, text.as_bytes(), existing)
    }

    pub(crate) fn text(&self) -> Result<String, ErrorKind> {
        let (seed, start) = (self.start.world().seed(), start::pack(&self.start)?);
        let fork = self.fork.map(|actions| format!("fork {actions}\n")).unwrap_or_default();
        let body = lines(self.entries.iter().map(|(_, entry)| entry))?;
        let text = format!("undelve-log 1\nseed {seed}\n{fork}start {start}\n{body}");
        check_extent(text.len(), text.lines().count()).map(|()| text)
    }
}

/// Entries as text, each with its line end.
pub(crate) fn lines<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Result<String, ErrorKind> {
    let line = |entry: &Entry| {
        let line = entry.to_string();
        ErrorKind::check_size("a line", line.len(), limits::LINE_BYTES).map(|()| line + "\n")
    };
    entries.into_iter().map(line).collect()
}

pub(crate) fn check_extent(bytes: usize, lines: usize) -> Result<(), ErrorKind> {
    if lines > limits::LINES {
        return Err(ErrorKind::TooLarge { what: "the log", limit: limits::LINES, unit: "lines" });
    }
    ErrorKind::check_size("the log", bytes, limits::FILE_BYTES)
}

/// A log being made, which adds its own checks.
struct Draft {
    log: Log,
    state: GameState,
    actions: usize,
}

impl Draft {
    fn new(start: &GameState, fork: Option<usize>) -> Self {
        let log = Log {
            file: "new log".into(),
            start: start.clone(),
            sealed: true,
            fork,
            header_end: 3 + usize::from(fork.is_some()),
            entries: Vec::new(),
            warning: None,
        };
        Self { log, state: start.clone(), actions: 0 }
    }

    fn push(&mut self, entry: Entry) {
        self.log.entries.push((self.log.header_end + self.log.entries.len() + 1, entry));
    }

    fn play(&mut self, action: Action) {
        match try_step(&self.state, action.clone()) {
            Ok(next) => self.act(action, next),
            Err(why) => self.push(Entry::Comment(format!("{action}: {why}").into())),
        }
    }

    fn act(&mut self, action: Action, next: GameState) {
        (self.state, self.actions) = (next, self.actions + 1);
        self.push(Entry::Action(action));
        if self.actions.is_multiple_of(CHECK_EVERY) {
            self.push(Entry::Check(self.state.fingerprint()));
        }
    }

    /// Takes up to `most` actions of a log, and those of its notes and comments that `keep` wants.
    fn copy(
        &mut self,
        log: &Log,
        most: usize,
        keep: fn(&Entry) -> bool,
        progress: &Progress,
    ) -> Result<(), Error> {
        progress.add_to_total(most.min(log.len()));
        let mut replay = Replay::new(log);
        for (line, entry) in &log.entries {
            if self.actions == most {
                break;
            }
            log.unless_cancelled(progress)?;
            replay.follow(*line, entry)?;
            match entry {
                Entry::Action(action) => {
                    self.act(action.clone(), replay.state().clone());
                    progress.advance(1);
                }
                Entry::Check(_) => {}
                other if keep(other) => self.push(other.clone()),
                _ => {}
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Log {
        if self.log.unchecked() > 0 {
            self.push(Entry::Check(self.state.fingerprint()));
        }
        self.log
    }
}
