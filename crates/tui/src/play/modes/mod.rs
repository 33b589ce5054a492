//! What a key can open over the game: a question, a cursor, a list or the timeline.

mod aim;
mod ask;
mod chart;
mod choose;
mod examine;
mod timeline;

use ratatui::buffer::Buffer;
use undelve_core::Action;

use super::errand::Task;
use crate::describe::Describer;
use crate::draw::Hint;
use crate::game::Game;
use crate::input::{Control, Input};
use crate::stage::{Overlay, Stage};
use crate::{Screen, Ui};
pub use aim::Aim;
pub use ask::{Confirm, Which};
pub use chart::Chart;
pub use choose::Choose;
pub use examine::{Examine, trail};
pub use timeline::{Offer, Timeline};

/// What a mode can see.
pub struct Scope<'a> {
    pub words: Describer<'a>,
    pub stage: &'a Stage,
    pub ui: &'a Ui,
}

/// Something that takes the input for a while.
pub trait Mode {
    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply;

    /// The keys to show on the bottom line.
    fn hints(&self, ui: &Ui) -> Vec<Hint>;

    /// What it adds to the stage.
    fn overlay(&self, _scope: &Scope<'_>) -> Overlay<'_> {
        Overlay::default()
    }

    /// Draws over the stage.
    fn draw(&mut self, _canvas: &mut Buffer, _scope: &Scope<'_>) {}

    /// Whether it stays open under whatever it leads to, until the game has moved on.
    fn is_lasting(&self) -> bool {
        false
    }

    /// Asks the game for what it still needs.
    fn fetch(&mut self, _game: &mut dyn Game, _stage: &mut Stage) {}
}

/// What is to happen next.
pub enum Reply {
    /// Nothing.
    Stay,
    /// Close this mode.
    Back,
    /// Open another over it.
    Open(Box<dyn Mode>),
    /// Show a page, while the game goes on behind it.
    Show(Box<dyn Screen>),
    /// Close every mode and do something.
    Order(Order),
}

/// Something to do. It is plain data, so that a menu can hold it.
#[derive(Clone, Debug, PartialEq)]
pub enum Order {
    /// Send this.
    Act(Action),
    /// Send this, once it has been aimed if it takes an aim.
    Use(Action),
    Begin(Task),
    /// As if its key had been pressed.
    Press(Control),
    /// Offer what can be done with an item.
    Handle(undelve_core::Slot),
    /// Only say something.
    Remark(String),
    Quit,
}

impl Reply {
    pub fn open(mode: impl Mode + 'static) -> Self {
        Self::Open(Box::new(mode))
    }

    pub fn act(action: Action) -> Self {
        Self::Order(Order::Act(action))
    }

    pub fn remark(text: impl Into<String>) -> Self {
        Self::Order(Order::Remark(text.into()))
    }
}
