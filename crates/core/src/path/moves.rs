//! What may be walked on, and at what cost.

use serde::{Deserialize, Serialize};

use crate::geometry::{Direction, Point, Size};

/// What a square is to a walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ground {
    /// Cannot be entered, and has corners.
    Wall,
    /// Cannot be entered, but has no corners, like deep water.
    Gap,
    /// Can be entered, for this much on top of the cost of the step.
    Open(u32),
}

impl Ground {
    /// The extra cost of entering, which is zero where that is impossible.
    pub(super) fn extra(self) -> u64 {
        match self {
            Self::Open(extra) => extra.into(),
            Self::Wall | Self::Gap => 0,
        }
    }
}

/// Whether a diagonal step may pass the corner of a wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Corners {
    /// It may, even between two walls.
    #[serde(rename = "cut-corners")]
    Cut,
    /// It may not.
    #[default]
    #[serde(rename = "respect-corners")]
    Respect,
    /// There are no diagonal steps at all.
    #[serde(rename = "none")]
    NoDiagonals,
}

impl Corners {
    /// Whether it forbids a step, which may pass the corner of a wall.
    #[inline]
    pub(super) fn bars(self, way: Direction, passes_corner: impl FnOnce() -> bool) -> bool {
        way.is_diagonal()
            && match self {
                Self::Cut => false,
                Self::Respect => passes_corner(),
                Self::NoDiagonals => true,
            }
    }
}

/// The costs of the eight steps, and the corner rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Moves {
    straight: u64,
    diagonal: u64,
    pub(super) corners: Corners,
}

impl Moves {
    /// Every step costs 1, and none passes a corner.
    pub const STEPS: Self = Self::new(1, 1, Corners::Respect);

    /// Steps with these costs. No step is free: a cost of 0 counts as 1.
    pub const fn new(straight: u32, diagonal: u32, corners: Corners) -> Self {
        let straight = if straight == 0 { 1 } else { straight as u64 };
        let diagonal = match (corners, diagonal) {
            // The estimate is then of two straight steps.
            (Corners::NoDiagonals, _) => 2 * straight,
            (_, 0) => 1,
            _ => diagonal as u64,
        };
        Self { straight, diagonal, corners }
    }

    /// Each square that one step from `from` can enter, with what that costs in all. These are the
    /// successors that a general search, such as the `pathfinding` crate's, asks for.
    pub fn steps<G: Fn(Point) -> Ground>(
        self,
        size: Size,
        from: Point,
        ground: G,
    ) -> impl Iterator<Item = (Point, u64)> + use<G> {
        let around =
            from.neighbours().map(|at| if size.contains(at) { ground(at) } else { Ground::Wall });
        // Directions go clockwise, so the corners of a diagonal are the two beside it.
        let is_wall = move |nth: usize| around[nth % 8] == Ground::Wall;
        Direction::ALL.into_iter().enumerate().filter_map(move |(nth, way)| {
            let Ground::Open(extra) = around[nth] else { return None };
            let is_barred = self.corners.bars(way, || is_wall(nth + 7) || is_wall(nth + 1));
            (!is_barred).then(|| (from.step(way), self.cost(way) + u64::from(extra)))
        })
    }

    #[inline]
    pub(super) fn cost(self, direction: Direction) -> u64 {
        if direction.is_diagonal() { self.diagonal } else { self.straight }
    }

    #[inline]
    pub(super) fn cheapest(self) -> u64 {
        self.straight.min(self.diagonal)
    }

    /// A cost that no route between two squares of a world can beat.
    #[inline]
    pub fn estimate(self, from: Point, to: Point) -> u64 {
        let (dx, dy) = (u64::from(from.x.abs_diff(to.x)), u64::from(from.y.abs_diff(to.y)));
        dx.abs_diff(dy) * self.cheapest() + dx.min(dy) * self.diagonal.min(2 * self.straight)
    }
}
