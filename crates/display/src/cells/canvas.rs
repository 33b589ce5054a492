//! A frame that is being painted.

use ratatui_core::buffer::Buffer;
use ratatui_core::layout::{Position, Rect};
use ratatui_core::style::Style;
use ratatui_core::widgets::Widget;
use undelve_core::content::Colour;
use undelve_core::show::{Line, palette};

use super::text::{Row, colour};
use crate::map::Tile;
use crate::theme::Theme;

/// A frame that is being painted, in true colour until it is finished.
#[derive(Debug)]
pub struct Canvas {
    /// Its cells.
    pub buffer: Buffer,
    /// What its screen can show.
    pub theme: Theme,
}

impl Canvas {
    /// A blank one.
    pub fn new((width, height): (u16, u16), theme: Theme) -> Self {
        let mut canvas = Self { buffer: Buffer::empty(Rect::new(0, 0, width, height)), theme };
        canvas.clear(canvas.area(), palette::NIGHT);
        canvas
    }

    /// All of it.
    pub fn area(&self) -> Rect {
        self.buffer.area
    }

    /// The frame, in the colours and characters that its screen has.
    pub fn finish(mut self) -> Buffer {
        self.theme.adapt(&mut self.buffer);
        self.buffer
    }

    /// Blanks an area.
    pub fn clear(&mut self, area: Rect, ground: Colour) {
        for at in area.intersection(self.area()).positions() {
            self.buffer[at].reset();
            self.buffer[at].set_fg(colour(palette::TEXT)).set_bg(colour(ground));
        }
    }

    /// Puts a tile in a cell.
    pub fn tile(&mut self, at: Position, tile: Tile) {
        let style =
            Style::new().fg(colour(tile.fg)).bg(colour(tile.bg)).add_modifier(tile.modifier);
        if let Some(cell) = self.buffer.cell_mut(at) {
            cell.set_char(tile.glyph).set_style(style);
        }
    }

    /// Writes rows from the top of an area, as far as they fit.
    pub fn rows(&mut self, area: Rect, rows: &[Row]) {
        for (place, row) in area.intersection(self.area()).rows().zip(rows) {
            row.render(place, &mut self.buffer);
        }
    }

    /// Writes lines from the top of an area, wrapped to it.
    pub fn lines(&mut self, area: Rect, lines: &[Line]) {
        self.rows(area, &self.theme.wrap(lines, area.width));
    }
}

/// A number of rows or columns as a length on the screen.
pub fn length(count: usize) -> u16 {
    count.try_into().unwrap_or(u16::MAX)
}
