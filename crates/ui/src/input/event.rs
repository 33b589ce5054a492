//! One thing that the player did.

use undelve_core::Point;

use super::key::{Key, KeyCode};

/// One thing that the player did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Pressed a key, or held it until it repeated.
    Key(Key),
    /// Moved the pointer.
    Hover(Target),
    /// Clicked or tapped.
    Click(Target),
    /// Clicked with the other button.
    RightClick(Target),
    /// Turned the wheel by so many notches; negative is up.
    Scroll(i32),
}

/// What the pointer is on, in the last [`Frame`](crate::frame::Frame) that was painted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// A square of a map.
    Square(Point),
    /// A row of the topmost list.
    Row(usize),
    /// The title of a chapter.
    Tab(usize),
    /// A place on a bar of time.
    Moment(usize),
    /// Nothing that can be chosen.
    Elsewhere,
}

impl Input {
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
        if let KeyCode::Char(c) = self.code()? { Some(c) } else { None }
    }

    /// What was pointed at or clicked.
    pub fn target(self) -> Option<Target> {
        if let Self::Hover(target) | Self::Click(target) = self { Some(target) } else { None }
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

impl Target {
    /// The square, if it is one.
    pub fn square(self) -> Option<Point> {
        if let Self::Square(at) = self { Some(at) } else { None }
    }
}
