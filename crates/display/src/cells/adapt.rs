//! Fitting a true-colour, Unicode frame to what a terminal can show.

use ratatui_core::buffer::{Buffer, Cell};
use ratatui_core::style::{Color, Modifier};
use undelve_core::content::Colour;
use undelve_core::show::palette;

use crate::theme::{Colours, Theme, in_ascii};

impl Theme {
    /// Rewrites a frame for this terminal. Nothing that could steer it gets past here.
    pub fn adapt(self, canvas: &mut Buffer) {
        for cell in &mut canvas.content {
            let symbol = cell.symbol();
            if undelve_core::harmless(symbol) != symbol {
                cell.set_char('?');
            } else if self.ascii && !symbol.is_ascii() {
                cell.set_char(symbol.chars().next().map_or('?', in_ascii));
            }
            self.recolour(cell);
        }
    }

    fn recolour(self, cell: &mut Cell) {
        let (Color::Rgb(r, g, b), Color::Rgb(s, h, c)) = (cell.fg, cell.bg) else { return };
        let (fg, bg) = (Colour(r, g, b), Colour(s, h, c));
        (cell.fg, cell.bg) = match self.colours {
            Colours::True => return,
            Colours::Palette => (Color::Indexed(in_palette(fg)), Color::Indexed(in_palette(bg))),
            Colours::Basic => {
                let (fg, bg) = in_basic(fg, bg);
                (Color::Indexed(fg), Color::Indexed(bg))
            }
            Colours::None => {
                cell.modifier |= match fg {
                    _ if bg == palette::SELECTED => Modifier::REVERSED,
                    palette::GOLD | palette::BAD | palette::TIME => Modifier::BOLD,
                    palette::FAINT | palette::RULE => Modifier::DIM,
                    _ => Modifier::empty(),
                };
                (Color::Reset, Color::Reset)
            }
        };
    }
}

/// The nearest of xterm's colour cube and grey ramp.
fn in_palette(Colour(r, g, b): Colour) -> u8 {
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
fn in_basic(fg: Colour, bg: Colour) -> (u8, u8) {
    let hue = |Colour(r, g, b): Colour| {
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

    #[test]
    fn the_palette_keeps_its_own_colours() {
        assert_eq!(in_palette(Colour(255, 0, 0)), 196);
        assert_eq!(in_palette(Colour(95, 135, 175)), 67);
        assert_eq!(in_palette(Colour(18, 18, 18)), 233);
    }

    #[test]
    fn no_pen_vanishes_into_its_ground_in_sixteen_colours() {
        let levels = [35, 100, 150, 200, 255];
        let all = || {
            levels
                .iter()
                .flat_map(|r| levels.iter().flat_map(|g| levels.map(|b| Colour(*r, *g, b))))
        };
        for (fg, bg) in all().flat_map(|fg| all().map(move |bg| (fg, bg))) {
            let (pen, ground) = in_basic(fg, bg);
            assert_ne!(pen, ground, "{fg:?} on {bg:?}");
        }
    }
}
