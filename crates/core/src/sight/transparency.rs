//! A map that is made ready for sight.

use super::Field;
use crate::bits::Bits;
use crate::geometry::{Point, Size};

/// Which squares of one layer let sight through. Casting over it reads whole rows at a time, so is
/// quicker than asking a closure about each square.
///
/// ```
/// use undelve_core::sight::{Field, Transparency};
/// use undelve_core::{Point, Size};
///
/// let (size, eye, pillar) = (Size::new(9, 9, 1)?, Point::new(4, 4, 0), Point::new(5, 4, 0));
/// let mut map = Transparency::new(size, |_| true);
/// map.set(pillar, false);
/// assert_eq!(map.field(eye, 6), Field::in_line(eye, 6, |at| size.contains(at) && at != pillar));
/// # Ok::<(), undelve_core::SizeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transparency(Bits);

impl Transparency {
    /// Asks about each square of layer 0 once. Beyond the edge, nothing is clear.
    pub fn new(size: Size, clear: impl Fn(Point) -> bool) -> Self {
        let mut bits = Bits::new(size, false);
        size.squares(0).for_each(|at| bits.set(at, clear(at)));
        Self(bits)
    }

    /// Changes one square.
    pub fn set(&mut self, at: Point, clear: bool) {
        self.0.set(at, clear);
    }

    /// What [`Field::in_line`] gives.
    pub fn field(&self, origin: Point, radius: u32) -> Field {
        Field::in_line_of(origin, radius, &self.0)
    }
}
