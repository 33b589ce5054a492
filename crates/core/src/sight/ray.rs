//! Sight and flight between two squares.
//!
//! Where a ray runs exactly between two squares it may lean into either, but always the same way:
//! shadowcasting lets light graze walls on one side, and not on both.

use crate::geometry::Point;

/// The most squares that [`line()`] returns, so that a wild target cannot exhaust memory.
pub const MAX_LINE: usize = 1 << 16;

/// Whether nothing blocks the view between two squares of one layer, at any distance.
///
/// The two squares themselves are not read. If they are clear, the answer is that of
/// [`cast`](super::cast).
///
/// ```
/// use undelve_core::{Point, sight};
///
/// let clear = |at| at != Point::new(1, 0, 0);
/// assert!(sight::sees(Point::new(0, 0, 0), Point::new(2, 1, 0), clear));
/// assert!(!sight::sees(Point::new(0, 0, 0), Point::new(3, 1, 0), clear));
/// ```
pub fn sees(from: Point, to: Point, clear: impl Fn(Point) -> bool) -> bool {
    let open = |lean| ray(from, to, lean).all(|at| at == to || clear(at));
    from.z == to.z && (open(Lean::Straight) || open(Lean::Diagonal))
}

/// The adjacent squares that a missile passes after `from`, ending on `to`, on the layer of `from`.
///
/// Whenever [`sees`] holds, every square before `to` is clear. Otherwise the line runs through
/// what is in the way, and the caller stops the missile there. It is cut off at [`MAX_LINE`].
///
/// ```
/// use undelve_core::{Point, sight};
///
/// let (from, to) = (Point::new(0, 0, 0), Point::new(2, 1, 0));
/// assert_eq!(sight::line(from, to, |at| at != Point::new(1, 0, 0)), [Point::new(1, 1, 0), to]);
/// ```
pub fn line(from: Point, to: Point, clear: impl Fn(Point) -> bool) -> Vec<Point> {
    let to = to.on_layer(from.z);
    let squares = |lean| ray(from, to, lean).take(MAX_LINE);
    let flight = |lean| squares(lean).take_while(|&at| at == to || clear(at)).count();
    let farther = flight(Lean::Diagonal) > flight(Lean::Straight);
    squares(if farther { Lean::Diagonal } else { Lean::Straight }).collect()
}

/// The step that a ray takes when two are equally true to it.
#[derive(Clone, Copy, PartialEq)]
enum Lean {
    Straight,
    Diagonal,
}

/// The square nearest to the true line at each step after `from`.
fn ray(from: Point, to: Point, lean: Lean) -> impl Iterator<Item = Point> {
    let length = i64::from(from.distance(to));
    let mut axes = [(from.x, to.x), (from.y, to.y)].map(|(from, to)| {
        let span = i64::from(to) - i64::from(from);
        (span, length - i64::from(lean == Lean::Straight))
    });
    let mut at = from;
    (0..length).map(move |_| {
        let [dx, dy] = axes.each_mut().map(|(span, error)| {
            *error += 2 * span.abs();
            if *error < 2 * length {
                return 0;
            }
            *error -= 2 * length;
            span.signum() as i32
        });
        at = at.offset(dx, dy);
        at
    })
}
