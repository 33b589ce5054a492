//! Cheapest routes, and the choice among equally cheap ones.

use super::moves::{Ground, Moves};
use super::search::Search;
use crate::geometry::{Direction, Point, Size};

/// A cheapest way from one square to another.
///
/// Among equally cheap ways, it is the one traced back from the goal by preferring, in this order:
/// a straight step to a diagonal, keeping the heading, the square fewer columns and rows from the
/// start, and the first direction clockwise from north. So it does not zig-zag needlessly.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Route {
    squares: Vec<Point>,
    cost: u64,
}

impl Route {
    /// The route that [`route`] would give, from the `costs` that another search found over
    /// [`Moves::steps`]. Costs are unique, so however that search settles ties makes no difference.
    ///
    /// `costs` gives the least cost from `from` for at least each square on any cheapest route, and
    /// `None` outside the map.
    pub fn from_costs(
        from: Point,
        to: Point,
        moves: Moves,
        ground: impl Fn(Point) -> Ground,
        costs: impl Fn(Point) -> Option<u64>,
    ) -> Option<Self> {
        let is_barred = |at: Point, way: Direction| {
            let (dx, dy) = way.delta();
            let is_wall = |at| at != from && ground(at) == Ground::Wall;
            moves.corners.bars(way, || is_wall(at.offset(dx, 0)) || is_wall(at.offset(0, dy)))
        };
        trace(from, to, moves, &ground, costs, is_barred)
    }

    /// The squares entered, in order. The start is not one of them.
    pub fn squares(&self) -> &[Point] {
        &self.squares
    }

    /// The cost of the steps, plus the extra cost of each square entered.
    pub fn cost(&self) -> u64 {
        self.cost
    }
}

/// The cheapest route between two squares on one layer of `size`, if there is any.
///
/// The ground of `from` does not matter; `to` must be open, unless it is `from`. The
/// [module's page](super) has an example.
pub fn route(
    size: Size,
    from: Point,
    to: Point,
    moves: Moves,
    ground: impl Fn(Point) -> Ground,
) -> Option<Route> {
    let possible = size.contains(from)
        && size.contains(to)
        && from.z == to.z
        && (from == to || matches!(ground(to), Ground::Open(_)));
    if !possible {
        return None;
    }
    let usual = ground(from).extra().min(ground(to).extra());
    find(size, from, moves, usual, ground, |at| moves.estimate(at, to), &mut |at| at == to)
}

/// The cheapest route to any goal, which is empty if `from` is one.
///
/// Among equally near goals, the first in reading order wins. The map is read only a step or two
/// beyond that goal, and `is_goal` is asked at most once about each square that can be reached.
///
/// ```
/// use undelve_core::path::{self, Ground, Moves};
/// use undelve_core::{Point, Size};
///
/// let coins = [Point::new(9, 0, 0), Point::new(2, 2, 0)];
/// let (from, floor) = (Point::new(0, 0, 0), |_| Ground::Open(0));
/// let route = path::nearest(Size::MAX, from, Moves::STEPS, floor, |at| coins.contains(&at));
/// assert_eq!(route.unwrap().squares(), [Point::new(1, 1, 0), coins[1]]);
/// ```
pub fn nearest(
    size: Size,
    from: Point,
    moves: Moves,
    ground: impl Fn(Point) -> Ground,
    mut is_goal: impl FnMut(Point) -> bool,
) -> Option<Route> {
    find(size, from, moves, 0, ground, unguided, &mut is_goal)
}

/// [`nearest`] for a few goals that are known, toward which it heads at once.
pub(crate) fn nearest_of(
    size: Size,
    from: Point,
    goals: &[Point],
    moves: Moves,
    ground: impl Fn(Point) -> Ground,
) -> Option<Route> {
    let can_end_on = |at: &Point| *at == from || matches!(ground(*at), Ground::Open(_));
    let possible = |at: &Point| at.z == from.z && size.contains(*at) && can_end_on(at);
    let goals: Vec<_> = goals.iter().copied().filter(possible).collect();
    goals.first()?;
    let estimate = |at| goals.iter().map(|goal| moves.estimate(at, *goal)).min().unwrap_or(0);
    find(size, from, moves, 0, &ground, estimate, &mut |at| goals.contains(&at))
}

/// A closure here would have a type of its own for each goal, and so a copy of the search.
fn unguided(_: Point) -> u64 {
    0
}

fn find(
    size: Size,
    from: Point,
    moves: Moves,
    usual: u64,
    ground: impl Fn(Point) -> Ground,
    estimate: impl Fn(Point) -> u64,
    is_goal: &mut dyn FnMut(Point) -> bool,
) -> Option<Route> {
    if !size.contains(from) {
        return None;
    }
    let mut search = Search::new(size, from.z, moves, usual, &ground, estimate);
    search.start(from, 0);
    let (costs, goal) = search.run(is_goal);
    let is_barred = |at, way| costs.is_barred(at, way, moves.corners);
    trace(from, goal?, moves, ground, |at| costs.get(at), is_barred)
}

fn trace(
    from: Point,
    goal: Point,
    moves: Moves,
    ground: impl Fn(Point) -> Ground,
    costs: impl Fn(Point) -> Option<u64>,
    is_barred: impl Fn(Point, Direction) -> bool,
) -> Option<Route> {
    let (mut at, mut heading) = (goal, None);
    let mut route = Route { squares: Vec::new(), cost: costs(at)? };
    while at != from {
        route.squares.push(at);
        let arrival = costs(at)?.checked_sub(ground(at).extra())?;
        let leads_back = |&way: &Direction| {
            costs(at.step(way))
                .is_some_and(|cost| arrival.checked_sub(moves.cost(way)) == Some(cost))
                && !is_barred(at, way)
        };
        let way = Direction::ALL.into_iter().filter(leads_back).min_by_key(|&way| {
            (way.is_diagonal(), Some(way) != heading, at.step(way).manhattan(from))
        })?;
        (at, heading) = (at.step(way), Some(way));
    }
    route.squares.reverse();
    Some(route)
}
