//! A menu in a window over the map.

use ratatui::buffer::Buffer;

use super::{Mode, Order, Reply, Scope};
use crate::Ui;
use crate::draw::{self, Answer, Hint, Menu, Row};
use crate::input::Input;

/// A titled list of things to do.
pub struct Choose {
    title: String,
    menu: Menu<Order>,
    /// What choosing does.
    verb: &'static str,
}

impl Choose {
    /// Rows with no key of their own get letters.
    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = Row<Order>>) -> Self {
        Self { title: title.into(), menu: Menu::new(rows).lettered(), verb: "choose" }
    }

    /// With another word for choosing.
    pub fn choosing(self, verb: &'static str) -> Self {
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
        draw::hints(&[
            ("↑↓", "select"),
            ("Enter", &format!("or its key: {}", self.verb)),
            ("Esc", "back"),
        ])
    }

    fn draw(&mut self, canvas: &mut Buffer, _: &Scope<'_>) {
        self.menu.draw_window(canvas, draw::split_bottom(canvas.area, 1).0, &self.title);
    }
}
