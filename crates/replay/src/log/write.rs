//! Making logs, and turning them into text.

use std::path::Path;

use undelve_core::{Action, GameState};

use super::note::GAME;
use super::{Cursor, Draft, Entry, Extent, Log, Note, start};
use crate::error::{Error, ErrorKind};
use crate::files::{Existing, write_file};
use crate::limits;
use crate::progress::Progress;

impl Log {
    /// The log of some actions from any state, such as a failed property's case. Rejected actions
    /// change nothing, and become comments.
    pub fn record(start: &GameState, actions: impl IntoIterator<Item = Action>) -> Self {
        let mut draft = Draft::new(start);
        actions.into_iter().for_each(|action| draft.play(action));
        draft.finish()
    }

    /// The same game with `start` and checks, keeping its notes and comments.
    ///
    /// # Errors
    ///
    /// If the log diverges, or the progress, which counts its actions, is cancelled.
    pub fn seal(&self, progress: &Progress) -> Result<Self, Error> {
        self.copy_into(Draft::copy_of(self), usize::MAX, progress)
    }

    /// A new log of the first `actions` actions, or all if there are fewer. It is marked as a fork,
    /// and has no notes.
    ///
    /// # Errors
    ///
    /// If the log diverges before that point, or the progress, which counts those actions, is
    /// cancelled.
    pub fn fork(&self, actions: usize, progress: &Progress) -> Result<Self, Error> {
        let actions = actions.min(self.len());
        self.copy_into(Draft::fork_of(self, actions), actions, progress)
    }

    /// The log as it is written, always with `start`.
    ///
    /// # Errors
    ///
    /// If the text could not be read back: it is beyond the [`limits`], say, or the first state holds a
    /// memory that is not registered.
    pub fn to_text(&self) -> Result<String, Error> {
        self.text().map(|(text, _)| text).map_err(|kind| Error::new(&self.file, kind))
    }

    /// Writes the log to a file, whole or not at all.
    ///
    /// # Errors
    ///
    /// As [`to_text`](Log::to_text) and [`write_file`] fail.
    pub fn save(&self, path: impl AsRef<Path>, existing: Existing) -> Result<(), Error> {
        let (text, _) = self.text().map_err(|kind| Error::new(path.as_ref(), kind))?;
        write_file(path, text.as_bytes(), existing)
    }

    pub(crate) fn text(&self) -> Result<(String, Extent), ErrorKind> {
        let start =
            self.packed.clone().map_or_else(|| start::pack(&self.start).map(Into::into), Ok)?;
        let fork = self.fork.map(|actions| format!("fork {actions}\n")).unwrap_or_default();
        let game = self.game.as_ref().and_then(|game| Note::new(GAME, game).ok()).map(Entry::Note);
        let body = lines(game.iter().chain(self.entries.iter().map(|(_, entry)| entry)))?;
        let seed = self.start.world().seed();
        let text = format!("undelve-log 1\nseed {seed}\n{fork}start {start}\n{body}");
        Extent::of(text.as_bytes()).map(|extent| (text, extent))
    }

    fn copy_into(&self, mut draft: Draft, most: usize, progress: &Progress) -> Result<Self, Error> {
        progress.add_to_total(most.min(self.len()));
        let mut cursor = Cursor::new(self);
        while cursor.actions() < most && !cursor.is_at_end(self) {
            self.unless_cancelled(progress)?;
            progress.advance(draft.copy_step(self, &mut cursor).transpose()?.iter().len());
        }
        Ok(draft.finish())
    }
}

/// Entries as text, each with its line end, if each can be read back.
pub(crate) fn lines<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> Result<String, ErrorKind> {
    let line = |entry: &Entry| {
        let line = entry.to_string();
        ErrorKind::check_size("a line", line.len(), limits::LINE_BYTES)?;
        if matches!(entry, Entry::Action(_)) && Entry::parse(&line).as_ref() != Ok(entry) {
            return Err(ErrorKind::Unreadable(format!(
                "the action {}",
                crate::text::quoted(&line)
            )));
        }
        Ok(line + "\n")
    };
    entries.into_iter().map(line).collect()
}
