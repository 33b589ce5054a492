//! Noise caves. The rock gets a density; points of interest are joined by the cheapest routes through
//! it; and each route is widened by a varying brush, and by the loss of soft rock beside it.

use std::collections::BTreeMap;

use serde::Deserialize;
use undelve_core::content::Review;
use undelve_core::path::{Corners, Ground, Moves};
use undelve_core::{Dice, Fault, Feature, Point, Size, WorldBuilder};

use super::super::atlas::PURPOSE;
use super::super::tools::{
    Noise, Plane, Rect, Site, Span, best_of, flood, number, roll, route, span,
};
use super::Theme;

const WIDEST_BRUSH: i32 = 32;

/// The density of the rock that caves were dug in: a [note](WorldBuilder::note) for tools.
#[derive(Default)]
pub struct RockDensity(BTreeMap<i32, Plane<Option<u8>>>);

impl RockDensity {
    /// From 0, the softest, to 100. `None` outside the levels that are caves.
    pub fn at(&self, at: Point) -> Option<u8> {
        self.0.get(&at.z)?.get(at)
    }
}

impl std::fmt::Debug for RockDensity {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("RockDensity").field(&self.0.keys()).finish()
    }
}

#[derive(Deserialize)]
pub(super) struct Caves {
    level: Theme,
    #[serde(default = "number::<10>")]
    points: u8,
    /// Routes beyond those that it takes to join the points.
    #[serde(default = "number::<3>")]
    loops: u8,
    /// The size of the rock's grain, in squares.
    #[serde(default = "number::<7>")]
    grain: u8,
    /// The narrowest and widest that the brush gets.
    #[serde(default = "span::<1, 3>")]
    brush: Span,
    /// The width of the cavern at each point.
    #[serde(default = "span::<4, 6>")]
    caverns: Span,
    /// Rock below this density crumbles, up to `crumble` squares from a route.
    #[serde(default = "number::<33>")]
    soft: u8,
    #[serde(default = "number::<2>")]
    crumble: u8,
}

/// The rock of one level, as it is hollowed out.
struct Excavation {
    size: Size,
    density: Plane<Option<u8>>,
    open: Plane<bool>,
    dug: Vec<Point>,
}

impl Feature for Caves {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let Some((bounds, rock)) = self.level.claim(site) else { return Ok(()) };
        let mut cave =
            Excavation::new(site.size(), bounds, &rock, &Noise::new(site, self.grain.into()));
        let points = self.points(site.dice(), bounds, &cave);
        if points.is_empty() {
            return Err(Fault::new("there is too little rock for a cave"));
        }
        for (from, to) in self.pairs(site.dice(), &points) {
            cave.tunnel(from, to);
        }
        let (swell, [least, most]) = (Noise::new(site, 9), self.brush.map(i32::from));
        for at in cave.dug.clone() {
            cave.brush(at, least + (most - least + 1) * (swell.at(at) + 30).clamp(0, 79) / 80);
        }
        points.iter().for_each(|at| cave.brush(*at, roll(site.dice(), self.caverns)));
        cave.crumble(self.soft, self.crumble);
        cave.smooth();

        site.dig(&cave.dug, &self.level.floor)?;
        site.add_chambers("cave", cave.stretches(points));
        let z = site.layer();
        site.note::<RockDensity>().0.insert(z, cave.density);
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.takes_layers();
        for key in ["brush", "caverns"] {
            review.ascending(key);
            review.within(key, 0..=WIDEST_BRUSH);
        }
        review.at_least("grain", 1);
        review.percent("soft");
        review.declare(PURPOSE, "cave");
    }
}

impl Caves {
    /// Spread out, and in softer rock.
    fn points(&self, dice: &mut Dice, bounds: Rect, cave: &Excavation) -> Vec<Point> {
        let mut spots: Vec<_> = bounds.grown(-3).squares().collect();
        spots.retain(|at| cave.density.get(*at).is_some_and(|density| density < 60));
        let mut points: Vec<Point> = Vec::new();
        for _ in 0..self.points {
            let apart = |at: Point| points.iter().map(|other| other.manhattan(at)).min();
            let point = best_of(dice, 10, &spots, apart);
            points.extend(point.filter(|at| !points.contains(at)));
        }
        points
    }

