//! Mixing colours.

use undelve_core::content::Colour;

/// Light and shade.
pub trait Shade: Sized {
    /// Part of the way, from 0 to 1, toward another colour.
    #[must_use]
    fn mix(self, other: Self, part: f32) -> Self;

    /// Darker below 1, and brighter above.
    #[must_use]
    fn lit(self, light: f32) -> Self;

    /// How bright it looks, from 0 to 1.
    fn brightness(self) -> f32;
}

impl Shade for Colour {
    fn mix(self, other: Self, part: f32) -> Self {
        let part = part.clamp(0.0, 1.0);
        let mix = |a: u8, b: u8| (f32::from(a) * (1.0 - part) + f32::from(b) * part).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    fn lit(self, light: f32) -> Self {
        let scale = |n: u8| (f32::from(n) * light) as u8;
        Self(scale(self.0), scale(self.1), scale(self.2))
    }

    fn brightness(self) -> f32 {
        (0.3 * f32::from(self.0) + 0.55 * f32::from(self.1) + 0.15 * f32::from(self.2)) / 255.0
    }
}
