//! A stack of screens, with no terminal and no clock of its own, so that tests can drive it.

use std::path::PathBuf;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::draw::{self, Theme};
use crate::home::{Home, Settings};
use crate::input::{Control, Input, Keymap};
use crate::{Error, Result};

/// Something that fills the terminal and takes its input.
pub trait Screen {
    /// Draws on a blank canvas of any size, in true colour.
    fn draw(&mut self, canvas: &mut Buffer, ui: &Ui);

    /// Reacts to the player.
    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow>;

    /// Gets on with its own work. It is called before every frame.
    fn tick(&mut self, _ui: &mut Ui) -> Result<Flow> {
        Ok(Flow::Stay)
    }

    /// How soon it wants another tick and frame with no input; `None` lets the process sleep.
    fn patience(&self, _ui: &Ui) -> Option<Duration> {
        None
    }

    /// Called once when it is taken off the stack, for whatever reason.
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
    /// Out of the program.
    Quit,
}

/// What all screens share.
#[derive(Debug)]
pub struct Ui {
    /// The player's folders.
    pub home: Home,
    /// The player's choices, as the command line has overridden them.
    pub settings: Settings,
    /// The player's keys.
    pub keymap: Keymap,
    /// What the terminal can show.
    pub theme: Theme,
    /// The folder of content that the command line named, for every new game.
    pub content: Option<PathBuf>,
    /// The time since the program began.
    pub now: Duration,
    /// Trouble that is not fatal, for the next screen that can show it.
    pub warnings: Vec<String>,
    /// Lines to print once the terminal is restored.
    pub parting: Vec<String>,
}

impl Ui {
    /// With the settings and keys stored in a home, for a terminal that can show anything.
    pub fn new(home: Home) -> Self {
        let mut warnings = Vec::new();
        let (settings, keymap) = (home.settings(&mut warnings), home.keymap(&mut warnings));
        let (theme, content, now, parting) = Default::default();
        Self { home, settings, keymap, theme, content, now, warnings, parting }
    }

    /// A hint for the bottom line: a control's key, and what it does.
    pub fn hint(&self, control: Control, does: &str) -> (String, String) {
        (self.keymap.label(control), does.into())
    }
}

/// The whole program, less the terminal.
pub struct App {
    ui: Ui,
    screens: Vec<Box<dyn Screen>>,
}

impl App {
    /// Begins at a screen.
    pub fn new(ui: Ui, first: Box<dyn Screen>) -> Self {
        Self { ui, screens: vec![first] }
    }

    /// What the screens share.
    pub fn ui(&self) -> &Ui {
        &self.ui
    }

    /// Whether any screen is left.
    pub fn is_running(&self) -> bool {
        !self.screens.is_empty()
    }

    /// Passes an input, made at a time since the program began, to the top screen.
    pub fn input(&mut self, input: Input, now: Duration) -> Result<()> {
        self.ui.now = now;
        let Some(top) = self.screens.last_mut() else { return Ok(()) };
        let flow = top.input(input, &mut self.ui)?;
        self.follow(flow)?;
        self.tick(now)
    }

    /// Lets the top screen get on with its work.
    pub fn tick(&mut self, now: Duration) -> Result<()> {
        self.ui.now = now;
        while let Some(top) = self.screens.last_mut() {
            match top.tick(&mut self.ui)? {
                Flow::Stay => break,
                flow => self.follow(flow)?,
            }
        }
        Ok(())
    }

    /// How soon the next tick and frame are wanted, if nothing happens before.
    pub fn patience(&self) -> Option<Duration> {
        self.screens.last()?.patience(&self.ui)
    }

    /// The picture, in the colours and characters that the terminal has.
    pub fn frame(&mut self, width: u16, height: u16) -> Buffer {
        let mut canvas = Buffer::empty(Rect::new(0, 0, width, height));
        let all = canvas.area;
        draw::clear(&mut canvas, all, draw::ink::NIGHT);
        if let Some(top) = self.screens.last_mut() {
            top.draw(&mut canvas, &self.ui);
        }
        self.ui.theme.adapt(&mut canvas);
        canvas
    }

    /// Closes every screen, even if one fails to.
    pub fn quit(&mut self) -> Result<()> {
        let closed: Vec<_> =
            self.screens.drain(..).rev().map(|mut it| it.close(&mut self.ui)).collect();
        closed.into_iter().collect()
    }

    fn follow(&mut self, flow: Flow) -> Result<()> {
        if matches!(flow, Flow::Close | Flow::Fail(_) | Flow::Replace(_))
            && let Some(mut top) = self.screens.pop()
        {
            top.close(&mut self.ui)?;
        }
        match flow {
            Flow::Open(screen) | Flow::Replace(screen) => self.screens.push(screen),
            Flow::Restart(screen) => self.quit().map(|()| self.screens.push(screen))?,
            Flow::Fail(error) if self.screens.is_empty() => return Err(error),
            Flow::Fail(error) => self.ui.warnings.push(error.to_string()),
            Flow::Quit => self.quit()?,
            Flow::Stay | Flow::Close => {}
        }
        Ok(())
    }
}

/// The shortest of some [patiences](Screen::patience).
pub fn soonest(waits: impl IntoIterator<Item = Option<Duration>>) -> Option<Duration> {
    waits.into_iter().flatten().min()
}
