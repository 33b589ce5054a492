//! Sight, distance maps and routes, each timed per query.
//!
//! The map is a generated cave, unless `UNDELVE_BENCH_MAP` names a Moving AI map, whose queries
//! are then read from the `.scen` file beside it.

use std::error::Error;
use std::hint::black_box;
use std::{env, fs};

use criterion::{Criterion, criterion_group, criterion_main};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use undelve_core::path::{self, Corners, Distances, Ground, Moves};
use undelve_core::sight::Field;
use undelve_core::{Point, Size};

/// The costs and corner rule of libtcod's A*, for a fair comparison.
const OCTILE: Moves = Moves::new(100, 141, Corners::Cut);

struct Map {
    size: Size,
    floor: Vec<bool>,
    queries: Vec<(Point, Point)>,
}

impl Map {
    fn cave() -> Result<Self, Box<dyn Error>> {
        let size = Size::new(96, 64, 1)?;
        let mut dice = ChaCha8Rng::seed_from_u64(1);
        let floor = size.squares(0).map(|_| dice.next_u32() % 100 < 55).collect();
        let mut map = Self { size, floor, queries: Vec::new() };
        for _ in 0..4 {
            let open = |at: Point| at.neighbours().iter().filter(|&&at| map.is_floor(at)).count();
            let stays_open = |at| open(at) + usize::from(map.is_floor(at)) >= 5;
            map.floor = size.squares(0).map(stays_open).collect();
        }
        let floor: Vec<Point> = size.squares(0).filter(|&at| map.is_floor(at)).collect();
        let mut pick = || floor[dice.next_u32() as usize % floor.len()];
        map.queries = (0..300).map(|_| (pick(), pick())).collect();
        Ok(map)
    }

    fn read(file: &str) -> Result<Self, Box<dyn Error>> {
        let text = fs::read_to_string(file).map_err(|why| format!("{file}: {why}"))?;
        let rows: Vec<&str> = text.trim_end().lines().skip(4).collect();
        let width = rows.first().map_or(0, |row| row.len());
        if width == 0 || rows.iter().any(|row| row.len() != width) {
            return Err(format!("{file}: expected four header lines, then equal rows").into());
        }
        let size = Size::new(width.try_into()?, rows.len().try_into()?, 1)?;
        let floor = rows.concat().bytes().map(|square| square == b'.').collect();

        let file = format!("{file}.scen");
        let text = fs::read_to_string(&file).map_err(|why| format!("{file}: {why}"))?;
        let query = |row: &str| {
            let mut numbers = row.split_whitespace().skip(4).map(|field| field.parse().ok());
            let mut point = || Some(Point::new(numbers.next()??, numbers.next()??, 0));
            point().zip(point())
        };
        let queries: Option<Vec<_>> = text.trim_end().lines().skip(1).map(query).collect();
        let queries = queries.filter(|queries| !queries.is_empty());
        Ok(Self { size, floor, queries: queries.ok_or(format!("{file}: expected scenarios"))? })
    }

    fn is_floor(&self, at: Point) -> bool {
        self.size.contains(at) && self.floor[(at.y * self.size.width() + at.x) as usize]
    }

    fn time<T>(&self, criterion: &mut Criterion, name: &str, run: impl Fn(Point, Point) -> T) {
        // Scenarios are sorted by length. A prime stride gives even a short sample a fair mix.
        let mut next = 0;
        criterion.bench_function(name, |bencher| {
            bencher.iter(|| {
                next = (next + 7919) % self.queries.len();
                let (from, to) = black_box(self.queries[next]);
                run(from, to)
            });
        });
    }
}

fn grid(criterion: &mut Criterion) {
    let map = env::var("UNDELVE_BENCH_MAP").map_or_else(|_| Map::cave(), |file| Map::read(&file));
    let map = map.unwrap_or_else(|why| {
        eprintln!("{why}");
        std::process::exit(2)
    });
    let (size, clear) = (map.size, |at| map.is_floor(at));
    let ground = |at| if clear(at) { Ground::Open(0) } else { Ground::Wall };

    map.time(criterion, "sight at radius 10", |from, _| Field::in_line(from, 10, clear));
    map.time(criterion, "distance map", |from, _| {
        Distances::new(size, [from], Moves::new(1, 1, Corners::Cut), ground)
    });
    map.time(criterion, "route", |from, to| path::route(size, from, to, OCTILE, ground));
    map.time(criterion, "route in steps", |from, to| {
        path::route(size, from, to, Moves::STEPS, ground)
    });
    map.time(criterion, "nearest at 4 steps", |from, _| {
        path::nearest(size, from, Moves::STEPS, ground, |at| from.distance(at) == 4)
    });
}

criterion_group!(benches, grid);
criterion_main!(benches);
