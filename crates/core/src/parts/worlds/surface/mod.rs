//! The features of the surface: land, water, weather, ruins and roads.

mod climate;
mod land;
mod river;
mod roads;
mod side_dungeon;

use undelve_core::Registry;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .feature::<climate::Parameters>("parameters")
        .feature::<climate::Climate>("climate")
        .feature::<land::Land>("land")
        .feature::<river::River>("river")
        .feature::<roads::Roads>("roads")
        .feature::<side_dungeon::SideDungeon>("side-dungeon")
        .part::<climate::Cold>()
        .part::<climate::Hot>()
}
