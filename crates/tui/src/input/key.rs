//! A key with its modifiers, and its name in `keys.toml` and in help.

use std::fmt;
use std::str::FromStr;

pub use crossterm::event::KeyCode;
use crossterm::event::{KeyEvent, KeyModifiers};

/// A key, written `x`, `X`, `PgUp`, `F1`, `Ctrl-p` or `Shift-Left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

const NAMES: [(&str, KeyCode); 17] = [
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Home", KeyCode::Home),
    ("End", KeyCode::End),
    ("PgUp", KeyCode::PageUp),
    ("PgDn", KeyCode::PageDown),
    ("Enter", KeyCode::Enter),
    ("Esc", KeyCode::Esc),
    ("Tab", KeyCode::Tab),
    ("BackTab", KeyCode::BackTab),
    ("Space", KeyCode::Char(' ')),
    ("Backspace", KeyCode::Backspace),
    ("Insert", KeyCode::Insert),
    ("Delete", KeyCode::Delete),
    ("Begin", KeyCode::KeypadBegin),
];

const PREFIXES: [(&str, KeyModifiers); 3] = [
    ("Ctrl-", KeyModifiers::CONTROL),
    ("Alt-", KeyModifiers::ALT),
    ("Shift-", KeyModifiers::SHIFT),
];

impl Key {
    /// Terminals disagree on whether Shift is reported with a capital, so it never is here.
    fn new(code: KeyCode, modifiers: KeyModifiers) -> Self {
        let modifiers =
            modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT | KeyModifiers::SHIFT);
        let unshifted = modifiers - KeyModifiers::SHIFT;
        match code {
            KeyCode::Char(c) if modifiers != unshifted => {
                Self { code: KeyCode::Char(c.to_ascii_uppercase()), modifiers: unshifted }
            }
            KeyCode::BackTab => Self { code, modifiers: unshifted },
            _ => Self { code, modifiers },
        }
    }

    /// A letter with Ctrl.
    pub const fn ctrl(letter: char) -> Self {
        Self { code: KeyCode::Char(letter), modifiers: KeyModifiers::CONTROL }
    }

    /// The key itself, unless Ctrl or Alt was down.
    pub fn bare(self) -> Option<KeyCode> {
        (self.modifiers - KeyModifiers::SHIFT).is_empty().then_some(self.code)
    }
}

impl From<KeyEvent> for Key {
    fn from(event: KeyEvent) -> Self {
        Self::new(event.code, event.modifiers)
    }
}

impl From<char> for Key {
    fn from(c: char) -> Self {
        Self::new(KeyCode::Char(c), KeyModifiers::NONE)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (prefix, _) in PREFIXES.iter().filter(|(_, it)| self.modifiers.contains(*it)) {
            f.write_str(prefix)?;
        }
        match NAMES.iter().find(|(_, code)| *code == self.code) {
            Some((name, _)) => f.write_str(name),
            None => self.code.fmt(f),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut rest, mut modifiers) = (text, KeyModifiers::NONE);
        while let Some((prefix, modifier)) = PREFIXES.iter().find(|(prefix, _)| {
            rest.get(..prefix.len()).is_some_and(|it| it.eq_ignore_ascii_case(prefix))
        }) {
            rest = &rest[prefix.len()..];
            modifiers |= *modifier;
        }
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(rest)).map(|it| it.1);
        let typed = rest.parse::<char>().ok().filter(|c| !c.is_control()).map(|c| {
            let with_ctrl = modifiers.contains(KeyModifiers::CONTROL);
            KeyCode::Char(if with_ctrl { c.to_ascii_lowercase() } else { c })
        });
        let function = || rest.strip_prefix(['f', 'F'])?.parse().ok().map(KeyCode::F);
        (named.or(typed).or_else(function).map(|code| Self::new(code, modifiers))).ok_or_else(
            || {
                format!(
                    "{text:?} is not a key; write a character, or a name such as PgUp or Ctrl-p"
                )
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_as_they_are_written() {
        for name in ["x", "X", "-", "f", "F1", "Space", "PgUp", "Ctrl-p", "Alt--", "Shift-Left"] {
            assert_eq!(name.parse::<Key>().unwrap().to_string(), name);
        }
        assert_eq!("ctrl-P".parse(), Ok(Key::ctrl('p')));
        assert_eq!("shift-q".parse(), Ok(Key::from('Q')));
        for name in ["", "Ctrl-", "xx", "\x1b", "éé"] {
            assert!(name.parse::<Key>().is_err(), "{name:?}");
        }
    }
}
