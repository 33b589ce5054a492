//! Gradient noise as whole numbers. This is the only place where the game touches floats.

use noise::{NoiseFn, Perlin};
use undelve_core::{Point, WorldBuilder};

/// 1, in the fixed point that noise has inside a step.
const ONE: i64 = 1024;

/// Smooth noise over a layer.
///
/// At the start it is Perlin's, from the `noise` crate. Inside a step, where every machine and release
/// must get the same level, it is alike but made of integers.
pub struct Noise {
    source: Source,
    scale: i32,
}

enum Source {
    Floats(Box<Perlin>),
    Integers { seed: u32 },
}

impl Noise {
    /// Noise whose hills are about `scale` squares apart, from the present feature's dice.
    pub fn new(site: &mut WorldBuilder, scale: i32) -> Self {
        let source = match (site.dice().word(), site.is_in_play()) {
            (seed, true) => Source::Integers { seed },
            (seed, false) => Source::Floats(Perlin::new(seed).into()),
        };
        Self { source, scale: scale.max(1) }
    }

    /// From -100 to 100, and mostly within 50 of zero.
    pub fn at(&self, at: Point) -> i32 {
        // Gradient noise is 0 on whole coordinates, so both kinds stay off them.
        let height = match &self.source {
            Source::Floats(perlin) => with_floats(perlin, at, self.scale.into()),
            Source::Integers { seed } => with_integers(*seed, at, self.scale.into()),
        };
        height.clamp(-100, 100)
    }
}

#[expect(clippy::float_arithmetic, reason = "worlds are stored, so no replay repeats this")]
fn with_floats(perlin: &Perlin, at: Point, scale: f64) -> i32 {
    let (x, y) = ((f64::from(at.x) + 0.37) / scale, (f64::from(at.y) + 0.61) / scale);
    let detail = perlin.get([x * 2.3 + 40.5, y * 2.3 + 70.5]);
    (perlin.get([x, y]) * 85.0 + detail * 35.0) as i32
}

fn with_integers(seed: u32, at: Point, scale: i64) -> i32 {
    let (x, y) = ((i64::from(at.x) * ONE + 379) / scale, (i64::from(at.y) * ONE + 625) / scale);
    let detail = gradient_noise(!seed, x * 23 / 10 + ONE / 2, y * 23 / 10 + ONE / 2);
    ((gradient_noise(seed, x, y) * 120 + detail * 50) / ONE) as i32
}

/// From `-ONE` to `ONE`. Each corner of the lattice slopes along one of the four diagonals.
fn gradient_noise(seed: u32, x: i64, y: i64) -> i64 {
    let (dx, dy) = (x.rem_euclid(ONE), y.rem_euclid(ONE));
    let slope = |east: i64, south: i64| {
        let way = hash(seed, x.div_euclid(ONE) + east, y.div_euclid(ONE) + south);
        let along =
            |bit: u32, distance: i64| if way >> bit & 1 == 0 { distance } else { -distance };
        along(31, dx - east * ONE) + along(30, dy - south * ONE)
    };
    let blend =
        |from: i64, to: i64, t: i64| from + (to - from) * t * t * (3 * ONE - 2 * t) / ONE.pow(3);
    blend(blend(slope(0, 0), slope(1, 0), dx), blend(slope(0, 1), slope(1, 1), dx), dy)
}

fn hash(seed: u32, x: i64, y: i64) -> u32 {
    let mix = |hash: u32, n: i64| {
        let hash = (hash ^ n as u32).wrapping_mul(0x9e37_79b1);
        (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b)
    };
    mix(mix(seed, x), y)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_kinds_are_about_as_high_and_as_steep() {
        let measure = |source: fn(u32) -> Source| {
            let (mut height, mut slope) = (0, 0);
            for seed in 0..8 {
                let noise = Noise { source: source(seed), scale: 7 };
                for at in undelve_core::Size::new(60, 40, 1).unwrap().squares(0) {
                    height += noise.at(at).abs();
                    slope += (noise.at(at) - noise.at(at.offset(1, 0))).abs();
                }
            }
            [height, slope]
        };
        let floats = measure(|seed| Source::Floats(Perlin::new(seed).into()));
        let integers = measure(|seed| Source::Integers { seed });
        for (floats, integers) in floats.into_iter().zip(integers) {
            assert!((floats - integers).abs() < floats / 5, "{floats} and {integers}");
        }
    }
}
