//! Sight, distance maps and routes on a Moving AI map, each timed over all its scenarios.

use anyhow::{Context, Result, ensure};
use bracket_pathfinding::prelude as bracket;
use pathfinding::prelude::astar;
use undelve_core::path::{self, Corners, Distances, Ground, Moves};
use undelve_core::sight::Transparency;
use undelve_core::{Direction, Point};

use crate::bench::Bench;
use crate::clock;
use crate::map::Map;
use crate::peers::Queries;
use crate::table::{Row, Target};

const RADIUS: u8 = 10;
/// The costs and corner rule of libtcod's A* and distance map, which every library is given.
const OCTILE: Moves = Moves::new(100, 141, Corners::Cut);
const STEPS: Moves = Moves::new(1, 1, Corners::Cut);

pub fn queries(bench: &Bench) -> Result<Vec<Row>> {
    let map = bench.map.as_ref().context("sight and routes need --map")?;
    let (ours, bracket) = (undelve(map), bracket_pathfinding(map));
    let libtcod = bench.python.as_ref().map(|python| python.libtcod(&map.file)).transpose()?;
    let name = map.file.file_stem().unwrap_or_default().display();
    let rows = |work: &str, of: fn(&Queries) -> f64| {
        let first = Row::seconds(format!("{work} on {name}"), of(&ours));
        let second = Row::seconds("…", of(&ours));
        [
            first.beside("libtcod", libtcod.as_ref().map(of)).target(Target::Faster(3.0)),
            second.beside("bracket-pathfinding", of(&bracket)).target(Target::Faster(1.0)),
        ]
    };
    let all = [
        rows(&format!("sight at radius {RADIUS}"), |it| it.sight),
        rows("a distance map", |it| it.distances),
        rows("A*", |it| it.route),
    ];
    let general = Row::seconds("…", ours.route).beside("pathfinding", general_route(map)?);
    Ok(all.into_iter().flatten().chain([general.target(Target::Faster(1.0))]).collect())
}

/// The `pathfinding` crate's A*, on its cheapest nodes: indices, with each square's steps listed
/// beforehand. It settles no ties, which ours does.
fn general_route(map: &Map) -> Result<f64> {
    let ground = |at| if map.is_floor(at) { Ground::Open(0) } else { Ground::Wall };
    let node = |at| map.index(at) as u32;
    let steps =
        |from| OCTILE.steps(map.size, from, ground).map(|(to, cost)| (node(to), cost as u32));
    let squares: Vec<_> = map.size.squares(0).collect();
    let steps: Vec<Vec<_>> = squares.iter().map(|from| steps(*from).collect()).collect();
    let route = |from, to| {
        let estimate = |at: &u32| OCTILE.estimate(squares[*at as usize], to) as u32;
        let goal = node(to);
        astar(&node(from), |at| steps[*at as usize].iter().copied(), estimate, |at| *at == goal)
    };
    for &(from, to) in &map.scenarios {
        let ours = path::route(map.size, from, to, OCTILE, ground).map(|it| it.cost());
        let theirs = route(from, to).map(|(_, cost)| u64::from(cost));
        ensure!(ours == theirs, "the routes from {from} to {to} cost {ours:?} and {theirs:?}");
    }
    Ok(map.time(route))
}

fn undelve(map: &Map) -> Queries {
    let clear = |at| map.is_floor(at);
    let ground = |at| if clear(at) { Ground::Open(0) } else { Ground::Wall };
    let transparency = Transparency::new(map.size, clear);
    Queries {
        sight: map.time(|from, _| transparency.field(from, RADIUS.into())),
        distances: map.time(|from, _| Distances::new(map.size, [from], STEPS, ground)),
        route: map.time(|from, to| path::route(map.size, from, to, OCTILE, ground)),
    }
}

fn bracket_pathfinding(map: &Map) -> Queries {
    let (steps, octile) = (Bracket { map, diagonal: 1.0 }, Bracket { map, diagonal: 1.41 });
    let (width, height) = (map.size.width(), map.size.height());
    // The faster of its two algorithms, though not the symmetric one.
    let sight = |from: Point, _| {
        bracket::field_of_view_set(bracket::Point::new(from.x, from.y), RADIUS.into(), &steps)
    };
    let distances =
        |from, _| bracket::DijkstraMap::new(width, height, &[map.index(from)], &steps, f32::MAX);
    let route = |(from, to): &(Point, Point)| {
        clock::cpu(|| bracket::a_star_search(map.index(*from), map.index(*to), &octile))
    };
    // Its routes take seconds in all, so they get one run.
    let routes: Vec<_> = map.scenarios.iter().map(route).collect();
    Queries { sight: map.time(sight), distances: map.time(distances), route: clock::mean(&routes) }
}

/// A map as bracket-pathfinding reads one.
struct Bracket<'a> {
    map: &'a Map,
    diagonal: f32,
}

impl bracket::BaseMap for Bracket<'_> {
    fn is_opaque(&self, index: usize) -> bool {
        !self.map.floor[index]
    }

    fn get_available_exits(&self, index: usize) -> bracket::SmallVec<[(usize, f32); 10]> {
        let (from, mut exits) = (self.map.point(index), bracket::SmallVec::new());
        for way in Direction::ALL {
            let to = from.step(way);
            if self.map.is_floor(to) {
                exits.push((
                    self.map.index(to),
                    if way.is_diagonal() { self.diagonal } else { 1.0 },
                ));
            }
        }
        exits
    }

    fn get_pathing_distance(&self, from: usize, to: usize) -> f32 {
        let (from, to) = (self.map.point(from), self.map.point(to));
        let (dx, dy) = (from.x.abs_diff(to.x), from.y.abs_diff(to.y));
        dx.abs_diff(dy) as f32 + dx.min(dy) as f32 * self.diagonal
    }
}

impl bracket::Algorithm2D for Bracket<'_> {
    fn dimensions(&self) -> bracket::Point {
        bracket::Point::new(self.map.size.width(), self.map.size.height())
    }
}
