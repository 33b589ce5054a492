//! A menu in a window over the map.

use super::mode::{Mode, Order, Reply, Scope};
use crate::frame::{Hint, Layer, hints};
use crate::input::Input;
use crate::menu::{Answer, Menu, Row};
use crate::screen::Ui;

/// A titled list of things to do.
pub struct Choose {
    title: String,
    menu: Menu<Order>,
    /// What choosing does.
    verb: String,
}

impl Choose {
    /// Rows with no key of their own get letters.
    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row<Order>>) -> Self {
        Self { title: title.into(), menu: Menu::lettered(rows), verb: "choose".into() }
    }

    /// With another word for choosing.
    pub fn choosing(self, verb: String) -> Self {
        Self { verb, ..self }
    }
}

impl Mode for Choose {
    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply {
        match self.menu.input(input, &scope.ui.keymap) {
            Answer::Pending => Reply::Stay,
            Answer::Cancelled => Reply::Back,
            Answer::Chose(order) => Reply::Order(order),
        }
    }

    fn hints(&self, _: &Ui) -> Vec<Hint> {
        hints(&[
            ("↑↓", "select"),
            ("Enter", &format!("or its key: {}", self.verb)),
            ("Esc", "back"),
        ])
    }

    fn layer(&self, _: &Scope<'_>) -> Option<Layer> {
        Some(Layer::Menu(self.title.clone(), self.menu.list.clone()))
    }
}
