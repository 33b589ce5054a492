//! "Could I have survived?", asked a slice at a time so that the end screen stays alive.

use std::path::{Path, PathBuf};

use undelve_replay::{HINDSIGHT_BUDGET, Hindsight, HindsightSearch, Timeline, Work};

use crate::error::Result;
use crate::screen::Ui;

/// A search that is under way.
pub struct Search {
    log: PathBuf,
    work: HindsightSearch,
}

/// What a search found.
pub struct Verdict {
    pub sentence: String,
    /// The log of the line that lives, and the moment at which it parts from the game.
    pub escape: Option<(PathBuf, usize)>,
}

impl Search {
    pub fn begin(log: &Path, ui: &Ui) -> Result<Self> {
        let timeline = Timeline::unread(ui.home.platform().read_log(log, &ui.game)?);
        Ok(Self { log: log.into(), work: HindsightSearch::new(timeline, HINDSIGHT_BUDGET) })
    }

    /// How many actions it has tried, and may.
    pub fn progress(&self) -> (usize, usize) {
        (self.work.done(), self.work.total())
    }

    /// How much of its budget it has used.
    pub fn percent(&self) -> usize {
        (self.work.done() * 100 / self.work.total().max(1)).min(100)
    }

    /// Says whether it is done.
    pub fn advance(&mut self, ui: &Ui) -> bool {
        self.work.advance(ui.slice);
        self.work.is_done()
    }

    /// The best that it has found so far. A line that lives is saved beside the game's log.
    pub fn verdict(self, ui: &Ui) -> Result<Verdict> {
        let found = self.work.finish();
        let mut verdict = Verdict { sentence: found.to_string(), escape: None };
        if let Hindsight::Survivable(escape) = found {
            let mut name = self.log.file_stem().unwrap_or_default().to_owned();
            name.push("-hindsight.log");
            let path = ui.home.platform().unused(&self.log.with_file_name(name));
            ui.home.platform().save_log(&path, &escape.log)?;
            verdict.escape = Some((path, escape.moment));
        }
        Ok(verdict)
    }
}
