//! A safe place to start.

use serde::Deserialize;
use undelve_core::content::TerrainName;
use undelve_core::{Fault, Feature, Point, WorldBuilder};

use super::atlas::Atlas;

#[derive(Deserialize)]
pub(super) struct Town {
    ground: TerrainName,
    radius: u32,
}

impl Feature for Town {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let size = site.size();
        let centre = Point::new(size.width() / 2, size.height() / 2, site.layer());
        let squares: Vec<_> =
            size.squares(centre.z).filter(|at| at.within(centre, self.radius)).collect();
        site.fill(squares.iter().copied(), &self.ground)?;
        let mut atlas = Atlas::default();
        atlas.add("the town", "town", squares);
        site.remember(atlas);
        site.set_start(centre)
    }
}