    /// Each point with its nearest forerunner, and then some with another neighbour.
    fn pairs(&self, dice: &mut Dice, points: &[Point]) -> Vec<(Point, Point)> {
        let nearest = |(count, at): (usize, &Point)| {
            Some((*at, *points[..count].iter().min_by_key(|other| other.manhattan(*at))?))
        };
        let mut pairs: Vec<_> = points.iter().enumerate().filter_map(nearest).collect();
        for _ in 0..self.loops {
            let links = |at: Point| pairs.iter().filter(|(a, b)| [*a, *b].contains(&at)).count();
            let Some(from) = best_of(dice, 6, points, |at| std::cmp::Reverse(links(at))) else {
                break;
            };
            let is_new = |to: &&Point| {
                **to != from && !pairs.contains(&(from, **to)) && !pairs.contains(&(**to, from))
            };
            let to = points.iter().filter(is_new).min_by_key(|to| to.manhattan(from));
            pairs.extend(to.map(|to| (from, *to)));
        }
        pairs
    }
}

impl Excavation {
    fn new(size: Size, bounds: Rect, rock: &Plane<bool>, noise: &Noise) -> Self {
        let mut density = Plane::new(size, None);
        for at in bounds.grown(-1).squares().filter(|at| rock.get(*at)) {
            // Rock hardens toward the bounds, so that they leave no straight wall.
            let (x, y) = bounds.inset(at);
            let rim = (4 - x.min(y)).max(0) * 12;
            density.set(at, Some((50 + noise.at(at) * 3 / 4 + rim).clamp(0, 100) as u8));
        }
        Self { size, density, open: Plane::new(size, false), dug: Vec::new() }
    }

    /// Whether it was rock until now.
    fn dig(&mut self, at: Point) -> bool {
        let new = self.density.get(at).is_some() && !self.open.get(at);
        if new {
            self.open.set(at, true);
            self.dug.push(at);
        }
        new
    }

    /// What is dug already costs half as much, so routes merge and part again.
    fn tunnel(&mut self, from: Point, to: Point) {
        let ground = |at| match self.density.get(at) {
            Some(density) => {
                Ground::Open(u32::from(density).pow(3) / if self.open.get(at) { 800 } else { 400 })
            }
            None => Ground::Wall,
        };
        let moves = Moves::new(20, 70, Corners::Respect);
        let Some(route) = route(self.size, from, to, moves, ground) else { return };
        self.dig(from);
        route.squares().iter().fold(from, |last, &at| {
            let elbows = [Point { x: at.x, ..last }, Point { y: at.y, ..last }];
            let softer = elbows.into_iter().min_by_key(|at| self.density.get(*at));
            softer.into_iter().chain([at]).for_each(|at| _ = self.dig(at));
            at
        });
    }

    fn brush(&mut self, centre: Point, width: i32) {
        let block = Rect::around(centre, width.min(WIDEST_BRUSH), width.min(WIDEST_BRUSH));
        for at in block.squares() {
            let (x, y) = block.inset(at);
            if x + y >= block.width / 3 {
                self.dig(at);
            }
        }
    }

    fn crumble(&mut self, soft: u8, reach: u8) {
        let mut steps = Plane::new(self.size, 0);
        flood(self.dug.clone(), |from, at| {
            let gives = steps.get(from) < reach && self.density.get(at).is_some_and(|it| it < soft);
            (gives && self.dig(at)).then(|| steps.set(at, steps.get(from) + 1)).is_some()
        });
    }

    /// Knocks off single squares of rock that jut into the cave.
    fn smooth(&mut self) {
        let juts = |at: &Point| at.sides().into_iter().filter(|at| self.open.get(*at)).count() >= 3;
        let rock = self.dug.iter().flat_map(|at| at.sides()).filter(|at| !self.open.get(*at));
        rock.filter(juts).collect::<Vec<_>>().into_iter().for_each(|at| _ = self.dig(at));
    }

    /// The cave, shared out to the points by which is fewest steps away.
    fn stretches(&mut self, points: Vec<Point>) -> Vec<Vec<Point>> {
        let (mut owner, mut stretches) = (Plane::new(self.size, 0), vec![Vec::new(); points.len()]);
        (0..=u8::MAX).zip(&points).for_each(|(index, at)| owner.set(*at, index));
        let seeds = points.into_iter().filter(|at| self.open.take(*at)).collect();
        let cave = flood(seeds, |from, at| {
            self.open.take(at).then(|| owner.set(at, owner.get(from))).is_some()
        });
        cave.into_iter().for_each(|at| stretches[usize::from(owner.get(at))].push(at));
        stretches
    }
}
