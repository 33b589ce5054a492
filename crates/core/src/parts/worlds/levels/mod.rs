//! The features of the levels: rooms, caves, rifts, stairs and furnishing.

mod accretion;
mod blotches;
mod caves;
mod furnish;
mod rift;
mod rooms;
mod stairs;

use serde::Deserialize;
use undelve_core::content::{Review, TerrainName};
use undelve_core::{Fault, Feature, Name, Registry, WorldBuilder};

pub(super) use accretion::Accretion;
pub use caves::RockDensity;

use super::atlas::BIOME;
use super::tools::{Level, Naming, Plane, Rect, Site};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .feature::<rooms::Rooms>("rooms")
        .feature::<caves::Caves>("caves")
        .feature::<rift::Rift>("rift")
        .feature::<stairs::Staircases>("stairs")
        .feature::<furnish::Furnish>("furnish")
        .feature::<blotches::Blotches>("blotches")
        .feature::<Chart>("chart")
}

/// What a level is called and made of.
#[derive(Deserialize)]
struct Theme {
    #[serde(default)]
    names: Vec<Name>,
    wall: TerrainName,
    floor: TerrainName,
    /// The most columns and rows that it takes, near the middle of its layer; all of it unless set.
    extent: Option<[u16; 2]>,
}

impl Theme {
    /// Makes the present layer this level, and gives its bounds and the rock in them. `None` if the
    /// layer has a level already, so that an earlier feature can claim the lowest of any world.
    fn claim(&self, site: &mut Site<'_>) -> Option<(Rect, Plane<bool>)> {
        if site.level().is_some() {
            return None;
        }
        let (layer, dice) = (site.bounds(), site.dice());
        let centre = layer.centre().offset(dice.roll(-4..=4), dice.roll(-3..=3));
        let [width, height] = self.extent.unwrap_or([u16::MAX; 2]).map(i32::from);
        let bounds = Rect::around(centre, width, height).fitted(layer);
        let (names, wall, floor) = (self.names.clone(), self.wall.clone(), self.floor.clone());
        site.set_level(Level { names, wall, floor, bounds });
        Some((bounds, site.rock_in(bounds)))
    }
}

/// Enters a finished level in the atlas.
#[derive(Deserialize)]
struct Chart;

impl Feature for Chart {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let Some(names) = site.level().map(|level| level.names.clone()) else { return Ok(()) };
        let squares = site.squares_with(|it| !it.is_solid() || super::tools::is_walkable(it));
        site.name(&Naming { biome: "level".into(), names }, squares);
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.declare(BIOME, "level");
    }
}
