//! "Could I have survived?", asked on another thread so that the end screen stays alive.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use undelve_core::standard;
use undelve_replay::files::unused_path;
use undelve_replay::{Existing, HINDSIGHT_BUDGET, Hindsight, Log, Progress, Timeline, hindsight};

use crate::{Error, Result};

/// A search that is under way. Dropping it ends it.
pub struct Search {
    log: PathBuf,
    progress: Progress,
    /// It finds nothing if it is hurried before it has read the log.
    thread: Option<JoinHandle<Result<Option<Hindsight>>>>,
}

/// What a search found.
pub struct Verdict {
    pub sentence: String,
    /// The log of the line that lives, and the moment at which it parts from the game.
    pub escape: Option<(PathBuf, usize)>,
}

impl Search {
    pub fn begin(log: &Path) -> Self {
        let progress = Progress::new();
        let (path, shared) = (log.to_owned(), progress.clone());
        let thread = thread::spawn(move || {
            let timeline = Timeline::new(Log::read(path, &standard::ruleset())?, &shared).ok();
            Ok(timeline.map(|it| hindsight(&it, HINDSIGHT_BUDGET, &shared)))
        });
        Self { log: log.into(), progress, thread: Some(thread) }
    }

    /// How much of its budget it has used.
    pub fn percent(&self) -> usize {
        (self.progress.done() * 100 / self.progress.total().max(HINDSIGHT_BUDGET)).min(100)
    }

    /// Asks for the best that it has so far.
    pub fn hurry(&self) {
        self.progress.cancel();
    }

    /// Whether [`Search::verdict`] is ready.
    pub fn is_done(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// What it found. A line that lives is saved beside the game's log.
    pub fn verdict(mut self) -> Result<Option<Verdict>> {
        let found = self.thread.take().and_then(|it| it.join().ok());
        let Some(found) = found.ok_or_else(|| Error::new("the search failed"))?? else {
            return Ok(None);
        };
        let mut verdict = Verdict { sentence: found.to_string(), escape: None };
        if let Hindsight::Survivable(escape) = found {
            let mut name = self.log.file_stem().unwrap_or_default().to_owned();
            name.push("-hindsight.log");
            let path = unused_path(self.log.with_file_name(name));
            escape.log.save(&path, Existing::Keep)?;
            verdict.escape = Some((path, escape.moment));
        }
        Ok(Some(verdict))
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.hurry();
    }
}
