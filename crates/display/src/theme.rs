//! What a screen can show.

use std::fmt;
use std::str::FromStr;

use undelve_core::content::Look;
use unicode_width::UnicodeWidthChar;

/// How many colours a screen has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colours {
    /// 24 bits.
    #[default]
    True,
    /// The xterm palette.
    Palette,
    /// The basic sixteen.
    Basic,
    /// Only bold, dim, italic, underlined and reversed.
    None,
}

impl Colours {
    /// From the most to the fewest.
    pub const ALL: [Self; 4] = [Self::True, Self::Palette, Self::Basic, Self::None];
    /// What players call each of [`ALL`](Self::ALL).
    pub const NAMES: [&str; 4] = ["true", "256", "16", "none"];
}

impl fmt::Display for Colours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[*self as usize])
    }
}

impl FromStr for Colours {
    type Err = &'static str;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(word));
        found.ok_or("the colours are true, 256, 16 or none")
    }
}

/// What a screen can show. The default is everything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Theme {
    /// Its colours.
    pub colours: Colours,
    /// Whether it has only ASCII.
    pub ascii: bool,
}

impl Theme {
    /// Whether there are enough colours for shading. If not, attributes must do its work.
    pub fn shades(self) -> bool {
        matches!(self.colours, Colours::True | Colours::Palette)
    }

    /// The character for a look: its finer one if the screen has it, and always one cell wide.
    pub fn glyph(self, look: &Look) -> char {
        let hint = |key| look.extra().get(key)?.as_str()?.chars().next();
        let choices = [hint("unicode"), Some(look.glyph()), hint("ascii")];
        let fitting = choices.into_iter().flatten().find(|c| self.fits(*c));
        // One that is only beyond ASCII is replaced when the frame is finished.
        fitting.or(Some(look.glyph()).filter(|c| c.width() == Some(1))).unwrap_or('?')
    }

    /// Whether a character can stand for a square.
    pub fn fits(self, c: char) -> bool {
        c.width() == Some(1) && (c.is_ascii() || !self.ascii)
    }
}

/// The ASCII for the other characters that the screens use.
pub(crate) fn in_ascii(c: char) -> char {
    match c {
        '─' | '–' | '—' | '·' | '−' => '-',
        '━' => '=',
        '│' => '|',
        '╭' | '╮' | '╰' | '╯' | '┼' => '+',
        '█' | '▀' | '▄' | '■' => '#',
        '…' | '▁' | '░' => '.',
        '▂' | '▃' => ':',
        '▅' | '▆' | '▇' => '|',
        '▲' | '↑' => '^',
        '▼' | '↓' => 'v',
        '◀' | '←' | '‹' => '<',
        '▶' | '→' | '›' => '>',
        '•' | '◆' | '●' => '*',
        '×' => 'x',
        '‘' | '’' => '\'',
        '“' | '”' => '"',
        _ => '?',
    }
}
