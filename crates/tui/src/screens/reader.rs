//! A page of text in a window.

use ratatui::buffer::Buffer;

use super::above_hints;
use crate::draw::text::{self, span};
use crate::draw::{self, Line, Page, ink};
use crate::input::Input;
use crate::stage::Journal;
use crate::{Flow, Result, Screen, Ui};

const WIDTH: u16 = 84;

/// Text to read and scroll. Any other key closes it.
pub struct Reader {
    title: String,
    page: Page,
}

impl Reader {
    /// Open at the top.
    pub fn new(title: &str, lines: Vec<Line>) -> Self {
        Self { title: title.into(), page: Page::new(lines) }
    }

    /// Every message that is kept, open at the latest.
    pub fn history(journal: &Journal) -> Self {
        let dated = |(turn, mut line): (u64, Line)| {
            line.spans.insert(0, span(format!("{turn:>5}  "), ink::FAINT));
            line
        };
        let mut lines: Vec<_> = journal.story().map(dated).collect();
        if lines.is_empty() {
            lines.push(text::line("Nothing has happened yet.", ink::FAINT));
        }
        Self { title: "Messages, by turn".into(), page: Page::new(lines).at_end() }
    }
}

impl Screen for Reader {
    fn draw(&mut self, canvas: &mut Buffer, _: &Ui) {
        let room = above_hints(canvas);
        let height = self.page.rows(room.width.min(WIDTH).saturating_sub(4)).saturating_add(2);
        let inside = draw::dialog(canvas, room, (WIDTH, height), &self.title);
        self.page.draw(canvas, inside);
        draw::hint_bar(canvas, &draw::hints(&[("↑↓ PgUp PgDn", "scroll"), ("Esc", "back")]));
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        let stays = self.page.scroll(input, &ui.keymap) || matches!(input, Input::Hover(_));
        Ok(if stays { Flow::Stay } else { Flow::Close })
    }
}
