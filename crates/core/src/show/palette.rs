//! The colours that screens are drawn in.

use crate::content::Colour;
use crate::view::Tone;

/// Behind the map, and wherever nothing is known.
pub const NIGHT: Colour = Colour(8, 8, 12);
/// Behind text.
pub const PAPER: Colour = Colour(18, 18, 26);
/// Behind what is selected.
pub const SELECTED: Colour = Colour(52, 56, 96);
/// Frames and rules.
pub const RULE: Colour = Colour(76, 76, 100);
/// What matters little.
pub const FAINT: Colour = Colour(128, 128, 146);
/// Ordinary text.
pub const TEXT: Colour = Colour(200, 198, 192);
/// Names and numbers.
pub const BRIGHT: Colour = Colour(255, 255, 255);
/// Keys, headings and scores.
pub const GOLD: Colour = Colour(240, 198, 100);
/// Good news.
pub const GOOD: Colour = Colour(130, 215, 125);
/// Bad news.
pub const BAD: Colour = Colour(255, 110, 100);
/// Whatever has to do with recall.
pub const TIME: Colour = Colour(127, 230, 255);

/// The colour of a message.
pub fn of_tone(tone: Tone) -> Colour {
    match tone {
        Tone::Good => GOOD,
        Tone::Bad => BAD,
        Tone::Notable => GOLD,
        Tone::Plain => TEXT,
    }
}

/// A colour lightened, if need be, until text in it can be read on a dark ground.
pub fn legible(Colour(red, green, blue): Colour) -> Colour {
    let percent = (30 * u32::from(red) + 55 * u32::from(green) + 15 * u32::from(blue)) / 255;
    let lift = |n: u8| n + (u32::from(255 - n) * 50u32.saturating_sub(percent) / 100) as u8;
    Colour(lift(red), lift(green), lift(blue))
}
