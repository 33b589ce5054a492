//! Irregular patches on bare ground: moss, pools, dunes, thickets.

use serde::Deserialize;
use undelve_core::content::{Review, TerrainName};
use undelve_core::{Fault, Feature, Name, WorldBuilder};

use super::super::atlas::BIOME;
use super::super::tools::{Noise, Site};

#[derive(Deserialize)]
pub(super) struct Blotches {
    /// The biomes that get them; the layer's chambers unless set.
    within: Option<Vec<Name>>,
    /// The distance between patches, in squares.
    grain: u8,
    /// From the middle of each patch outward: a terrain, and the percentage of the ground it takes.
    bands: Vec<(TerrainName, u8)>,
}

impl Feature for Blotches {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let z = site.layer();
        let mut ground = match &self.within {
            Some(biomes) => site.squares_of(biomes),
            None => site.bare_floor(z),
        };
        let noise = Noise::new(site, self.grain.into());
        ground.sort_by_cached_key(|at| noise.at(*at));
        let mut rest = ground.iter();
        for (terrain, percent) in &self.bands {
            for at in rest.by_ref().take(ground.len() * usize::from(*percent) / 100) {
                site.decorate(*at, terrain)?;
            }
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("grain", 1);
        review.mention("within", &[BIOME]);
        let total: u32 = self.bands.iter().map(|(_, percent)| u32::from(*percent)).sum();
        if total > 100 {
            review.warn("bands", format!("they take {total} percent of the ground"));
        }
    }
}
