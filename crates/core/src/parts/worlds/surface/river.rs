//! A river that winds from one region to the water of another, under bridges.

use serde::Deserialize;
use undelve_core::content::{Footing, Review, TerrainName};
use undelve_core::path::{Corners, Ground, Moves};
use undelve_core::{Fault, Feature, Name, Point, WorldBuilder};

use super::super::atlas::BIOME;
use super::super::tools::{Naming, Noise, Plane, Rect, Site, best_of, bridge, remembering, route};

const WIDEST: u8 = 16;

/// A world that lacks either end has no such river.
#[derive(Deserialize)]
pub(super) struct River {
    region: Naming,
    /// Biomes.
    from: Vec<Name>,
    to: Vec<Name>,
    #[serde(default)]
    avoids: Vec<Name>,
    water: TerrainName,
    width: u8,
    /// Squares between bridges.
    bridges: u8,
}

impl Feature for River {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let Some(course) = self.course(site) else { return Ok(()) };
        let width = i32::from(self.width.min(WIDEST));
        let mut bed: Vec<_> =
            course.iter().flat_map(|at| Rect::around(*at, width, width).squares()).collect();
        bed.retain(|at| {
            site.size().contains(*at)
                && site.terrain(*at).footing() != Footing::Water
                && site.is_free(*at)
        });
        site.fill(bed.iter().copied(), &self.water)?;
        site.name(&self.region, bed);
        bridge(site, &course, self.bridges)
    }

    fn review(&self, review: &mut Review<'_>) {
        self.region.review(review);
        review.within("width", 1..=WIDEST.into());
        ["from", "to", "avoids"].into_iter().for_each(|key| review.mention(key, &[BIOME]));
    }
}

impl River {
    fn course(&self, site: &mut Site<'_>) -> Option<Vec<Point>> {
        let size = site.size();
        let shunned = site.squares_of(&self.avoids).into_iter().flat_map(Point::neighbours);
        let shunned = Plane::marking(size, shunned);
        let (mut sources, mut mouths) = (site.squares_of(&self.from), site.squares_of(&self.to));
        sources.retain(|at| !shunned.get(*at));
        mouths.retain(|at| !shunned.get(*at) && site.terrain(*at).footing() == Footing::Water);
        let mouth = *site.dice().pick(&mouths)?;
        let source =
            best_of(site.dice(), 6, &sources, |at| std::cmp::Reverse(at.manhattan(mouth)))?;
        // It follows the lines on which the noise is zero, which wind as valleys do.
        let noise = Noise::new(site, 11);
        let ground = |at| match site.terrain(at).footing() {
            _ if shunned.get(at) => Ground::Gap,
            Footing::Hazard => Ground::Gap,
            _ => Ground::Open(noise.at(at).unsigned_abs()),
        };
        let moves = Moves::new(10, 14, Corners::Cut);
        let route = route(size, source, mouth, moves, remembering(size, ground))?;
        let mouths = Plane::marking(size, mouths);
        Some(route.squares().iter().copied().take_while(|at| !mouths.get(*at)).collect())
    }
}
