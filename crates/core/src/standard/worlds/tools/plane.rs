//! A scratch value for each square of a layer, and floods over it.

use undelve_core::{Point, Size};

pub struct Plane<T> {
    size: Size,
    cells: Vec<T>,
    blank: T,
}

impl<T: Copy> Plane<T> {
    /// A plane that is `blank` everywhere, and stays so beyond its edge.
    pub fn new(size: Size, blank: T) -> Self {
        Self { size, cells: vec![blank; (size.width() * size.height()) as usize], blank }
    }

    #[inline]
    pub fn get(&self, at: Point) -> T {
        self.index(at).map_or(self.blank, |index| self.cells[index])
    }

    #[inline]
    pub fn set(&mut self, at: Point, value: T) {
        if let Some(index) = self.index(at) {
            self.cells[index] = value;
        }
    }

    #[inline]
    fn index(&self, at: Point) -> Option<usize> {
        self.size.contains(at.on_layer(0)).then(|| (at.y * self.size.width() + at.x) as usize)
    }
}

impl Plane<bool> {
    /// True on these squares.
    pub fn marking(size: Size, squares: impl IntoIterator<Item = Point>) -> Self {
        let mut plane = Self::new(size, false);
        squares.into_iter().for_each(|at| plane.set(at, true));
        plane
    }

    /// Unmarks a square, and says whether it was marked.
    #[inline]
    pub fn take(&mut self, at: Point) -> bool {
        self.index(at).is_some_and(|index| std::mem::take(&mut self.cells[index]))
    }
}

/// The four squares that share a side with one. Features join places by these alone, so that no way
/// depends on passing a corner.
#[inline]
pub fn sides(at: Point) -> [Point; 4] {
    [at.offset(0, -1), at.offset(1, 0), at.offset(0, 1), at.offset(-1, 0)]
}

/// The seeds, then all that they spread to, nearest first. `enter(from, to)` must accept each square
/// at most once.
pub fn flood(mut seeds: Vec<Point>, mut enter: impl FnMut(Point, Point) -> bool) -> Vec<Point> {
    let mut next = 0;
    while let Some(&from) = seeds.get(next) {
        for to in sides(from) {
            if enter(from, to) {
                seeds.push(to);
            }
        }
        next += 1;
    }
    seeds
}
