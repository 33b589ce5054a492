//! `[light]`: what shines, and how dark it is elsewhere.

use serde::Deserialize;

use super::names::TerrainName;
use super::optional::OptionalStat;
use crate::data::NameMap;
use crate::sight::MAX_RADIUS;

/// The level of light at a source, and by day.
pub const FULL_LIGHT: u8 = 9;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Light {
    /// The radius that a thing lights.
    pub stat: OptionalStat,
    /// The radius within which a creature needs no light.
    pub night_sight: OptionalStat,
    /// The radius that each terrain lights.
    terrain: NameMap<TerrainName, u8>,
    /// The level where nothing shines. At 0, what is there is hidden.
    pub ambient: u8,
    /// The layers above it have daylight.
    pub first_layer: i32,
    /// If it is set, so have all but these.
    layers: Option<Vec<i32>>,
}

impl Light {
    /// The radius that a terrain lights.
    pub fn radius_of(&self, terrain: &str) -> u8 {
        self.terrain.get(terrain).map_or(0, |radius| (*radius).min(MAX_RADIUS as u8))
    }

    /// The greatest of those.
    pub fn widest_terrain(&self) -> u32 {
        self.terrain.values().max().map_or(0, |radius| MAX_RADIUS.min((*radius).into()))
    }

    /// The level on a layer where nothing shines.
    #[inline]
    pub fn ambient_on(&self, z: i32) -> u8 {
        let Self { first_layer, layers, ambient, .. } = self;
        let is_dark = z >= *first_layer && layers.as_ref().is_none_or(|it| it.contains(&z));
        if is_dark { FULL_LIGHT.min(*ambient) } else { FULL_LIGHT }
    }
}
