//! Reading a log as far as the moment at which its replay begins.

use std::ops::ControlFlow;
use std::path::PathBuf;

use undelve_replay::{Log, Opening, Timeline, Viewpoint, Work};

use super::super::loading::{Job, Loading};
use super::Watch;
use super::playback::Playback;
use crate::error::{Error, Result};
use crate::screen::{Flow, Screen, Ui};

/// A log to watch, and how.
#[derive(Clone, Debug)]
pub struct Watching {
    /// The log.
    pub log: PathBuf,
    /// The moment to begin at.
    pub at: usize,
    /// Whether to begin paused.
    pub paused: bool,
    /// Whose eyes to see through, if not the first hero's.
    pub who: Option<String>,
}

impl Watching {
    /// Playing from the start.
    pub fn new(log: PathBuf) -> Self {
        Self { log, at: 0, paused: false, who: None }
    }
}

/// A screen that plays a log. It begins as soon as its first moment is reached, and reads the rest
/// meanwhile.
///
/// # Errors
/// If there is no such log. What is wrong with one is found later, by the screen.
pub fn watch(watching: &Watching, ui: &Ui) -> Result<Box<dyn Screen>> {
    let opening = ui.home.platform().open_log(&watching.log, &ui.game)?;
    Ok(Loading::screen(Parsing { opening, watching: watching.clone() }))
}

/// [`watch`] for a log that has been read.
///
/// # Errors
/// If it has no such moment or creature.
pub fn watch_read(log: Log, watching: &Watching) -> Result<Box<dyn Screen>> {
    let Watching { at, paused, .. } = *watching;
    if at > log.len() {
        return Err(Error::new(format!("there is no moment {at}: the log ends at {}", log.len())));
    }
    let who = watching.who.as_ref().map(|name| Viewpoint::named(log.start(), name)).transpose()?;
    let playback = Playback::new(Timeline::unread(log), who.unwrap_or_default());
    Ok(Loading::screen(Seeking { playback, at, paused }))
}

/// A log whose text is being read.
struct Parsing {
    opening: Opening,
    watching: Watching,
}

impl Job for Parsing {
    fn progress(&self) -> (usize, usize) {
        (0, self.watching.at)
    }

    fn advance(mut self, ui: &mut Ui) -> Result<ControlFlow<Flow, Self>> {
        self.opening.advance(ui.slice);
        if !self.opening.is_done() {
            return Ok(ControlFlow::Continue(self));
        }
        Ok(ControlFlow::Break(Flow::Replace(watch_read(self.opening.finish()?, &self.watching)?)))
    }
}

/// A log that is being read as far as the moment to begin at.
pub(super) struct Seeking {
    pub playback: Playback,
    pub at: usize,
    pub paused: bool,
}

impl Job for Seeking {
    fn progress(&self) -> (usize, usize) {
        (self.playback.timeline.len(), self.at)
    }

    fn advance(mut self, ui: &mut Ui) -> Result<ControlFlow<Flow, Self>> {
        let timeline = &mut self.playback.timeline;
        timeline.advance(ui.slice);
        if timeline.len() < self.at && !timeline.is_done() {
            return Ok(ControlFlow::Continue(self));
        }
        Ok(ControlFlow::Break(Flow::Replace(Box::new(Watch::new(self, ui)))))
    }
}
