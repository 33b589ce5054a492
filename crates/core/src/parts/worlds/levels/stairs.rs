//! Staircases between a layer and the one above it.

use serde::Deserialize;
use undelve_core::content::{Review, Stairs, TerrainName};
use undelve_core::{Fault, Feature, Point, WorldBuilder};

use super::super::tools::{Plane, Site, Span, best_of, is_walkable, roll, span, squares_with};

/// Each staircase is the best of this many places: far from the way in, the prize and the others.
const TRIES: u8 = 14;
/// The least distance between two of them.
const APART: u32 = 4;

#[derive(Deserialize)]
pub(super) struct Staircases {
    #[serde(default = "span::<1, 1>")]
    count: Span,
    down: TerrainName,
    up: TerrainName,
    /// Puts their tops in the open instead of in chambers, this far from the start.
    outdoors: Option<Span>,
    /// What stands in a horseshoe around each top.
    frame: Option<TerrainName>,
}

impl Feature for Staircases {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let above = site.layer() - 1;
        let mut ends = squares_with(site.world(), above, |it| it.stairs() == Some(Stairs::Up));
        let prizes = site.world().lying_on(above + 1).filter(|it| site.roles().prize.is_on(it));
        ends.extend(prizes.map(|it| it.position()));
        let (mut tops, mut built) = (self.tops(site), Vec::<Point>::new());
        let floor = Plane::marking(site.size(), site.bare_floor(above + 1));
        for _ in 0..roll(site.dice(), self.count) {
            // Where the two layers' chambers do not overlap, mending digs a way to the foot.
            let mut choices: Vec<_> = tops.iter().copied().filter(|at| floor.get(*at)).collect();
            if choices.is_empty() {
                choices.extend(tops.iter().filter(|at| site.is_rock(at.below())));
            }
            let merit = |at: Point| {
                let others = built.iter().map(|other| 2 * other.distance(at));
                ends.iter().map(|other| other.distance(at)).chain(others).min()
            };
            let top = best_of(site.dice(), TRIES, &choices, merit)
                .ok_or_else(|| Fault::new("there is no room for another staircase"))?;
            self.install(site, top)?;
            tops.retain(|at| at.distance(top) >= APART);
            built.push(top);
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("count");
        review.ascending("outdoors");
        for (key, terrain, way) in
            [("down", &self.down, Stairs::Down), ("up", &self.up, Stairs::Up)]
        {
            if review.content().terrain(terrain).is_some_and(|it| it.stairs() != Some(way)) {
                review.warn(key, format!("{terrain} has no stairs = {key:?}, so leads nowhere"));
            }
        }
    }
}

impl Staircases {
    fn tops(&self, site: &mut Site<'_>) -> Vec<Point> {
        let (above, start) = (site.layer() - 1, site.world().start());
        if site.is_in_play() {
            return Self::clear_of_walls(site, site.open_ground(above));
        }
        let mut tops = site.bare_floor(above);
        if let Some([least, most]) = self.outdoors.map(|span| span.map(u32::from)) {
            let indoors = Plane::marking(site.size(), tops);
            let suits = |at: &Point| !at.within(start, least) && at.within(start, most);
            tops = site.size().squares(above).filter(suits).collect();
            tops.retain(|at| !indoors.get(*at) && site.is_bare(*at));
        }
        Self::clear_of_walls(site, tops)
    }

    fn clear_of_walls(site: &Site<'_>, mut tops: Vec<Point>) -> Vec<Point> {
        let ground = Plane::of(site.world(), site.layer() - 1, |it| site.roles().is_ground(it));
        tops.retain(|at| at.sides().iter().all(|at| ground.get(*at)));
        tops
    }

    fn install(&self, site: &mut Site<'_>, top: Point) -> Result<(), Fault> {
        site.set_terrain(top, &self.down)?;
        site.dig(&[top.below()], &self.up)?;
        if let Some(frame) = &self.frame {
            for (dx, dy) in
                [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0), (0, -2), (-2, -1), (2, -1)]
            {
                site.decorate(top.offset(dx, dy), frame)?;
            }
        }
        let mut landings: Vec<_> = [top, top.below()].map(Point::sides).concat();
        landings.retain(|at| is_walkable(site.terrain(*at)));
        site.reserve(landings.into_iter().chain([top, top.below()]));
        Ok(())
    }
}
