//! The world's parameters, and what its temperature does to the land.

use std::cell::LazyCell;

use serde::Deserialize;
use undelve_core::content::{Part, Review, SubsystemName, TerrainName};
use undelve_core::{Fault, Feature, Name, NameMap, WorldBuilder};

use super::super::tools::Noise;

/// Rolls parameters of the world, and turns subsystems on.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Parameters {
    roll: NameMap<Name, [i32; 2]>,
    awaken: Vec<SubsystemName>,
}

impl Feature for Parameters {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        for (name, [least, most]) in &self.roll {
            let value = site.dice().roll(*least..=*most);
            site.set_parameter(name, value);
        }
        self.awaken.iter().try_for_each(|subsystem| site.awaken(subsystem))
    }

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("roll.*");
    }
}

/// Freezes and scorches a layer by its temperature.
#[derive(Deserialize)]
pub(super) struct Climate {
    /// How much colder the northern edge is than the middle, and how much warmer the southern.
    spread: u8,
    /// The most that one spot differs from its latitude.
    variation: u8,
    /// The world's parameter that is its mean temperature.
    parameter: Name,
}

#[derive(Debug, Deserialize)]
struct Threshold {
    at: i32,
    becomes: TerrainName,
}

/// On terrain: what it becomes at a temperature or below.
#[derive(Debug, Deserialize)]
pub(super) struct Cold(Threshold);

/// On terrain: what it becomes at a temperature or above.
#[derive(Debug, Deserialize)]
pub(super) struct Hot(Threshold);

impl Part for Cold {
    const NAME: &'static str = "cold";
}

impl Part for Hot {
    const NAME: &'static str = "hot";
}

impl Feature for Climate {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let (size, mean) = (site.size(), site.world().parameter(&self.parameter));
        let noise = Noise::new(site, 9);
        for at in size.squares(site.layer()) {
            let terrain = site.world().terrain(at);
            let local = LazyCell::new(|| {
                let latitude = 100 * (2 * at.y - size.height()) / size.height();
                let shift =
                    latitude * i32::from(self.spread) + noise.at(at) * i32::from(self.variation);
                mean.saturating_add(shift.div_euclid(100))
            });
            let cold = terrain.part().map(|Cold(it)| it).filter(|it| *local <= it.at);
            let hot = terrain.part().map(|Hot(it)| it).filter(|it| *local >= it.at);
            if let Some(becomes) = cold.or(hot).map(|it| it.becomes.clone()) {
                site.set_terrain(at, &becomes)?;
            }
        }
        Ok(())
    }
}
