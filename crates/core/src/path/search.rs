//! The one search behind routes and distances: A*, which without an estimate is Dijkstra's.

use std::ops::Range;

use super::frontier::Frontier;
use super::moves::{Corners, Ground, Moves};
use crate::geometry::{Direction, Point, Size};

// Obstacles are marked below every cost, so one comparison skips them and finished squares alike.
const WALL: u64 = 0;
const GAP: u64 = 1;
pub(super) const FREE: u64 = 2;
const UNREAD: u64 = u64::MAX;
/// How many rows to each side of its start a search holds at first.
const FIRST_ROWS: i32 = 8;

/// Straight steps go first, because they find the walls whose corners matter.
const WAYS: [Direction; 8] = {
    use Direction::*;
    [North, East, South, West, NorthEast, SouthEast, SouthWest, NorthWest]
};

/// The cheapest known cost of reaching each square of a layer.
///
/// None overflows: a layer has at most 2¹⁸ squares, and a step costs less than 2³³.
#[derive(Clone, Debug)]
pub(super) struct Costs {
    size: Size,
    /// The rows that are held. Most searches are short, so they are added as they are reached.
    rows: Range<i32>,
    /// `FREE` plus a cost, or another mark. A border spares neighbours a test for the edge.
    pub(super) marks: Vec<u64>,
}

impl Costs {
    fn new(size: Size) -> Self {
        Self { size, rows: 0..0, marks: Vec::new() }
    }

    /// One that holds all the rows of a layer.
    pub(super) fn whole(size: Size) -> Self {
        let marks = vec![UNREAD; ((size.width() + 2) * (size.height() + 2)) as usize];
        Self { size, rows: -1..size.height() + 1, marks }
    }

    /// Makes room for a row of the layer and the two beside it.
    #[inline]
    fn hold(&mut self, y: i32) {
        if y <= self.rows.start || y + 1 >= self.rows.end {
            self.grow(y);
        }
    }

    #[cold]
    fn grow(&mut self, y: i32) {
        let old = if self.rows.is_empty() { y..y } else { self.rows.clone() };
        let spare = (old.end - old.start).max(FIRST_ROWS);
        let rows = (old.start.min(y) - spare).max(-1)
            ..(old.end.max(y) + spare).min(self.size.height() + 1);
        let cells = |rows: i32| (rows * (self.size.width() + 2)) as usize;
        let mut marks = vec![UNREAD; cells(rows.end - rows.start)];
        marks[cells(old.start - rows.start)..][..self.marks.len()].copy_from_slice(&self.marks);
        (self.rows, self.marks) = (rows, marks);
    }

    /// The cost of a square that has been reached, whatever its layer.
    #[inline]
    pub(super) fn get(&self, at: Point) -> Option<u64> {
        let is_held = (0..self.size.width()).contains(&at.x) && self.rows.contains(&at.y);
        let mark = is_held.then(|| self.marks[self.index(at)])?;
        (FREE..UNREAD).contains(&mark).then(|| mark - FREE)
    }

    /// Sets the cost of a square inside the layer.
    #[inline]
    pub(super) fn set(&mut self, at: Point, cost: u64) {
        let index = self.index(at);
        self.marks[index] = FREE + cost;
    }

    /// Whether the corner rule forbids a step from an explored square.
    #[inline]
    pub(super) fn is_barred(&self, at: Point, direction: Direction, corners: Corners) -> bool {
        let (dx, dy) = direction.delta();
        let wall = |dx, dy| self.marks[self.index(beside(at, dx, dy))] == WALL;
        corners.bars(direction, || wall(dx, 0) || wall(0, dy))
    }

    #[inline]
    pub(super) fn index(&self, at: Point) -> usize {
        ((at.y - self.rows.start) * (self.size.width() + 2) + at.x + 1) as usize
    }
}

/// A square to explore, unless a cheaper way to it has turned up since.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    mark: u64,
    x: i32,
    y: i32,
}

/// A search of one layer of a map.
pub(super) struct Search<G, E> {
    costs: Costs,
    frontier: Frontier<Candidate>,
    layer: i32,
    moves: Moves,
    ground: G,
    estimate: E,
}

