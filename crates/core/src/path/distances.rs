//! The cost of reaching the nearest goal, from everywhere at once.

use super::moves::{Ground, Moves};
use super::search::{Costs, Search};
use crate::geometry::{Point, Size};

/// A distance map of one layer.
///
/// ```
/// use undelve_core::path::{Distances, Ground, Moves};
/// use undelve_core::{Point, Size};
///
/// let exits = [Point::new(0, 0, 0), Point::new(9, 0, 0)];
/// let distances = Distances::new(Size::new(10, 1, 1)?, exits, Moves::STEPS, |_| Ground::Open(0));
/// assert_eq!(distances.get(Point::new(7, 0, 0)), Some(2));
/// # Ok::<(), undelve_core::SizeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Distances {
    layer: i32,
    costs: Costs,
}

impl Distances {
    /// The distances to `goals`, which count as open whatever their ground.
    ///
    /// The first goal inside `size` sets the layer. Goals outside it are ignored.
    pub fn new(
        size: Size,
        goals: impl IntoIterator<Item = Point>,
        moves: Moves,
        ground: impl Fn(Point) -> Ground,
    ) -> Self {
        let mut goals: Vec<_> = goals.into_iter().filter(|&goal| size.contains(goal)).collect();
        let layer = goals.first().map_or(0, |goal| goal.z);
        goals.retain(|goal| goal.z == layer);
        if let Some(costs) = Costs::if_uniform(size, &goals, moves, &ground) {
            return Self { layer, costs };
        }
        let mut search = Search::new(size, layer, moves, 0, &ground, |_| 0);
        // The search runs against the walker, who pays to enter the goal but not the first square.
        for goal in goals {
            search.start(goal, ground(goal).extra());
        }
        let (mut costs, _) = search.run(|_| false);
        size.squares(layer).for_each(|at| {
            if let Some(cost) = costs.get(at) {
                costs.set(at, cost.saturating_sub(ground(at).extra()));
            }
        });
        Self { layer, costs }
    }

    /// The cost of the cheapest route to a goal, from a goal or an open square that has one.
    #[inline]
    pub fn get(&self, at: Point) -> Option<u64> {
        self.costs.get(at).filter(|_| at.z == self.layer)
    }
}
