//! Colours that can be mixed, and the few that the screens are drawn in.

use ratatui::style::{Color, Style};
use undelve_core::Tone;
use undelve_core::content::Colour;

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ink(pub u8, pub u8, pub u8);

/// Behind the map, and wherever nothing is known.
pub const NIGHT: Ink = Ink(8, 8, 12);
/// Behind text.
pub const PAPER: Ink = Ink(18, 18, 26);
/// Behind what is selected.
pub const SELECTED: Ink = Ink(52, 56, 96);
/// Frames and rules.
pub const RULE: Ink = Ink(76, 76, 100);
/// What matters little.
pub const FAINT: Ink = Ink(128, 128, 146);
/// Ordinary text.
pub const TEXT: Ink = Ink(200, 198, 192);
/// Names and numbers.
pub const BRIGHT: Ink = Ink(255, 255, 255);
/// Keys, headings and fame.
pub const GOLD: Ink = Ink(240, 198, 100);
/// Good news.
pub const GOOD: Ink = Ink(130, 215, 125);
/// Bad news.
pub const BAD: Ink = Ink(255, 110, 100);
/// Whatever has to do with recall.
pub const TIME: Ink = Ink(127, 230, 255);

impl Ink {
    /// Part of the way, from 0 to 1, toward another colour.
    #[must_use]
    pub fn mix(self, other: Self, part: f32) -> Self {
        let part = part.clamp(0.0, 1.0);
        let mix = |a: u8, b: u8| (f32::from(a) * (1.0 - part) + f32::from(b) * part).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// Darker below 1, and brighter above.
    #[must_use]
    pub fn lit(self, light: f32) -> Self {
        let scale = |n: u8| (f32::from(n) * light) as u8;
        Self(scale(self.0), scale(self.1), scale(self.2))
    }

    /// How bright it looks, from 0 to 1.
    pub fn brightness(self) -> f32 {
        (0.3 * f32::from(self.0) + 0.55 * f32::from(self.1) + 0.15 * f32::from(self.2)) / 255.0
    }

    /// Lightened, if need be, until text in it can be read on a dark ground.
    #[must_use]
    pub fn legible(self) -> Self {
        self.mix(BRIGHT, 0.5 - self.brightness())
    }

    /// The colour of a message.
    pub fn of_tone(tone: Tone) -> Self {
        match tone {
            Tone::Good => GOOD,
            Tone::Bad => BAD,
            Tone::Notable => GOLD,
            _ => TEXT,
        }
    }
}

impl From<Colour> for Ink {
    fn from(Colour(r, g, b): Colour) -> Self {
        Self(r, g, b)
    }
}

impl From<Ink> for Color {
    fn from(Ink(r, g, b): Ink) -> Self {
        Self::Rgb(r, g, b)
    }
}

impl From<Ink> for Style {
    fn from(ink: Ink) -> Self {
        Self::new().fg(ink.into())
    }
}
