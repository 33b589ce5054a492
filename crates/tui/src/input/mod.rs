//! What the player does at the terminal, and what each key is for.

mod held;
mod key;
mod keymap;

use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::layout::Position;

pub use held::Held;
pub use key::{Key, KeyCode};
pub(crate) use keymap::Binding;
pub use keymap::{Control, Keymap};

/// One thing that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Pressed a key, or held it until it repeated.
    Key(Key),
    /// Moved the mouse.
    Hover(Position),
    /// Pressed the left button.
    Click(Position),
    /// Pressed the right button.
    RightClick(Position),
    /// Turned the wheel by so many notches; negative is up.
    Scroll(i32),
}

impl Input {
    /// `None` for what the game ignores, such as the release of a key.
    pub fn from_event(event: &Event) -> Option<Self> {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => Some(Self::Key((*key).into())),
            Event::Mouse(mouse) => {
                let at = Position::new(mouse.column, mouse.row);
                match mouse.kind {
                    MouseEventKind::Moved | MouseEventKind::Drag(_) => Some(Self::Hover(at)),
                    MouseEventKind::Down(MouseButton::Left) => Some(Self::Click(at)),
                    MouseEventKind::Down(MouseButton::Right) => Some(Self::RightClick(at)),
                    MouseEventKind::ScrollUp => Some(Self::Scroll(-1)),
                    MouseEventKind::ScrollDown => Some(Self::Scroll(1)),
                    _ => None,
                }
            }
            _ => None,
        }
    }

    /// The key, if it is one.
    pub fn key(self) -> Option<Key> {
        if let Self::Key(key) = self { Some(key) } else { None }
    }

    /// The key, if it was pressed with neither Ctrl nor Alt.
    pub fn code(self) -> Option<KeyCode> {
        self.key()?.bare()
    }

    /// The character that was typed.
    pub fn char(self) -> Option<char> {
        self.code()?.as_char()
    }

    /// Whether it is Enter.
    pub fn confirms(self) -> bool {
        self.code() == Some(KeyCode::Enter)
    }

    /// Whether it is Esc or the right button.
    pub fn cancels(self) -> bool {
        self.code() == Some(KeyCode::Esc) || matches!(self, Self::RightClick(_))
    }
}

#[cfg(test)]
mod tests {
    use crossterm::event::{KeyEvent, KeyModifiers};

    use super::*;

    #[test]
    fn a_release_is_no_input() {
        let event = |kind| {
            Event::Key(KeyEvent::new_with_kind(KeyCode::Char('l'), KeyModifiers::NONE, kind))
        };
        assert_eq!(Input::from_event(&event(KeyEventKind::Release)), None);
        assert_eq!(Input::from_event(&event(KeyEventKind::Repeat)), Some(Input::Key('l'.into())));
    }
}
