//! Text that scrolls.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use undelve_core::Direction;

use super::{Line, ink, text};
use crate::input::{Control, Input, KeyCode, Keymap};

/// Lines that are wrapped to an area and scrolled through it.
#[derive(Clone, Debug, Default)]
pub struct Page {
    lines: Vec<Line>,
    /// The first row shown. Drawing brings it back within the text.
    top: usize,
    height: usize,
}

impl Page {
    /// Scrolled to the top.
    pub fn new(lines: Vec<Line>) -> Self {
        Self { lines, ..Self::default() }
    }

    /// Scrolled to the bottom.
    #[must_use]
    pub fn at_end(self) -> Self {
        Self { top: usize::MAX, ..self }
    }

    /// The rows that it needs at a width.
    pub fn rows(&self, width: u16) -> u16 {
        super::length(text::wrap(&self.lines, width).len())
    }

    /// Scrolls, if that is what the input is for.
    pub fn scroll(&mut self, input: Input, keymap: &Keymap) -> bool {
        let Some(rows) = rows_moved(input, keymap, self.height) else { return false };
        self.top = self.top.saturating_add_signed(rows);
        true
    }

    /// Draws it, with arrows just right of the area where there is more.
    pub fn draw(&mut self, canvas: &mut Buffer, area: Rect) {
        let rows = text::wrap(&self.lines, area.width);
        self.height = area.height.into();
        self.top = self.top.min(rows.len().saturating_sub(self.height));
        super::lines(canvas, area, &rows[self.top..]);
        more(canvas, area, self.top > 0, self.top + self.height < rows.len());
    }
}

/// How far an input moves through a list, of which `height` rows show.
pub(super) fn rows_moved(input: Input, keymap: &Keymap, height: usize) -> Option<isize> {
    let page = height.saturating_sub(1).max(1) as isize;
    Some(match (input, input.code(), keymap.control(input)) {
        (Input::Scroll(notches), ..) => notches as isize,
        (_, Some(KeyCode::PageUp), _) => -page,
        (_, Some(KeyCode::PageDown), _) => page,
        (_, Some(KeyCode::Home), _) => isize::MIN,
        (_, Some(KeyCode::End), _) => isize::MAX,
        (_, Some(KeyCode::Up), _) | (.., Some(Control::Move(Direction::North))) => -1,
        (_, Some(KeyCode::Down), _) | (.., Some(Control::Move(Direction::South))) => 1,
        _ => return None,
    })
}

pub(super) fn more(canvas: &mut Buffer, area: Rect, above: bool, below: bool) {
    for (shown, y, arrow) in [(above, area.y, "▲"), (below, area.bottom().saturating_sub(1), "▼")]
    {
        if shown && !area.is_empty() {
            super::lines(canvas, Rect::new(area.right(), y, 1, 1), &[text::line(arrow, ink::GOLD)]);
        }
    }
}
