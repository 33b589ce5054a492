//! Routes on drawn maps, and against the `pathfinding` crate on random ones.

use std::cell::Cell;

use pathfinding::prelude::dijkstra;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::bits::Bits;
use crate::geometry::{Direction, Point, Size};

#[derive(Clone, Debug)]
struct Map {
    size: Size,
    squares: Vec<Ground>,
}

impl Map {
    /// Panics outside the map, where no search may ask.
    fn ground(&self, at: Point) -> Ground {
        assert!(self.size.contains(at));
        self.squares[(at.y * self.size.width() + at.x) as usize]
    }

    /// The legal steps from a square with their costs, worked out the plain way.
    fn steps(&self, from: Point, moves: Moves) -> Vec<(Point, u64)> {
        let step = |way: Direction| {
            let to = Some(from.step(way)).filter(|&to| self.size.contains(to))?;
            let Ground::Open(extra) = self.ground(to) else { return None };
            let corners = [Point { x: to.x, ..from }, Point { y: to.y, ..from }];
            let blocked = way.is_diagonal()
                && moves.corners == Corners::Respect
                && corners.iter().any(|&at| self.ground(at) == Ground::Wall);
            (!blocked).then(|| (to, moves.cost(way) + u64::from(extra)))
        };
        Direction::ALL.into_iter().filter_map(step).collect()
    }
}

/// Checks that the route from `@` to `>` passes the `*`s, among walls `#`, gaps `~` and mud `%`.
#[track_caller]
fn assert_route(moves: Moves, rows: &[&str]) {
    let size = Size::new(rows[0].len() as u32, rows.len() as u32, 1).unwrap();
    let glyph = |at: Point| rows[at.y as usize].as_bytes()[at.x as usize];
    let marked = |glyphs: &'static [u8]| size.squares(0).filter(|&at| glyphs.contains(&glyph(at)));
    let ground = |at| match glyph(at) {
        b'#' => Ground::Wall,
        b'~' => Ground::Gap,
        b'%' => Ground::Open(5),
        _ => Ground::Open(0),
    };
    let (from, to) = (marked(b"@").next().unwrap(), marked(b">").next().unwrap());
    let mut squares = route(size, from, to, moves, ground).unwrap().squares().to_vec();
    squares.sort();
    assert_eq!(squares, marked(b"*>").collect::<Vec<_>>());
}

#[test]
fn walls_have_corners_and_gaps_do_not() {
    assert_route(Moves::STEPS, &["@#>", "***"]);
    assert_route(Moves::STEPS, &["@~>", ".*."]);
    assert_route(Moves::new(1, 1, Corners::Cut), &["@#>", "#*#"]);
}

#[test]
fn costly_ground_is_avoided() {
    assert_route(Moves::STEPS, &["@%%>", ".**."]);
}

#[test]
#[rustfmt::skip]
fn routes_do_not_zigzag() {
    assert_route(Moves::STEPS, &[
        ".......",
        "@*****>",
        ".......",
    ]);
    assert_route(Moves::STEPS, &[
        "@......",
        ".*.....",
        "..****>",
    ]);
    assert_route(Moves::new(1, 3, Corners::Respect), &[
        "@***",
        "...*",
        "...>",
    ]);
}

#[test]
fn a_near_goal_leaves_the_map_unread() {
    let (from, farthest) = (Point::new(200, 200, 0), Cell::new(0));
    let ground = |at| {
        farthest.set(from.distance(at).max(farthest.get()));
        Ground::Open(0)
    };
    let found = nearest(Size::MAX, from, Moves::STEPS, ground, |at| from.distance(at) == 2);
    assert_eq!(found.unwrap().squares().last(), Some(&from.offset(-2, -2)));
    assert_eq!(farthest.get(), 3);
}

#[test]
fn squares_outside_the_layer_have_no_routes() {
    let (size, floor) = (Size::new(3, 3, 2).unwrap(), |_| Ground::Open(0));
    let inside = Point::new(1, 1, 0);
    let flow = |goal| Flow::toward(goal, u32::MAX, |_, _| u64::MAX, |_, _| u64::MAX);
    for far in [Point::new(i32::MIN, i32::MIN, 0), Point::new(i32::MAX, 1, 0), inside.below()] {
        assert_eq!(route(size, inside, far, Moves::STEPS, floor), None);
        assert_eq!(route(size, far, inside, Moves::STEPS, floor), None);
        assert_eq!(nearest(size, far, Moves::STEPS, floor, |at| at == inside), None);
        assert_eq!(Distances::new(size, [inside, far], Moves::STEPS, floor).get(far), None);
        assert_eq!(Distances::new(size, [far], Moves::STEPS, floor).get(inside), None);
        assert_eq!((flow(inside).steps(far), flow(far).steps(inside)), (None, None));
    }
}

#[test]
fn the_highest_costs_add_up() {
    let moves = Moves::new(u32::MAX, u32::MAX, Corners::Cut);
    let (from, to) = (Point::new(0, 0, 0), Point::new(511, 0, 0));
    let found = route(Size::new(512, 2, 1).unwrap(), from, to, moves, |_| Ground::Open(u32::MAX));
    assert_eq!(found.unwrap().cost(), 511 * 2 * u64::from(u32::MAX));
}

