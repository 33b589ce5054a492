//! Features that stock a finished world with what a player can count on finding.

use std::num::{NonZeroU8, NonZeroU32};

use serde::Deserialize;
use undelve_core::content::{Footing, KindName, Part, Review};
use undelve_core::{Dice, Fault, Feature, Name, NameMap, Point, Registry, World, WorldBuilder};

use super::atlas::{Atlas, BIOME, Chambers, PURPOSE};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .feature::<Apparatus>("apparatus")
        .feature::<Forage>("forage")
        .feature::<Supplies>("supplies")
        .part::<Grows>()
}

/// Whether a square is plain ground with nothing on it.
fn is_bare(world: &World, at: Point) -> bool {
    let terrain = world.terrain(at);
    terrain.footing() == Footing::Firm
        && !terrain.acts_underfoot()
        && terrain.stairs().is_none()
        && terrain.closes_to().is_none()
        && at != world.start()
        && world.lying_at(at).next().is_none()
}

/// A bare square of a layer: in a room of one of these purposes, or failing that anywhere.
fn somewhere(site: &mut WorldBuilder, layer: i32, purposes: &[Name]) -> Option<Point> {
    let rooms = site.note::<Chambers>().0.iter().filter(|it| purposes.contains(&it.purpose));
    let rooms = rooms.filter(|it| it.squares.first().is_some_and(|at| at.z == layer));
    let mut squares: Vec<_> = rooms.flat_map(|it| &it.squares).copied().collect();
    let (world, dice) = site.world_and_dice();
    take_bare(world, dice, &mut squares)
        .or_else(|| take_bare(world, dice, &mut world.size().squares(layer).collect()))
}

/// Takes squares from a list at random until one is bare.
fn take_bare(world: &World, dice: &mut Dice, squares: &mut Vec<Point>) -> Option<Point> {
    std::iter::from_fn(|| {
        let last = i32::try_from(squares.len()).ok().filter(|count| *count > 0)? - 1;
        Some(squares.swap_remove(dice.roll(0..=last) as usize))
    })
    .find(|at| is_bare(world, *at))
}

/// Makes sure of some scenery near the start, and on every so many levels.
#[derive(Deserialize)]
struct Apparatus {
    kinds: Vec<KindName>,
    every: NonZeroU8,
    rooms: Vec<Name>,
}

impl Feature for Apparatus {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let (layer, start) = (site.layer(), site.world().start());
        for kind in self.kinds.iter().filter(|_| layer % i32::from(self.every.get()) == 0) {
            let world = site.world();
            let at = if world.lying_on(layer).any(|it| **kind == it.kind()) {
                None
            } else if layer == start.z {
                world.nearest(start, |at| at.distance(start) > 1 && is_bare(world, at))
            } else {
                somewhere(site, layer, &self.rooms)
            };
            at.map(|at| site.spawn(kind, at)).transpose()?;
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.mention("rooms", &[PURPOSE]);
    }
}

/// Where an ingredient is found.
#[derive(Debug, Deserialize)]
struct Grows {
    biomes: Vec<Name>,
    /// A region has one for each so many squares, at least one and at most `most`.
    every: NonZeroU32,
    most: u8,
}

impl Part for Grows {
    const NAME: &'static str = "grows";

    fn notes(&self) -> Vec<(&'static str, String)> {
        let biomes: Vec<_> = self.biomes.iter().map(|it| it.replace('-', " ")).collect();
        vec![("grows in", biomes.join(", "))]
    }

    fn review(&self, review: &mut Review<'_>) {
        review.mark_used();
        review.mention("biomes", &[BIOME]);
    }
}

/// Plants each ingredient in the regions where it grows.
#[derive(Deserialize)]
struct Forage {}

impl Feature for Forage {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let (ruleset, layer) = (site.ruleset().clone(), site.layer());
        let Some(atlas) = site.world().memory::<Atlas>().cloned() else { return Ok(()) };
        let regions = atlas.regions().iter().enumerate().filter(|(_, it)| it.layer() == layer);
        for (index, region) in regions {
            let mut squares: Vec<_> = region.squares().collect();
            for plant in ruleset.content().prototypes() {
                let Some(grows) = plant.part::<Grows>() else { continue };
                if !grows.biomes.iter().any(|biome| biome == region.biome()) {
                    continue;
                }
                for _ in 0..(region.area() / grows.every).max(1).min(grows.most.into()) {
                    let (world, dice) = site.world_and_dice();
                    let mut bare = std::iter::from_fn(|| take_bare(world, dice, &mut squares));
                    let Some(at) = bare.find(|at| atlas.index_at(*at) == Some(index)) else {
                        break;
                    };
                    site.spawn(plant.kind(), at)?;
                }
            }
        }
        Ok(())
    }
}

/// Lays one item on each of the levels listed for it. A shallower world has those that are left
/// over on its last level.
#[derive(Deserialize)]
struct Supplies {
    levels: NameMap<KindName, Vec<u8>>,
    rooms: Vec<Name>,
}

impl Feature for Supplies {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        // What is meant for a level that the world lacks goes on its lowest.
        let last = if site.goes_on() { i32::MAX } else { site.size().bottom() };
        let layer = site.layer();
        for (kind, levels) in &self.levels {
            if !site.can_make(kind) {
                continue;
            }
            for _ in levels.iter().filter(|level| i32::from(**level).min(last) == layer) {
                somewhere(site, layer, &self.rooms).map(|at| site.spawn(kind, at)).transpose()?;
            }
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.mention("rooms", &[PURPOSE]);
    }
}
