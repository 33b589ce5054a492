//! Routes and connectivity, by the `pathfinding` crate.
//!
//! Its heap settles ties as it likes, so only costs are taken from it, which are unique. The choice
//! among equal routes is ours, and so is a function of the map alone.

use pathfinding::prelude::{bfs_reach, dijkstra_reach};
use undelve_core::path::{Ground, Moves, Route};
use undelve_core::{Point, Size};

use super::plane::Plane;

/// The cheapest route between two squares of a layer, with ties settled by the rule on [`Route`].
pub fn route(
    size: Size,
    from: Point,
    to: Point,
    moves: Moves,
    ground: impl Fn(Point) -> Ground,
) -> Option<Route> {
    // Dijkstra's search over costs less the ground gained is A*, and can go on past its goal to the
    // equally cheap routes.
    let left = |at| moves.estimate(at, to);
    let steps = |&at: &Point| {
        let before = left(at);
        moves.steps(size, at, &ground).map(move |(next, cost)| (next, cost + left(next) - before))
    };
    let (mut costs, mut least) = (Plane::new(size, None), None);
    for reached in dijkstra_reach(&from, steps) {
        if least.is_some_and(|least| reached.total_cost > least) {
            break;
        }
        costs.set(reached.node, Some(reached.total_cost + left(from) - left(reached.node)));
        least = least.or((reached.node == to).then_some(reached.total_cost));
    }
    Route::from_costs(from, to, moves, &ground, |at| costs.get(at))
}

/// The connected components of some squares, joined by their sides. Each starts from the first of
/// its squares in the list, and goes on breadth first.
pub fn components(size: Size, squares: &[Point]) -> Vec<Vec<Point>> {
    let mut left = Plane::marking(size, squares.iter().copied());
    let mut components = Vec::new();
    for &first in squares {
        if left.take(first) {
            let fresh =
                |at: &Point| at.sides().map(|at| left.take(at).then_some(at)).into_iter().flatten();
            components.push(bfs_reach(first, fresh).collect());
        }
    }
    components
}

#[cfg(test)]
mod tests {
    use undelve_core::Dice;
    use undelve_core::path::{self, Corners};

    use super::*;

    #[test]
    fn routes_are_square_for_square_those_of_the_engines_own_search() {
        let (mut dice, size) = (Dice::new(1, 0, "routes"), Size::new(12, 9, 1).unwrap());
        let mut found = 0;
        for round in 0..300 {
            let grounds =
                [Ground::Wall, Ground::Gap, Ground::Open(3), Ground::Open(0), Ground::Open(0)];
            let mut map = Plane::new(size, Ground::Wall);
            let squares: Vec<_> = size.squares(0).collect();
            for at in &squares {
                let plain = dice.chance(50);
                map.set(*at, if plain { Ground::Open(0) } else { *dice.pick(&grounds).unwrap() });
            }
            let [from, to] = [(); 2].map(|()| *dice.pick(&squares).unwrap());
            let moves = [
                Moves::STEPS,
                Moves::new(10, 14, Corners::Cut),
                Moves::new(4, 1000, Corners::Respect),
                Moves::new(2, 3, Corners::NoDiagonals),
            ][round % 4];
            let expected = path::route(size, from, to, moves, |at| map.get(at));
            found += usize::from(expected.is_some());
            assert_eq!(route(size, from, to, moves, |at| map.get(at)), expected, "round {round}");
        }
        assert!(found > 150);
    }
}
