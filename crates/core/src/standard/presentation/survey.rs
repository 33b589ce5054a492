//! What the `world` command tells of a standard world.

use serde_json::{Value, json};
use undelve_core::game::Survey;
use undelve_core::{Point, WorldBuilder};

use super::super::{Atlas, Region, RockDensity, is_walkable};

pub(super) fn survey(builder: &mut WorldBuilder) -> Survey {
    let density = std::mem::take(builder.note::<RockDensity>());
    let world = builder.world();
    let regions = || world.memory().into_iter().flat_map(Atlas::regions);
    let describe = |it: &Region| json!({"name": it.name(), "biome": it.biome(), "layer": it.layer(), "area": it.area()});
    let stone = world.things().find(|it| it.has("stone")).map(|it| it.position());

    let mut survey = Survey::default();
    for level in regions().filter(|it| it.biome() == "level") {
        survey.layer_names.entry(level.layer()).or_insert_with(|| level.name().into());
    }
    survey.facts.insert("stone".into(), json!(stone.map(|Point { x, y, z }| [x, y, z])));
    survey.facts.insert("regions".into(), regions().map(describe).collect::<Value>());
    survey.is_walkable = is_walkable;
    survey.density =
        Some(Box::new(move |at, terrain| density.at(at).filter(|_| terrain.has("rock"))));
    survey
}
