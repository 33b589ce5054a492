//! "Could I have survived?", asked on another thread so that the end screen stays alive.

use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};

use undelve_core::standard;
use undelve_replay::{
    Existing, HINDSIGHT_BUDGET, Hindsight, Log, Progress, Timeline, hindsight, unused_path,
};

use crate::{Error, Result};

/// A search that is under way. Dropping it ends it.
pub struct Search {
    log: PathBuf,
    progress: Progress,
    thread: Option<JoinHandle<Result<Hindsight>>>,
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
            let timeline = Timeline::new(Log::read(path, &standard::ruleset())?, &shared)?;
            Ok(hindsight(&timeline, HINDSIGHT_BUDGET, &shared))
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

    /// The verdict, once. A line that lives is saved beside the game's log.
    pub fn poll(&mut self) -> Option<Result<Verdict>> {
        let found = self.thread.take_if(|it| it.is_finished())?.join();
        Some(found.unwrap_or_else(|_| Err(Error::new("the search failed"))).and_then(|found| {
            let mut verdict = Verdict { sentence: found.to_string(), escape: None };
            if let Hindsight::Survivable(escape) = found {
                let mut name = self.log.file_stem().unwrap_or_default().to_owned();
                name.push("-hindsight.log");
                let path = unused_path(self.log.with_file_name(name));
                escape.log.save(&path, Existing::Keep)?;
                verdict.escape = Some((path, escape.moment));
            }
            Ok(verdict)
        }))
    }
}

impl Drop for Search {
    fn drop(&mut self) {
        self.hurry();
    }
}