impl<G: Fn(Point) -> Ground, E: Fn(Point) -> u64> Search<G, E> {
    /// A search led by an `estimate` of what is left to pay, which no step may lower by more than
    /// it costs.
    ///
    /// Where steps cost a `usual` extra, squares are sorted more coarsely, which spares most of them
    /// the heap. Some are then explored twice, and the result is the same.
    pub(super) fn new(
        size: Size,
        layer: i32,
        moves: Moves,
        usual: u64,
        ground: G,
        estimate: E,
    ) -> Self {
        let frontier = Frontier::new((moves.cheapest() + 2 * usual).min(16 * moves.cheapest()));
        Self { costs: Costs::new(size), frontier, layer, moves, ground, estimate }
    }

    /// Starts from a square inside the layer, whatever its ground.
    pub(super) fn start(&mut self, at: Point, cost: u64) {
        self.costs.hold(at.y);
        self.costs.set(at, cost);
        let candidate = Candidate { mark: FREE + cost, x: at.x, y: at.y };
        self.frontier.push(cost + (self.estimate)(at), candidate);
    }

    /// Explores outward, and returns the cheapest goal, the first in reading order among equals.
    ///
    /// Afterwards the cost is exact for every square on any cheapest route to that goal, or for
    /// every square if there is none.
    pub(super) fn run(mut self, mut is_goal: impl FnMut(Point) -> bool) -> (Costs, Option<Point>) {
        let mut best: Option<(u64, Point)> = None;
        let mut batch = Vec::new();
        while let Some(floor) = self.frontier.next_batch(&mut batch) {
            if best.is_some_and(|(mark, _)| FREE + floor > mark) {
                break;
            }
            for &Candidate { mark, x, y } in &batch {
                let at = Point::new(x, y, self.layer);
                if self.costs.marks[self.costs.index(at)] != mark {
                    continue;
                }
                if best.is_none_or(|best| (mark, at) < best) && is_goal(at) {
                    best = Some((mark, at));
                }
                self.explore(at, mark);
            }
        }
        (self.costs, best.map(|(_, goal)| goal))
    }

    #[inline(always)]
    fn explore(&mut self, at: Point, mark: u64) {
        self.costs.hold(at.y);
        let (size, corner) = (self.costs.size, self.costs.index(beside(at, -1, -1)));
        let stride = size.width() as usize + 2;
        let block = &mut self.costs.marks[corner..][..2 * stride + 3];
        let cell = |dx: i32, dy: i32| (dy + 1) as usize * stride + (dx + 1) as usize;
        // Which neighbours this improves on cannot be predicted, so it is found without branching.
        let row = |dy| &block[cell(-1, dy)..][..3];
        let (around, mut dearer) = ([row(-1), row(0), row(1)], 0_u8);
        for (nth, way) in WAYS.into_iter().enumerate() {
            let (dx, dy) = way.delta();
            let old = around[(dy + 1) as usize][(dx + 1) as usize];
            dearer |= u8::from(mark + self.moves.cost(way) < old) << nth;
        }
        while let Some(&way) = WAYS.get(dearer.trailing_zeros() as usize) {
            dearer &= dearer - 1;
            let (dx, dy) = way.delta();
            if self
                .moves
                .corners
                .bars(way, || block[cell(dx, 0)] == WALL || block[cell(0, dy)] == WALL)
            {
                continue;
            }
            let (to, old) = (beside(at, dx, dy), &mut block[cell(dx, dy)]);
            let is_inside = (0..size.width()).contains(&to.x) && (0..size.height()).contains(&to.y);
            match if is_inside { (self.ground)(to) } else { Ground::Wall } {
                Ground::Wall => *old = WALL,
                Ground::Gap => *old = GAP,
                Ground::Open(extra) => {
                    let mark = mark + self.moves.cost(way) + u64::from(extra);
                    if mark < *old {
                        *old = mark;
                        let priority = mark - FREE + (self.estimate)(to);
                        self.frontier.push(priority, Candidate { mark, x: to.x, y: to.y });
                    }
                }
            }
        }
    }
}

/// [`Point::offset`] for squares of a world, which need no saturation.
#[inline]
fn beside(at: Point, dx: i32, dy: i32) -> Point {
    Point::new(at.x + dx, at.y + dy, at.z)
}