fn maps(width: u32, height: u32, extra: BoxedStrategy<u32>) -> impl Strategy<Value = Map> {
    let ground = prop_oneof![
        3 => Just(Ground::Wall),
        1 => Just(Ground::Gap),
        9 => Just(Ground::Open(0)),
        2 => extra.prop_map(Ground::Open),
    ];
    let size = Size::new(width, height, 2).unwrap();
    prop::collection::vec(ground, (width * height) as usize)
        .prop_map(move |squares| Map { size, squares })
}

fn costs() -> BoxedStrategy<u32> {
    prop_oneof![4 => 0..4u32, 4 => 0..40u32, 1 => any::<u32>()].boxed()
}

fn moves() -> impl Strategy<Value = Moves> {
    (costs(), costs(), prop_oneof![Just(Corners::Cut), Just(Corners::Respect)])
        .prop_map(|(straight, diagonal, corners)| Moves::new(straight, diagonal, corners))
}

fn points(width: i32, height: i32) -> impl Strategy<Value = Point> {
    (0..width, 0..height).prop_map(|(x, y)| Point::new(x, y, 1))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn routes_are_legal_and_cheapest_whatever_the_order_of_search(
        map in maps(16, 12, costs()),
        moves in moves(),
        (from, to) in (points(16, 12), points(16, 12)),
    ) {
        let found = route(map.size, from, to, moves, |at| map.ground(at));
        let cheapest = dijkstra(&from, |&at| map.steps(at, moves), |&at| at == to);
        prop_assert_eq!(found.as_ref().map(Route::cost), cheapest.map(|(_, cost)| cost));
        prop_assert_eq!(&found, &nearest(map.size, from, moves, |at| map.ground(at), |at| at == to));
        if let Some(found) = found {
            let walked = found.squares().iter().try_fold((from, 0), |(at, paid), &next| {
                let (_, cost) = map.steps(at, moves).into_iter().find(|step| step.0 == next)?;
                Some((next, paid + cost))
            });
            prop_assert_eq!(walked, Some((to, found.cost())));
        }
    }

    #[test]
    fn nearest_and_distances_find_the_best_goal(
        map in maps(16, 12, costs()),
        moves in moves(),
        from in points(16, 12),
        mut goals in prop::collection::vec(points(16, 12), 0..6),
    ) {
        let ground = |at| map.ground(at);
        let is_open = |at| matches!(ground(at), Ground::Open(_));
        let searched = nearest(map.size, from, moves, ground, |at| goals.contains(&at));
        prop_assert_eq!(nearest_of(map.size, from, &goals, moves, ground), searched);
        goals.retain(|&goal| is_open(goal));
        let routes = goals.iter().filter_map(|&goal| route(map.size, from, goal, moves, ground));
        let best = routes.min_by_key(|route| (route.cost(), route.squares().last().copied()));
        prop_assert_eq!(&nearest(map.size, from, moves, ground, |at| goals.contains(&at)), &best);
        let distance = Distances::new(map.size, goals, moves, ground).get(from);
        prop_assert_eq!(distance, best.filter(|_| is_open(from)).map(|route| route.cost()));
    }

    #[test]
    fn even_steps_give_the_distances_that_routes_do(
        map in maps(9, 9, Just(0).boxed()),
        goal in points(9, 9),
        corners in prop::sample::select(&[Corners::Cut, Corners::Respect, Corners::NoDiagonals]),
    ) {
        prop_assume!(map.size.contains(goal) && map.ground(goal) == Ground::Open(0));
        let (moves, ground) = (Moves::new(3, 3, corners), |at| map.ground(at));
        let distances = Distances::new(map.size, [goal], moves, ground);
        for at in map.size.squares(goal.z) {
            prop_assert_eq!(distances.get(at), route(map.size, goal, at, moves, ground).map(|it| it.cost()));
        }
    }

    #[test]
    #[ignore = "slow; .ci/run runs it"]
    fn a_flow_is_a_bounded_distance_map(
        map in maps(40, 40, Just(0).boxed()),
        goal in points(40, 40),
        reach in 0..35u32,
    ) {
        let [mut open, mut free] = [false; 2].map(|filled| Bits::new(map.size, filled));
        for at in map.size.squares(goal.z) {
            open.set(at, map.ground(at) == Ground::Open(0));
            free.set(at, map.ground(at) != Ground::Wall);
        }
        let flow = Flow::toward(goal, reach, |x, y| open.row(x, y), |x, y| free.row(x, y));
        let distances = Distances::new(map.size, [goal], Moves::STEPS, |at| map.ground(at));
        for at in map.size.squares(goal.z) {
            let steps = distances.get(at).filter(|&steps| steps <= reach.min(31).into());
            prop_assert_eq!(flow.steps(at).map(u64::from), steps, "at {}", at);
        }
    }
}
