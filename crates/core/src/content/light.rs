//! `[light]`: what shines, and how dark it is elsewhere.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::names::{StatName, TerrainName};
use super::terrain::Terrain;
use crate::sight::MAX_RADIUS;

/// The level of light at a source, and by day.
pub const FULL_LIGHT: u8 = 9;

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct LightKeys {
    /// The radius that a thing lights.
    pub stat: Option<StatName>,
    /// The radius within which a creature needs no light.
    pub night_sight: Option<StatName>,
    /// The radius that each terrain lights.
    terrain: BTreeMap<TerrainName, u8>,
    /// The level where nothing shines. At 0, what is there is hidden.
    pub ambient: u8,
    /// The layers above it have daylight.
    pub first_layer: i32,
    /// If it is set, so have all but these.
    layers: Option<Vec<i32>>,
}

#[derive(Debug)]
pub(crate) struct Light {
    pub keys: LightKeys,
    /// By the terrain's number.
    pub terrain_radius: [u8; 256],
    /// The greatest of those.
    pub widest_terrain: u8,
}

impl Light {
    pub fn new(keys: LightKeys, terrains: &[Terrain]) -> Self {
        let mut terrain_radius = [0; 256];
        for (radius, terrain) in terrain_radius[1..].iter_mut().zip(terrains) {
            let written = keys.terrain.iter().find(|(name, _)| name.as_str() == terrain.kind());
            *radius = written.map_or(0, |(_, radius)| (*radius).min(MAX_RADIUS as u8));
        }
        let widest_terrain = terrain_radius.iter().copied().max().unwrap_or(0);
        Self { keys, terrain_radius, widest_terrain }
    }

    /// The level on a layer where nothing shines.
    #[inline]
    pub fn ambient_on(&self, z: i32) -> u8 {
        let LightKeys { first_layer, layers, ambient, .. } = &self.keys;
        let is_dark = z >= *first_layer && layers.as_ref().is_none_or(|it| it.contains(&z));
        if is_dark { FULL_LIGHT.min(*ambient) } else { FULL_LIGHT }
    }
}
