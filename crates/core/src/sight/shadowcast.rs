//! Symmetric shadowcasting, the rule that Albert Ford described, without division or recursion.

use crate::geometry::Point;

/// Visits every square in line of sight with dx² + dy² < `radius`², walls included.
///
/// The origin is always visited. A square on one of its four diagonals may be visited twice.
///
/// ```
/// use std::collections::BTreeSet;
/// use undelve_core::{Point, sight};
///
/// let mut seen = BTreeSet::new();
/// sight::cast(Point::new(0, 0, 0), 100, |at| at.y == 0, |at| _ = seen.insert(at));
/// assert!(seen.contains(&Point::new(99, 0, 0)) && !seen.contains(&Point::new(100, 0, 0)));
/// ```
pub fn cast(
    origin: Point,
    radius: u32,
    clear: impl Fn(Point) -> bool,
    mut visit: impl FnMut(Point),
) {
    let square = |dx: i64, dy: i64| {
        let x = i32::try_from(i64::from(origin.x) + dx).ok()?;
        let y = i32::try_from(i64::from(origin.y) + dy).ok()?;
        Some(Point::new(x, y, origin.z))
    };
    cast_offsets(
        radius,
        |dx, dy| square(dx, dy).is_some_and(&clear),
        |dx, dy| square(dx, dy).into_iter().for_each(&mut visit),
    );
}

/// [`cast`] in offsets from the origin, which all lie inside the circle.
fn cast_offsets(radius: u32, clear: impl Fn(i64, i64) -> bool, mut visit: impl FnMut(i64, i64)) {
    visit(0, 0);
    let mut caster = Caster { radius, clear, visit, waiting: Vec::new() };
    caster.quadrant(|depth, across| (across, -depth));
    caster.quadrant(|depth, across| (depth, across));
    caster.quadrant(|depth, across| (across, depth));
    caster.quadrant(|depth, across| (-depth, across));
}

struct Caster<C, V> {
    radius: u32,
    clear: C,
    visit: V,
    waiting: Vec<Beam>,
}

impl<C: Fn(i64, i64) -> bool, V: FnMut(i64, i64)> Caster<C, V> {
    /// Lights the quarter of the plane into which `place` turns a depth and a position across it.
    fn quadrant(&mut self, place: impl Fn(i64, i64) -> (i64, i64) + Copy) {
        let mut next = Some(Beam::QUADRANT);
        while let Some(beam) = next.or_else(|| self.waiting.pop()) {
            next = self.advance(beam, place);
        }
    }

    /// Lights a beam's next row. Of the beams that get through, the last is returned and the rest
    /// wait.
    #[inline]
    fn advance(&mut self, beam: Beam, place: impl Fn(i64, i64) -> (i64, i64)) -> Option<Beam> {
        let (depth, start, end) = (beam.depth + 1, beam.start.deeper(), beam.end.deeper());
        // Squares outside the circle shade none inside it, so they need no reading.
        let limit = half_chord(self.radius, depth)?;
        let touched = start.nearest_above().max(-limit)..end.nearest_below().min(limit) + 1;
        let centred = start.ceiling()..=end.whole;

        let mut gap = None;
        let mut left = start;
        for across in touched {
            let (dx, dy) = place(depth, across);
            let clear = (self.clear)(dx, dy);
            if !clear || centred.contains(&across) {
                (self.visit)(dx, dy);
            }
            if clear {
                gap = Some(left);
            } else {
                if let Some(start) = gap.take() {
                    self.waiting.push(Beam { depth, start, end: Edge::before(depth, across) });
                }
                left = Edge::before(depth, across + 1);
            }
        }
        gap.map(|start| Beam { depth, start, end })
    }
}

/// How far to each side the circle reaches at `depth`, if it is that deep.
#[inline]
pub(super) const fn half_chord(radius: u32, depth: i64) -> Option<i64> {
    let square = depth.unsigned_abs().pow(2);
    match (radius as u64).pow(2).checked_sub(square + 1) {
        // A quadrant is no wider than it is deep, which spares most rows the root.
        Some(room) if room >= square => Some(depth),
        Some(room) => Some(room.isqrt() as i64),
        None => None,
    }
}

/// A wedge of light that has passed the row at `depth`.
#[derive(Clone, Copy)]
struct Beam {
    depth: i64,
    start: Edge,
    end: Edge,
}

impl Beam {
    const QUADRANT: Self = Self {
        depth: 0,
        start: Edge { rise: -1, run: 1, whole: 0, part: 0 },
        end: Edge { rise: 1, run: 1, whole: 0, part: 0 },
    };
}

/// A ray of slope `rise / run` that crosses its row at `whole + part / run`.
#[derive(Clone, Copy)]
struct Edge {
    rise: i64,
    run: i64,
    whole: i64,
    part: i64,
}

impl Edge {
    /// The ray that passes half a square before the centre of a square.
    #[inline]
    fn before(depth: i64, across: i64) -> Self {
        Self { rise: 2 * across - 1, run: 2 * depth, whole: across - 1, part: depth }
    }

    #[inline]
    fn deeper(self) -> Self {
        let part = self.part + self.rise;
        let carry = i64::from(part >= self.run) - i64::from(part < 0);
        Self { whole: self.whole + carry, part: part - carry * self.run, ..self }
    }

    #[inline]
    fn ceiling(self) -> i64 {
        self.whole + i64::from(self.part > 0)
    }

    /// The nearest square, or the higher of two.
    #[inline]
    fn nearest_above(self) -> i64 {
        self.whole + i64::from(2 * self.part >= self.run)
    }

    /// The nearest square, or the lower of two.
    #[inline]
    fn nearest_below(self) -> i64 {
        self.whole + i64::from(2 * self.part > self.run)
    }
}
