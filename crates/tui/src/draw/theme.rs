//! Fitting a true-colour, Unicode frame to what a terminal can show.

use ratatui::buffer::{Buffer, Cell};
use ratatui::style::{Color, Modifier};
use serde::Serialize;

use super::ink::{self, Ink};
use crate::home::Settings;

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Colours {
    /// 24 bits
    #[default]
    True,
    /// The xterm palette
    #[serde(rename = "256")]
    #[value(name = "256")]
    Palette,
    /// The basic sixteen
    #[serde(rename = "16")]
    #[value(name = "16")]
    Basic,
    /// Only bold, dim, italic, underlined and reversed
    None,
}

/// What the terminal can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Theme {
    /// Its colours.
    pub colours: Colours,
    /// Whether it has only ASCII.
    pub ascii: bool,
}

impl Theme {
    /// What the settings ask for, or else what the environment says.
    pub fn detect(settings: &Settings) -> Self {
        Self::from_environment(settings, |name| std::env::var(name).unwrap_or_default())
    }

    fn from_environment(settings: &Settings, var: impl Fn(&str) -> String) -> Self {
        let term = var("TERM");
        let found = match var("COLORTERM").as_str() {
            _ if !var("NO_COLOR").is_empty() || term == "dumb" => Colours::None,
            "truecolor" | "24bit" => Colours::True,
            _ if term.ends_with("-direct") || !var("WT_SESSION").is_empty() => Colours::True,
            _ if term.contains("256") || cfg!(windows) => Colours::Palette,
            _ if term.starts_with("vt") => Colours::None,
            _ => Colours::Basic,
        };
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].map(&var).into_iter().find(|it| !it.is_empty());
        let unicode = locale.is_none_or(|it| it.to_lowercase().contains("utf"));
        Self { colours: settings.colours.unwrap_or(found), ascii: settings.ascii || !unicode }
    }

    /// Whether there are too few colours for shading, so that attributes must do its work.
    pub fn is_stark(self) -> bool {
        matches!(self.colours, Colours::Basic | Colours::None)
    }

    /// Rewrites a frame for this terminal. Nothing that could steer it gets past here.
    pub fn adapt(self, canvas: &mut Buffer) {
        for cell in &mut canvas.content {
            let symbol = cell.symbol();
            if undelve_core::harmless(symbol) != symbol {
                cell.set_char('?');
            } else if self.ascii && !symbol.is_ascii() {
                cell.set_char(symbol.chars().next().map_or('?', plain));
            }
            self.recolour(cell);
        }
    }

    fn recolour(self, cell: &mut Cell) {
        let (Color::Rgb(r, g, b), Color::Rgb(s, h, c)) = (cell.fg, cell.bg) else { return };
        let (fg, bg) = (Ink(r, g, b), Ink(s, h, c));
        (cell.fg, cell.bg) = match self.colours {
            Colours::True => return,
            Colours::Palette => (Color::Indexed(in_palette(fg)), Color::Indexed(in_palette(bg))),
            Colours::Basic => {
                let (fg, bg) = in_basic(fg, bg);
                (Color::Indexed(fg), Color::Indexed(bg))
            }
            Colours::None => {
                cell.modifier |= match fg {
                    _ if bg == ink::SELECTED => Modifier::REVERSED,
                    ink::GOLD | ink::BAD | ink::TIME => Modifier::BOLD,
                    ink::FAINT | ink::RULE => Modifier::DIM,
                    _ => Modifier::empty(),
                };
                (Color::Reset, Color::Reset)
            }
        };
    }
}

/// The ASCII for the other characters that the screens use.
fn plain(c: char) -> char {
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

/// The nearest of xterm's colour cube and grey ramp.
fn in_palette(Ink(r, g, b): Ink) -> u8 {
    const LEVELS: [u8; 6] = [0, 95, 135, 175, 215, 255];
    let rgb = [r, g, b];
    let error = |to: [u8; 3]| (0..3).map(|i| u32::from(rgb[i].abs_diff(to[i])).pow(2)).sum::<u32>();
    let steps =
        rgb.map(|n| (0..6u8).min_by_key(|i| LEVELS[usize::from(*i)].abs_diff(n)).unwrap_or(0));
    let mean = rgb.map(u16::from).iter().sum::<u16>() / 3;
    let grey = (mean.saturating_sub(3) / 10).min(23) as u8;
    if error([8 + 10 * grey; 3]) <= error(steps.map(|i| LEVELS[usize::from(i)])) {
        232 + grey
    } else {
        16 + 36 * steps[0] + 6 * steps[1] + steps[2]
    }
}

/// A pen and a ground that differ, by hue: the nearest colours would leave much black on black.
fn in_basic(fg: Ink, bg: Ink) -> (u8, u8) {
    let hue = |Ink(r, g, b): Ink| {
        let (most, least) = (r.max(g).max(b), r.min(g).min(b));
        let on = |n: u8| u8::from(n - least > (most - least) / 2);
        (most, (most - least > most / 4).then(|| on(r) + 2 * on(g) + 4 * on(b)))
    };
    let ground = match hue(bg) {
        (90.., Some(hue)) => hue,
        (130.., None) => 7,
        _ => 0,
    };
    let pen = match hue(fg) {
        (..30, _) => return (0, ground),
        (most, Some(hue)) if most >= 190 || hue == 4 || hue == ground => hue + 8,
        (_, Some(hue)) => hue,
        (..130, None) => 8,
        (_, None) if matches!(ground, 2 | 3 | 6 | 7) => 0,
        (..225, None) => 7,
        (_, None) => 15,
    };
    (pen, ground)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detect(environment: &[(&str, &str)]) -> Theme {
        let var =
            |name: &str| environment.iter().find(|it| it.0 == name).map_or("", |it| it.1).into();
        Theme::from_environment(&Settings::default(), var)
    }

    #[test]
    fn the_environment_says_what_the_terminal_has() {
        assert_eq!(detect(&[("COLORTERM", "truecolor")]).colours, Colours::True);
        assert_eq!(detect(&[("TERM", "xterm-256color")]).colours, Colours::Palette);
        assert_eq!(detect(&[("COLORTERM", "24bit"), ("NO_COLOR", "1")]).colours, Colours::None);
        assert_eq!(detect(&[("COLORTERM", "24bit"), ("NO_COLOR", "")]).colours, Colours::True);
        assert!(detect(&[("LC_ALL", "C"), ("LANG", "en_GB.UTF-8")]).ascii);
        assert!(!detect(&[("LANG", "en_GB.utf8")]).ascii);
    }

    #[test]
    fn the_palette_keeps_its_own_colours() {
        assert_eq!(in_palette(Ink(255, 0, 0)), 196);
        assert_eq!(in_palette(Ink(95, 135, 175)), 67);
        assert_eq!(in_palette(Ink(18, 18, 18)), 233);
    }

    #[test]
    fn no_pen_vanishes_into_its_ground_in_sixteen_colours() {
        let levels = [35, 100, 150, 200, 255];
        let all = || {
            levels.iter().flat_map(|r| levels.iter().flat_map(|g| levels.map(|b| Ink(*r, *g, b))))
        };
        for (fg, bg) in all().flat_map(|fg| all().map(move |bg| (fg, bg))) {
            let (pen, ground) = in_basic(fg, bg);
            assert_ne!(pen, ground, "{fg:?} on {bg:?}");
        }
    }
}
