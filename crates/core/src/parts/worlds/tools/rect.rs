//! A block of squares on one layer.

use undelve_core::{Point, Size};

/// A block of squares on one layer.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    /// Its north-west square.
    pub corner: Point,
    /// Its columns.
    pub width: i32,
    /// Its rows.
    pub height: i32,
}

impl Rect {
    /// The block of a size with this [centre](Rect::centre).
    pub fn around(centre: Point, width: i32, height: i32) -> Self {
        Self { corner: centre.offset(-width / 2, -height / 2), width, height }
    }

    /// A whole layer.
    pub fn layer(size: Size, z: i32) -> Self {
        Self { corner: Point::new(0, 0, z), width: size.width(), height: size.height() }
    }

    /// The smallest that holds these squares.
    pub fn bounding(squares: impl IntoIterator<Item = Point>) -> Option<Self> {
        let (first, last) = squares.into_iter().map(|at| (at, at)).reduce(|(a, b), (at, _)| {
            let first = Point { x: a.x.min(at.x), y: a.y.min(at.y), ..at };
            (first, Point { x: b.x.max(at.x), y: b.y.max(at.y), ..at })
        })?;
        Some(Self { corner: first, width: last.x - first.x + 1, height: last.y - first.y + 1 })
    }

    /// Its middle square, or the one south-east of its middle.
    pub fn centre(self) -> Point {
        self.corner.offset(self.width / 2, self.height / 2)
    }

    /// With a margin added all round, or taken off if it is negative.
    pub fn grown(self, by: i32) -> Self {
        let (width, height) = (self.width + 2 * by, self.height + 2 * by);
        Self { corner: self.corner.offset(-by, -by), width, height }
    }

    /// Moved, and shrunk if that is not enough, to lie in another.
    pub fn fitted(self, into: Self) -> Self {
        let (width, height) = (self.width.min(into.width), self.height.min(into.height));
        let last = into.corner.offset(into.width - width, into.height - height);
        let x = self.corner.x.clamp(into.corner.x, last.x);
        let y = self.corner.y.clamp(into.corner.y, last.y);
        Self { corner: Point { x, y, ..self.corner }, width, height }
    }

    /// Whether it holds a square's column and row.
    #[inline]
    pub fn contains(self, at: Point) -> bool {
        self.inset(at).0 >= 0 && self.inset(at).1 >= 0
    }

    /// How many columns and rows lie between a square and the nearer edges; negative outside.
    #[inline]
    pub fn inset(self, at: Point) -> (i32, i32) {
        let (x, y) = (at.x - self.corner.x, at.y - self.corner.y);
        (x.min(self.width - 1 - x), y.min(self.height - 1 - y))
    }

    /// In reading order.
    pub fn squares(self) -> impl Iterator<Item = Point> + Clone {
        (0..self.height).flat_map(move |y| (0..self.width).map(move |x| self.corner.offset(x, y)))
    }
}
