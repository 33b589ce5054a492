//! Moving through a text or a list.

use undelve_core::Direction;
use undelve_core::show::Line;

use crate::frame::{Scroll, Text};
use crate::input::{Control, Input, KeyCode, Keymap};

impl Text {
    /// Scrolled to the top.
    pub(crate) fn new(lines: Vec<Line>) -> Self {
        Self { lines: lines.into(), scroll: Scroll::default() }
    }

    /// Scrolls, if that is what the input is for.
    pub(crate) fn input(&self, input: Input, keymap: &Keymap) -> bool {
        rows_moved(input, keymap, &self.scroll).map(|rows| self.scroll.shift(rows)).is_some()
    }
}

/// How far an input moves through something that scrolls.
pub fn rows_moved(input: Input, keymap: &Keymap, scroll: &Scroll) -> Option<isize> {
    let page = scroll.room().saturating_sub(1).max(1) as isize;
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
