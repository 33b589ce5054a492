//! A winding band across a level, through rock and rooms alike: a chasm, a canal, a river of lava.

use serde::Deserialize;
use undelve_core::content::{Footing, Review, TerrainName};
use undelve_core::{Fault, Feature, Point, WorldBuilder};

use super::super::tools::{Noise, Site, Span, bridge};

#[derive(Deserialize)]
pub(super) struct Rift {
    terrain: TerrainName,
    width: Span,
    /// Squares between bridges.
    bridges: u8,
}

impl Feature for Rift {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let Some(bounds) = site.level().map(|level| level.bounds.grown(-2)) else { return Ok(()) };
        let (bend, swell) = (Noise::new(site, 22), Noise::new(site, 9));
        let slope = site.dice().roll(-30..=30);
        let [least, most] = self.width.map(i32::from);
        let drops =
            site.content().terrain(&self.terrain).is_some_and(|it| it.footing() == Footing::Drop);

        let (mut course, mut band) = (Vec::<Point>::new(), Vec::new());
        for dx in 0..bounds.width {
            let level = Point { x: bounds.corner.x + dx, ..bounds.centre() };
            let at = level.offset(0, (bend.at(level) * 9 + (dx - bounds.width / 2) * slope) / 100);
            let full = least + (most - least + 1) * (swell.at(level) + 40).clamp(0, 79) / 80;
            let width = full.min(1 + bounds.inset(level).0 / 2);
            // Each column reaches the one before, so that a steep bend leaves no gap.
            let before = course.last().map_or(0, |last| last.y - at.y);
            let rows = (-width / 2).min(before)..=((width - 1) / 2).max(before);
            band.extend(rows.map(|dy| at.offset(0, dy)));
            course.push(at);
        }
        band.retain(|at| {
            bounds.contains(*at) && site.is_free(*at) && (!drops || site.can_drop(*at))
        });
        site.dig(&band, &self.terrain)?;
        bridge(site, &course, self.bridges)
    }

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("width");
    }
}
