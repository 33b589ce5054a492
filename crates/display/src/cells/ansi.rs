//! Frames as escape sequences.
//!
//! ratatui's own backend writes even the basic colours in the 256-colour form, which a 16-colour
//! terminal does not have.

use std::fmt::Write;

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

/// Writes what has changed since the last frame.
#[derive(Debug, Default)]
pub struct Ansi {
    shown: Option<Buffer>,
}

impl Ansi {
    /// The text that turn the last frame into this one.
    pub fn update(&mut self, frame: Buffer) -> String {
        let mut out = String::new();
        let shown = self.shown.take().filter(|it| it.area == frame.area).unwrap_or_else(|| {
            out.push_str("\x1b[0m\x1b[2J");
            Buffer::empty(frame.area)
        });
        let (mut cursor, mut pen) = (None, None);
        for (x, y, cell) in shown.diff(&frame) {
            if cursor != Some((usize::from(x), y)) {
                _ = write!(out, "\x1b[{};{}H", y + 1, x + 1);
            }
            let style = Some((cell.fg, cell.bg, cell.modifier));
            if std::mem::replace(&mut pen, style) != style {
                set_pen(&mut out, cell);
            }
            out.push_str(cell.symbol());
            cursor = Some((usize::from(x) + cell.symbol().width(), y));
        }
        if pen.is_some() {
            out.push_str("\x1b[0m");
        }
        self.shown = Some(frame);
        out
    }
}

fn set_pen(out: &mut String, cell: &Cell) {
    const ATTRIBUTES: [(Modifier, &str); 5] = [
        (Modifier::BOLD, ";1"),
        (Modifier::DIM, ";2"),
        (Modifier::ITALIC, ";3"),
        (Modifier::UNDERLINED, ";4"),
        (Modifier::REVERSED, ";7"),
    ];
    out.push_str("\x1b[0");
    out.extend(ATTRIBUTES.iter().filter(|(it, _)| cell.modifier.contains(*it)).map(|it| it.1));
    for (colour, base) in [(cell.fg, 30), (cell.bg, 40)] {
        _ = match colour {
            Color::Indexed(n @ 0..8) => write!(out, ";{}", base + n),
            Color::Indexed(n @ 8..16) => write!(out, ";{}", base + 52 + n),
            Color::Indexed(n) => write!(out, ";{};5;{n}", base + 8),
            Color::Rgb(r, g, b) => write!(out, ";{};2;{r};{g};{b}", base + 8),
            _ => Ok(()),
        };
    }
    out.push('m');
}
