//! Perlin noise as whole numbers. This is the only place where the game touches floats.

use noise::{NoiseFn, Perlin};
use undelve_core::{Dice, Point};

/// Perlin noise over a layer. It uses floats, so is only for worlds that are built at the start.
pub struct Noise {
    perlin: Perlin,
    scale: f64,
}

impl Noise {
    /// Noise whose hills are about `scale` squares apart.
    pub fn new(dice: &mut Dice, scale: i32) -> Self {
        Self { perlin: Perlin::new(dice.word()), scale: scale.max(1).into() }
    }

    /// From -100 to 100, and mostly within 50 of zero.
    #[expect(clippy::float_arithmetic, reason = "worlds are stored, so no replay repeats this")]
    pub fn at(&self, at: Point) -> i32 {
        // Perlin noise is 0 on whole coordinates, so stay off them.
        let (x, y) = ((f64::from(at.x) + 0.37) / self.scale, (f64::from(at.y) + 0.61) / self.scale);
        let detail = self.perlin.get([x * 2.3 + 40.5, y * 2.3 + 70.5]);
        ((self.perlin.get([x, y]) * 85.0 + detail * 35.0) as i32).clamp(-100, 100)
    }
}
