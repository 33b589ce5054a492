//! A few walled rooms on the surface, behind one door.

use serde::Deserialize;
use undelve_core::content::{Review, TerrainName};
use undelve_core::{Direction, Fault, Feature, Name, Point, WorldBuilder};

use super::super::atlas::BIOME;
use super::super::levels::Accretion;
use super::super::tools::{Naming, Plane, Rect, Site};

const TRIES: u32 = 200;

/// A world with no room for it goes without.
#[derive(Deserialize)]
pub(super) struct SideDungeon {
    region: Naming,
    wall: TerrainName,
    floor: TerrainName,
    extent: [u8; 2],
    #[serde(default)]
    rooms: Accretion,
    /// Biomes.
    #[serde(default)]
    avoids: Vec<Name>,
    /// The least distance from the start to its middle.
    #[serde(default)]
    distance: u8,
}

impl Feature for SideDungeon {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let Some(plot) = self.plot(site) else { return Ok(()) };
        let (size, start) = (site.size(), site.world().start());
        let layout =
            self.rooms.lay_out(site.dice(), size, plot, Plane::marking(size, plot.squares()))?;
        let inside = layout.squares();
        let mut all: Vec<_> = inside.iter().flat_map(|at| at.neighbours()).collect();
        site.fill(all.iter().copied(), &self.wall)?;
        site.fill(inside.iter().copied(), &self.floor)?;

        // The door is in the outermost wall on the side of the start, so it opens on the outside.
        let toward = |way: &Direction| plot.centre().step(*way).manhattan(start);
        let way = Direction::CARDINAL.into_iter().min_by_key(toward).unwrap_or(Direction::South);
        let outward = |at: &&Point| {
            let off_centre = at.manhattan(plot.centre());
            (at.x * way.delta().0 + at.y * way.delta().1, std::cmp::Reverse(off_centre))
        };
        let entrance = inside.iter().max_by_key(outward).map(|at| at.step(way));
        self.rooms.hang_doors(
            site,
            layout.doors.iter().copied().chain(entrance).collect(),
            &self.floor,
        )?;
        all.extend(inside);
        site.name(&self.region, all);
        site.add_chambers("plain", layout.rooms);
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        self.region.review(review);
        Accretion::review(review);
        review.mention("avoids", &[BIOME]);
    }
}

impl SideDungeon {
    fn plot(&self, site: &mut Site<'_>) -> Option<Rect> {
        let (land, start) = (site.bounds().grown(-1), site.world().start());
        let shunned = Plane::marking(site.size(), site.squares_of(&self.avoids));
        let [width, height] = self.extent.map(i32::from);
        (0..TRIES).find_map(|_| {
            let dice = site.dice();
            let (dx, dy) = (dice.roll(0..=land.width - width), dice.roll(0..=land.height - height));
            let plot = Rect { corner: land.corner.offset(dx, dy), width, height };
            // The ring around it stays clear, so that it blocks neither its own door nor another's.
            let is_clear = |at| land.contains(at) && !shunned.get(at) && site.is_free(at);
            let fits = plot.centre().distance(start) >= self.distance.into()
                && plot.grown(1).squares().all(is_clear);
            fits.then_some(plot)
        })
    }
}
