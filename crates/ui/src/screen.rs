//! What a screen is, and what all screens share.

use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use undelve_core::Game;
use undelve_display::Theme;

use crate::error::{Error, Result};
use crate::frame::{Frame, Hint};
use crate::home::{Home, Settings};
use crate::input::{Control, Input, Keymap};
use crate::platform::Platform;

/// Something that fills the screen and takes its input.
#[expect(clippy::missing_errors_doc, reason = "an error from any of them ends the program")]
pub trait Screen {
    /// Adds what it shows to a frame.
    fn show(&self, frame: &mut Frame, ui: &Ui);

    /// Reacts to the player.
    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow>;

    /// Does a short slice of its own work. It is called at least once before every frame.
    fn tick(&mut self, _ui: &mut Ui) -> Result<Flow> {
        Ok(Flow::Stay)
    }

    /// How soon it wants another tick with no input. `None` lets the frontend sleep, and zero means that
    /// there is work to do.
    fn timeout(&self, _ui: &Ui) -> Option<Duration> {
        None
    }

    /// Called once when it is closed, for whatever reason.
    fn close(&mut self, _ui: &mut Ui) -> Result<()> {
        Ok(())
    }
}

/// Where a screen sends the player.
pub enum Flow {
    /// Nowhere.
    Stay,
    /// Back to the screen below, or out of the program.
    Close,
    /// The same, with a cause for that screen to show, or for the program to end with.
    Fail(Error),
    /// To another screen, and back here afterwards.
    Open(Box<dyn Screen>),
    /// To another screen, for good.
    Replace(Box<dyn Screen>),
    /// To another screen, closing all that are open.
    Restart(Box<dyn Screen>),
    /// To the title, closing all that are open.
    Title,
    /// On with the game in a log that was forked from the one being watched.
    TakeOver(PathBuf),
    /// Out of the program.
    Quit,
}

/// Something to tell a player who has left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Parting {
    /// Where a game's log is, and what they might do next.
    Log(PathBuf, Next),
    /// Anything else.
    Words(String),
}

/// What a player who has left a game might do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// Go on with it.
    Resume,
    /// Watch it, since it is over.
    Watch,
    /// Start a real one, since it was the tutorial.
    Play,
}

/// What all screens share.
pub struct Ui {
    /// The game.
    pub game: Arc<Game>,
    /// The player's own files.
    pub home: Home,
    /// The player's choices, as the frontend has overridden them.
    pub settings: Settings,
    /// The player's keys.
    pub keymap: Keymap,
    /// What the screen can show, as far as the frontend can tell.
    pub device: Theme,
    /// Whether it runs in a terminal, which can be left, and has colours, fonts and a mouse to set.
    pub is_terminal: bool,
    /// How many steps of long work each tick does.
    pub slice: usize,
    /// A folder of content for every new game.
    pub content: Option<PathBuf>,
    /// The time since the program began.
    pub now: Duration,
    /// Trouble that is not fatal, for the next screen that can show it.
    pub warnings: Vec<String>,
    /// What to tell the player once the last screen has closed.
    pub parting: Vec<Parting>,
}

impl Ui {
    /// With the stored settings and keys, for a screen that can show anything.
    pub fn new(game: Game, platform: Rc<dyn Platform>) -> Self {
        let (game, mut warnings) = (Arc::new(game), Vec::new());
        let home = Home::new(game.clone(), platform);
        let (settings, keymap) = (home.settings(&mut warnings), home.keymap(&mut warnings));
        let (device, content, now, parting) = Default::default();
        Self {
            game,
            home,
            settings,
            keymap,
            device,
            is_terminal: true,
            slice: 32,
            content,
            now,
            warnings,
            parting,
        }
    }

    /// What to draw for: what the settings ask, or else what the screen has.
    pub fn theme(&self) -> Theme {
        let colours = self.settings.colours.unwrap_or(self.device.colours);
        Theme { colours, ascii: self.settings.ascii || self.device.ascii }
    }

    /// The time, unless nothing is to move.
    pub(crate) fn clock(&self) -> Option<Duration> {
        self.settings.animation.then_some(self.now)
    }

    /// A control's key, and what it does.
    pub(crate) fn hint(&self, control: Control, does: &str) -> Hint {
        (self.keymap.label(control), does.into())
    }
}

/// The shortest of some [timeouts](Screen::timeout).
pub fn soonest(timeouts: impl IntoIterator<Item = Option<Duration>>) -> Option<Duration> {
    timeouts.into_iter().flatten().min()
}
