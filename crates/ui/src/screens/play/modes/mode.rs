//! What a mode is, and what it can ask for.

use undelve_core::assist::Task;
use undelve_core::{Action, Slot};
use undelve_display::{Describer, Overlay, Viewer};

use crate::frame::{Hint, Layer};
use crate::input::{Control, Input};
use crate::screen::{Screen, Ui};
use crate::session::Session;

/// What a mode can see.
pub struct Scope<'a> {
    pub words: Describer<'a>,
    pub viewer: &'a Viewer,
    pub ui: &'a Ui,
}

impl<'a> Scope<'a> {
    /// `None` until there is a view.
    pub fn new(viewer: &'a Viewer, ui: &'a Ui) -> Option<Self> {
        Some(Self { words: viewer.describer()?, viewer, ui })
    }
}

/// Something that takes the input for a while.
pub trait Mode {
    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply;

    /// The keys to hint at.
    fn hints(&self, ui: &Ui) -> Vec<Hint>;

    /// What it adds to the picture.
    fn overlay(&self, _scope: &Scope<'_>) -> Overlay {
        Overlay::default()
    }

    /// What it opens over the picture.
    fn layer(&self, _scope: &Scope<'_>) -> Option<Layer> {
        None
    }

    /// Whether it stays open under whatever it leads to, until the game has moved on.
    fn is_lasting(&self) -> bool {
        false
    }

    /// Asks the game for what it still needs.
    fn fetch(&mut self, _session: &mut dyn Session, _viewer: &mut Viewer) {}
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
    /// Send this, once the player has agreed to any risk.
    Act(Action),
    /// Send this, whatever the risk.
    Insist(Action),
    /// Send this, once it has been aimed if it takes an aim.
    Use(Action),
    /// Send this verb, once it has been given a direction.
    Point(String),
    Begin(Task),
    /// As if its key had been pressed.
    Press(Control),
    /// Offer what can be done with an item.
    Handle(Slot),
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
