//! A key with its modifiers, and its name in `keys.toml` and in help.

use std::fmt;
use std::str::FromStr;

/// A key, written `x`, `X`, `PgUp`, `F1`, `Ctrl-p` or `Shift-Left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    code: KeyCode,
    modifiers: Modifiers,
}

/// A key by itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as on the keyboard")]
pub enum KeyCode {
    /// Whatever types a character, on any layout.
    Char(char),
    F(u8),
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    Enter,
    Esc,
    Tab,
    /// Tab with Shift.
    BackTab,
    Backspace,
    Insert,
    Delete,
    /// The middle of the keypad.
    Begin,
}

/// What was held down with a key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named as on the keyboard")]
pub struct Modifiers {
    pub ctrl: bool,
    pub alt: bool,
    pub shift: bool,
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
    ("Begin", KeyCode::Begin),
];

impl Key {
    /// Keyboards report one press in several ways, and each comes to the same key here: Shift is part
    /// of a character, and AltGr, which some report as Ctrl with Alt, only types one.
    pub fn new(code: KeyCode, modifiers: Modifiers) -> Self {
        let unshifted = Modifiers { shift: false, ..modifiers };
        let (code, modifiers) = match (code, modifiers) {
            (KeyCode::Char(c), Modifiers { ctrl: true, alt: true, .. })
                if !c.is_ascii_alphabetic() =>
            {
                (code, Modifiers::default())
            }
            (KeyCode::Char(c), Modifiers { ctrl: true, .. }) => {
                (KeyCode::Char(c.to_ascii_lowercase()), unshifted)
            }
            (KeyCode::Char(c), Modifiers { shift: true, .. }) => {
                (KeyCode::Char(c.to_uppercase().next().unwrap_or(c)), unshifted)
            }
            (KeyCode::Tab, Modifiers { shift: true, .. }) | (KeyCode::BackTab, _) => {
                (KeyCode::BackTab, unshifted)
            }
            _ => (code, modifiers),
        };
        Self { code, modifiers }
    }

    /// A letter with Ctrl.
    pub fn ctrl(letter: char) -> Self {
        Self::new(KeyCode::Char(letter), Modifiers { ctrl: true, ..Modifiers::default() })
    }

    /// The key itself, unless Ctrl or Alt was down.
    pub fn bare(self) -> Option<KeyCode> {
        (!self.modifiers.ctrl && !self.modifiers.alt).then_some(self.code)
    }
}

impl From<char> for Key {
    fn from(c: char) -> Self {
        Self::new(KeyCode::Char(c), Modifiers::default())
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { ctrl, alt, shift } = self.modifiers;
        for (_, prefix) in
            [(ctrl, "Ctrl-"), (alt, "Alt-"), (shift, "Shift-")].iter().filter(|it| it.0)
        {
            f.write_str(prefix)?;
        }
        match (NAMES.iter().find(|(_, code)| *code == self.code), self.code) {
            (None, KeyCode::Char(c)) => write!(f, "{c}"),
            (None, KeyCode::F(number)) => write!(f, "F{number}"),
            (named, _) => f.write_str(named.map_or("", |it| it.0)),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (mut rest, mut modifiers) = (text, Modifiers::default());
        while let Some((prefix, after)) = rest.split_once('-') {
            match prefix.to_ascii_lowercase().as_str() {
                "ctrl" => modifiers.ctrl = true,
                "alt" => modifiers.alt = true,
                "shift" => modifiers.shift = true,
                _ => break,
            }
            rest = after;
        }
        let named = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(rest)).map(|it| it.1);
        let typed = rest.parse::<char>().ok().filter(|c| !c.is_control()).map(KeyCode::Char);
        let function = || rest.strip_prefix(['f', 'F'])?.parse().ok().map(KeyCode::F);
        let advice = "write a character, or a name such as PgUp or Ctrl-p";
        let key = named.or(typed).or_else(function).map(|code| Self::new(code, modifiers));
        key.ok_or_else(|| format!("{text:?} is not a key; {advice}"))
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
        assert_eq!("Shift-Tab".parse::<Key>(), "BackTab".parse());
        for name in ["", "Ctrl-", "xx", "\x1b", "éé"] {
            assert!(name.parse::<Key>().is_err(), "{name:?}");
        }
    }

    #[test]
    fn what_altgr_types_is_a_plain_character() {
        let with_both =
            |c| Key::new(KeyCode::Char(c), Modifiers { ctrl: true, alt: true, shift: false });
        assert_eq!(['@', '[', ']', 'ą'].map(with_both), ['@', '[', ']', 'ą'].map(Key::from));
        assert_eq!(with_both('x').to_string(), "Ctrl-Alt-x");
    }
}
