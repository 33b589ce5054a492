//! Bad news that need not end the program, in a window that any key closes.

use ratatui::buffer::Buffer;

use super::above_hints;
use crate::draw::{self, ink, text};
use crate::input::Input;
use crate::{Flow, Result, Ui};

const WIDTH: u16 = 76;

/// What has gone wrong, if anything.
#[derive(Debug, Default)]
pub struct Trouble(Vec<String>);

impl Trouble {
    /// Where an attempt leads; nowhere if it failed, and then the cause is shown.
    pub fn or_flow(&mut self, attempt: Result<Flow>) -> Flow {
        attempt.unwrap_or_else(|error| {
            self.0.push(error.to_string());
            Flow::Stay
        })
    }

    pub fn take_warnings(&mut self, ui: &mut Ui) {
        self.0.append(&mut ui.warnings);
    }

    /// Whether the window is open, and so has the input.
    pub fn takes(&mut self, input: Input) -> bool {
        let open = !self.0.is_empty();
        if !matches!(input, Input::Hover(_)) {
            self.0.clear();
        }
        open
    }

    pub fn draw(&self, canvas: &mut Buffer) {
        if self.0.is_empty() {
            return;
        }
        let room = above_hints(canvas);
        let lines: Vec<_> = self.0.iter().flat_map(|it| text::prose(it, ink::BAD)).collect();
        let rows = text::wrap(&lines, room.width.min(WIDTH).saturating_sub(4));
        let inside = draw::window(
            canvas,
            draw::centred(room, WIDTH, draw::length(rows.len() + 2)),
            "Trouble",
        );
        draw::lines(canvas, inside, &rows);
        draw::hint_bar(canvas, &draw::hints(&[("Any key", "go on")]));
    }
}
