//! Joins the connected components of a layer by Prim's algorithm: the first grows by the cheapest
//! crossing to another, again and again.

use std::collections::BTreeSet;

use pathfinding::prelude::dijkstra_reach;
use undelve_core::{Point, Size};

use super::tools::Plane;

/// Most gaps cost less than this to cross, so the search goes no further until it has to.
const FIRST_LIMIT: u32 = 8;

/// The squares to cross, and the components that no crossing reaches. `toll` is the extra cost of
/// crossing a square, if it can be crossed. Among equal crossings, the one that ends first in reading
/// order is taken.
pub(super) fn plan_ways(
    size: Size,
    components: &[Vec<Point>],
    toll: impl Fn(Point) -> Option<u8>,
) -> (Vec<Point>, Vec<&Vec<Point>>) {
    let [first, _, ..] = components else { return (Vec::new(), Vec::new()) };
    let mut search = Search::new(size, components, toll);
    let (mut ways, mut left) = (Vec::new(), (1..components.len()).collect::<BTreeSet<_>>());
    search.join(first);
    while !left.is_empty()
        && let Some((index, at)) = search.nearest()
    {
        let way = search.way_back(at);
        left.remove(&index);
        if !left.is_empty() {
            search.join(&[&components[index][..], &way].concat());
        }
        ways.extend(way);
    }
    (ways, left.into_iter().map(|index| &components[index]).collect())
}

/// The cost of reaching each square from what is joined so far.
struct Search<T> {
    toll: T,
    /// The component of each square that is not joined yet.
    owners: Plane<Option<usize>>,
    /// Exact up to `limit`, and never too low beyond it.
    costs: Plane<u32>,
    limit: u32,
    /// Squares that were reached beyond the limit, and not explored.
    postponed: Vec<Point>,
    /// Squares of other components that were reached, by cost.
    arrivals: BTreeSet<(u32, Point)>,
}

impl<T: Fn(Point) -> Option<u8>> Search<T> {
    fn new(size: Size, components: &[Vec<Point>], toll: T) -> Self {
        let mut owners = Plane::new(size, None);
        for (index, component) in components.iter().enumerate() {
            component.iter().for_each(|at| owners.set(*at, Some(index)));
        }
        let (costs, postponed, arrivals) =
            (Plane::new(size, u32::MAX), Vec::new(), BTreeSet::new());
        Self { toll, owners, costs, limit: FIRST_LIMIT, postponed, arrivals }
    }

    fn join(&mut self, squares: &[Point]) {
        for at in squares {
            self.owners.set(*at, None);
            self.costs.set(*at, 0);
        }
        self.spread(squares);
    }

    /// The component that is cheapest to reach, and where.
    fn nearest(&mut self) -> Option<(usize, Point)> {
        loop {
            match self.arrivals.first().copied() {
                Some((cost, at)) if cost <= self.limit || self.postponed.is_empty() => {
                    self.arrivals.pop_first();
                    if let Some(owner) = self.owners.get(at) {
                        return Some((owner, at));
                    }
                }
                None if self.postponed.is_empty() => return None,
                _ => {
                    self.limit = self.limit.saturating_mul(2);
                    let postponed = std::mem::take(&mut self.postponed);
                    self.spread(&postponed);
                }
            }
        }
    }

    /// Lowers the costs around some squares, whose own are known.
    fn spread(&mut self, sources: &[Point]) {
        let Self { toll, owners, costs, limit, postponed, arrivals } = self;
        // `None` is a start that leads to every source.
        let steps = |from: &Option<Point>| {
            let base = from.map_or(0, |at| costs.get(at));
            let mut steps = Vec::new();
            for &from in from.as_ref().map_or(sources, std::slice::from_ref) {
                for to in from.sides() {
                    if costs.get(to) <= costs.get(from) {
                        continue;
                    }
                    let Some(toll) = owners.get(to).map(|_| 0).or_else(|| toll(to)) else {
                        continue;
                    };
                    let cost = costs.get(from) + 1 + u32::from(toll);
                    if cost < costs.get(to) {
                        costs.set(to, cost);
                        match owners.get(to) {
                            Some(_) => _ = arrivals.insert((cost, to)),
                            None if cost > *limit => postponed.push(to),
                            None => steps.push((Some(to), cost - base)),
                        }
                    }
                }
            }
            steps
        };
        dijkstra_reach(&None, steps).for_each(drop);
    }

    /// The squares between one that has been reached and the joined ground, where the cost is 0.
    fn way_back(&self, from: Point) -> Vec<Point> {
        let downhill = |at: &Point| at.sides().into_iter().min_by_key(|at| self.costs.get(*at));
        let way = std::iter::successors(downhill(&from), downhill);
        way.take_while(|at| self.costs.get(*at) > 0).collect()
    }
}
