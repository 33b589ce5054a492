//! A scratch value for each square of a layer, and floods over it.

use std::cell::Cell;

use undelve_core::content::Terrain;
use undelve_core::{Point, Size, World};

/// A value for each square of one layer, whichever layer the squares say that they are on.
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

    /// A square's value.
    #[inline]
    pub fn get(&self, at: Point) -> T {
        index(self.size, at).map_or(self.blank, |index| self.cells[index])
    }

    /// Changes a square's value, unless it is beyond the edge.
    #[inline]
    pub fn set(&mut self, at: Point, value: T) {
        if let Some(index) = index(self.size, at) {
            self.cells[index] = value;
        }
    }
}

impl Plane<u8> {
    /// Some flags for each square of a layer, by its terrain.
    pub(in super::super) fn judging(
        world: &World,
        layer: i32,
        flags: impl Fn(&Terrain) -> u8,
    ) -> Self {
        Self { size: world.size(), cells: world.map_terrain(layer, flags), blank: 0 }
    }

    /// True on the squares with any of these flags.
    pub(in super::super) fn having(&self, flags: u8) -> Plane<bool> {
        let cells = self.cells.iter().map(|it| it & flags != 0).collect();
        Plane { size: self.size, cells, blank: false }
    }
}

impl Plane<bool> {
    /// True on these squares.
    pub fn marking(size: Size, squares: impl IntoIterator<Item = Point>) -> Self {
        let mut plane = Self::new(size, false);
        squares.into_iter().for_each(|at| plane.set(at, true));
        plane
    }

    /// True on the squares of a layer whose terrain is `wanted`.
    pub fn of(world: &World, layer: i32, wanted: impl Fn(&Terrain) -> bool) -> Self {
        Self { size: world.size(), cells: world.map_terrain(layer, wanted), blank: false }
    }

    /// The marked squares, in reading order, as squares of a layer.
    pub fn squares(&self, layer: i32) -> Vec<Point> {
        let mut squares = Vec::new();
        for (y, row) in (0..).zip(self.cells.chunks(self.size.width() as usize)) {
            // Most rows are often empty, which a fold finds out many squares at a time.
            if row.iter().fold(false, |any, marked| any | marked) {
                let marked = (0..).zip(row).filter(|(_, marked)| **marked);
                squares.extend(marked.map(|(x, _)| Point::new(x, y, layer)));
            }
        }
        squares
    }

    /// Unmarks those that are not `kept`, as squares of a layer.
    pub fn retain(&mut self, layer: i32, kept: impl Fn(Point) -> bool) {
        for (y, row) in (0..).zip(self.cells.chunks_mut(self.size.width() as usize)) {
            for (x, marked) in (0..).zip(row) {
                *marked = *marked && kept(Point::new(x, y, layer));
            }
        }
    }

    /// Unmarks all that is not joined to a seed by the sides of `open` squares, which must include
    /// all that are marked.
    pub(in super::super) fn keep_joined(&mut self, mut open: Self, seeds: &[Point]) {
        let (width, open) = (self.size.width() as usize, &mut open.cells);
        let mut waiting: Vec<_> = seeds.iter().filter_map(|at| index(self.size, *at)).collect();
        while let Some(seed) = waiting.pop() {
            if !open[seed] {
                continue;
            }
            // A whole run of the row is taken at once, and one seed for each run beside it.
            let (row, column) = (seed - seed % width, seed % width);
            let line = &mut open[row..row + width];
            let first = line[..column].iter().rposition(|it| !it).map_or(0, |wall| wall + 1);
            let end = line[column..].iter().position(|it| !it).map_or(width, |it| column + it);
            line[first..end].fill(false);
            for start in
                row.checked_sub(width).into_iter().chain([row + width]).map(|it| it + first)
            {
                let mut was_open = false;
                for (place, is_open) in (start..).zip(open.iter().skip(start).take(end - first)) {
                    waiting.extend((*is_open && !was_open).then_some(place));
                    was_open = *is_open;
                }
            }
        }
        self.cells.iter_mut().zip(open).for_each(|(marked, is_left)| *marked &= !*is_left);
    }

    /// Unmarks a square, and says whether it was marked.
    #[inline]
    pub fn take(&mut self, at: Point) -> bool {
        index(self.size, at).is_some_and(|index| std::mem::take(&mut self.cells[index]))
    }
}

/// The squares of a layer whose terrain is `wanted`, in reading order.
pub fn squares_with(world: &World, layer: i32, wanted: impl Fn(&Terrain) -> bool) -> Vec<Point> {
    Plane::of(world, layer, wanted).squares(layer)
}

/// A function of the squares of one layer, worked out only once for each, since routes ask again.
pub fn remembering<T: Copy>(size: Size, work: impl Fn(Point) -> T) -> impl Fn(Point) -> T {
    let known = vec![Cell::new(None); (size.width() * size.height()) as usize];
    move |at| {
        let Some(cell) = index(size, at).map(|index| &known[index]) else { return work(at) };
        let value = cell.get().unwrap_or_else(|| work(at));
        cell.set(Some(value));
        value
    }
}

#[inline]
fn index(size: Size, at: Point) -> Option<usize> {
    size.contains(at.on_layer(size.top())).then(|| (at.y * size.width() + at.x) as usize)
}

/// The seeds, then all that they spread to, nearest first. `enter(from, to)` must accept each square
/// at most once. It goes by sides alone, so that no way depends on passing a corner.
pub fn flood(mut seeds: Vec<Point>, mut enter: impl FnMut(Point, Point) -> bool) -> Vec<Point> {
    let mut next = 0;
    while let Some(&from) = seeds.get(next) {
        for to in from.sides() {
            if enter(from, to) {
                seeds.push(to);
            }
        }
        next += 1;
    }
    seeds
}
