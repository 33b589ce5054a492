//! Roads from the start to the ways down, and to other places worth finding.

use serde::Deserialize;
use undelve_core::content::{Review, TerrainName};
use undelve_core::path::{Corners, Ground, Moves};
use undelve_core::{Fault, Feature, Name, WorldBuilder};

use super::super::atlas::BIOME;
use super::super::tools::{Noise, Site, is_walkable, remembering, route};

/// A diagonal costs more than two steps, so a road's squares touch by their sides.
const MOVES: Moves = Moves::new(4, 1_000, Corners::Respect);
/// The extra cost of leaving the roads that there are, so that they branch.
const UNPAVED: u32 = 8;

#[derive(Deserialize)]
pub(super) struct Roads {
    paving: TerrainName,
    /// Biomes whose doors get a road too.
    #[serde(default)]
    to: Vec<Name>,
}

impl Feature for Roads {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let start = site.world().start();
        let is_door = |site: &Site<'_>, at| site.terrain(at).opens_to().is_some();
        let mut goals = site.squares_with(|it| it.stairs().is_some());
        for region in site.regions().filter(|it| self.to.iter().any(|biome| biome == it.biome())) {
            goals.extend(region.squares().find(|at| is_door(site, *at)));
        }
        let noise = Noise::new(site, 5);
        let roughness = remembering(site.size(), |at| noise.at(at).unsigned_abs() / 4);
        for goal in goals {
            let ground = |at| match site.terrain(at) {
                terrain if site.roles().is_ground(terrain) => Ground::Open(UNPAVED + roughness(at)),
                terrain if is_walkable(terrain) => Ground::Open(0),
                _ => site
                    .crossing(at)
                    .map_or(Ground::Wall, |it| Ground::Open(8 * u32::from(it.cost))),
            };
            let size = site.size();
            let Some(route) = route(size, start, goal, MOVES, remembering(size, ground)) else {
                continue;
            };
            let outdoors = route.squares().iter().copied().take_while(|at| !is_door(site, *at));
            let mut road: Vec<_> = outdoors.collect();
            site.cross(&road)?;
            road.retain(|at| site.roles().is_ground(site.terrain(*at)));
            site.fill(road, &self.paving)?;
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.mention("to", &[BIOME]);
    }
}
