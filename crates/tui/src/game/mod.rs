//! The one interface through which the screens reach a game, whether it is local, replayed or remote.

mod new;
mod solo;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use undelve_core::{Action, Catalogue, Notice, Rejection, Tone, View};

use crate::{Result, Ui};
pub use new::NewGame;
pub use solo::Solo;

/// A game as one player or onlooker has it. No method may block for long.
pub trait Game {
    /// The next thing that has happened, asked for or not. The screens take all that there is
    /// before every frame.
    fn news(&mut self) -> Result<Option<News>>;

    /// Asks for an action. The answer comes as news, at once or later: a view, or a rejection.
    /// An error ends the program, so it is for a game that cannot go on.
    fn send(&mut self, action: Action) -> Result<()>;

    /// Whether an action can be sent now, and if not, why.
    fn phase(&self) -> Phase;

    /// The player has a command ready, and is only waiting to be due. It may be said many times.
    fn nudge(&mut self) {}

    /// What the hero saw some turns ago. A game that has to fetch it gives `None` until it has it,
    /// and is asked again.
    fn past(&mut self, turns_ago: u32) -> Option<View>;

    /// How soon to look for news again; `None` if it only ever follows an action.
    fn patience(&self) -> Option<Duration> {
        None
    }

    /// The game's log, if it is on this machine.
    fn log(&self) -> Option<&Path> {
        None
    }

    /// Called once the screens have been shown that the game is over.
    fn finish(&mut self, _ui: &mut Ui) -> Result<()> {
        Ok(())
    }

    /// Called when the player leaves, however that comes about.
    fn close(&mut self, _ui: &mut Ui) -> Result<()> {
        Ok(())
    }
}

/// Something that a [`Game`] has to tell.
#[derive(Clone, Debug)]
pub enum News {
    /// Help for the content that is being played.
    Catalogue(Arc<Catalogue>),
    /// What is known now. Its notices are told once, so it comes once.
    View(Box<View>),
    /// What was witnessed in an earlier step, in this turn, for the message history alone.
    Earlier(u64, Vec<Notice>),
    /// An action was refused.
    Rejected(Rejection),
    /// Words from outside the game, such as a warning or chat.
    Words(String, Tone),
}

impl From<View> for News {
    fn from(view: View) -> Self {
        Self::View(Box::new(view))
    }
}

/// Whether a [`Game`] will take an action.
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
