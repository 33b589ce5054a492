//! What screens and the plain mode ask of a game in progress.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use undelve_core::{Action, Catalogue, Notice, Rejection, Tone, View};
use undelve_display::{Describer, Overlay};

use super::memories::Memories;
use crate::error::Result;
use crate::screen::Ui;

/// A game as one player or onlooker has it. No method may block for long.
#[expect(clippy::missing_errors_doc, reason = "an error from any of them ends the game")]
pub trait Session {
    /// The next thing that has happened, asked for or not. All that there is is taken before every
    /// frame.
    fn update(&mut self, ui: &mut Ui) -> Result<Option<Update>>;

    /// Asks for an action. The answer comes as an update, at once or later: a view, or a rejection.
    fn send(&mut self, action: Action) -> Result<()>;

    /// Whether an action can be sent now, and if not, why.
    fn phase(&self) -> Phase;

    /// What the hero saw some turns ago. A session that has to fetch it gives `None` until it has it,
    /// and is asked again.
    fn past(&mut self, turns_ago: u32) -> Option<View>;

    /// The player has a command ready, and is only waiting to be due. It may be said many times.
    fn nudge(&mut self) {}

    /// How soon to look for updates again; `None` if they only ever follow an action.
    fn timeout(&self) -> Option<Duration> {
        None
    }

    /// The game's log, if it is kept here.
    fn log(&self) -> Option<&Path> {
        None
    }

    /// Adds what it has to show, such as a ghost, to the picture of a view.
    fn decorate(&self, _overlay: &mut Overlay, _words: &Describer<'_>) {}

    /// Called once the player has been shown that the game is over.
    fn finish(&mut self, _ui: &mut Ui) -> Result<()> {
        Ok(())
    }

    /// Called when the player leaves, however that comes about.
    fn close(&mut self, _ui: &mut Ui) -> Result<()> {
        Ok(())
    }

    /// Its own words in the plain mode, and what they do.
    fn words(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// Takes a line if it begins with one of its own words. Any reply comes as an update.
    fn hear(&mut self, _line: &str) -> bool {
        false
    }

    /// Whether something that was sent has had no reply yet.
    fn awaits_reply(&self) -> bool {
        false
    }

    /// How to answer the question that holds the game up, if one is put to this player.
    fn question(&self) -> Option<&'static str> {
        None
    }

    /// Takes a line if it answers that question. `None` means that no more input will come.
    fn answer(&mut self, _line: Option<&str>) -> bool {
        false
    }
}

/// Something that a [`Session`] has to tell.
#[derive(Clone, Debug)]
pub enum Update {
    /// Help for the content that is being played.
    Catalogue(Arc<Catalogue>),
    /// What is known now. Its notices are told once, so it comes once.
    View(Box<View>),
    /// What was witnessed in an earlier step, in this turn, for the message history alone.
    Earlier(u64, Vec<Notice>),
    /// What the heroes remember from earlier steps, in place of all that has been noted.
    Memories(Memories),
    /// An action was refused.
    Rejected(Rejection),
    /// Words from outside the game, such as a warning or chat.
    Words(String, Tone),
}

impl From<View> for Update {
    fn from(view: View) -> Self {
        Self::View(Box::new(view))
    }
}

/// Whether a [`Session`] will take an action.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Phase {
    /// Yes.
    Ready,
    /// An action has not been answered yet. Keys are kept until it is.
    Busy,
    /// Not until someone else has acted, as this sentence says.
    Waiting(String),
    /// There is no whole view to show yet, as this sentence says.
    Loading(String),
    /// There is no hero to control, as this sentence says.
    Watching(String),
}
