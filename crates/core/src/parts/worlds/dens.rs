//! Places what keeps to one spot: minibosses on their treasure, crypts, and the camps of clans.

use serde::Deserialize;
use undelve_core::content::{Class, Review, Stairs, TableName};
use undelve_core::{Fault, Feature, Name, Point, WorldBuilder};

use super::atlas::Atlas;
use super::atlas::{BIOME, Chambers, PURPOSE};
use super::tools::squares_with;
use crate::parts::placement;

#[derive(Deserialize)]
pub(super) struct Dens {
    /// What lives there.
    table: TableName,
    /// The purposes of chambers, or the biomes of regions, to choose among. Each takes one den.
    places: Vec<Name>,
    /// The most on a layer.
    most: u8,
    /// The chance of each.
    chance: i32,
    /// How far it is from the start and from any way up.
    clear: u32,
    /// What lies under it.
    hoard: Option<Hoard>,
}

#[derive(Deserialize)]
struct Hoard {
    table: TableName,
    draws: u8,
}

impl Feature for Dens {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let (ruleset, layer) = (site.ruleset().clone(), site.layer());
        let (mut places, entrances) = (self.places(site), entrances(site));
        site.dice().shuffle(&mut places);
        let mut places = places.into_iter();
        for _ in 0..self.most {
            let drawn = ruleset.content().draw(&self.table, layer, site.dice());
            let Some((kind, _)) = drawn.filter(|_| site.dice().chance(self.chance)) else {
                continue;
            };
            let spot = |squares: Vec<Point>| self.spot(site, kind, &squares, &entrances);
            let Some(at) = places.find_map(spot) else { break };
            site.spawn(kind, at)?;
            let Some(Hoard { table, draws }) = &self.hoard else { continue };
            for _ in 0..*draws {
                if let Some((kind, count)) = ruleset.content().draw(table, layer, site.dice())
                    && site.can_make(kind)
                {
                    (0..count).try_for_each(|_| site.spawn(kind, at).map(|_| ()))?;
                }
            }
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("chance");
        review.mention("places", &[BIOME, PURPOSE]);
    }
}

impl Dens {
    fn places(&self, site: &mut WorldBuilder) -> Vec<Vec<Point>> {
        let (layer, wanted) = (site.layer(), |name: &str| self.places.iter().any(|it| it == name));
        let regions = site.world().memory::<Atlas>().map_or(&[][..], Atlas::regions).iter();
        let regions = regions.filter(|it| it.layer() == layer && wanted(it.biome()));
        let mut places: Vec<Vec<_>> = regions.map(|it| it.squares().collect()).collect();
        let chambers = site.note::<Chambers>().0.iter().filter(|it| wanted(&it.purpose));
        let here = chambers.filter(|it| it.is_on(layer));
        places.extend(here.map(|it| it.squares.clone()));
        places
    }

    /// The square nearest the middle that has open ground all round, so that it blocks no way.
    fn spot(
        &self,
        site: &WorldBuilder,
        kind: &str,
        squares: &[Point],
        entrances: &[Point],
    ) -> Option<Point> {
        let (world, count) =
            (site.world(), i64::try_from(squares.len()).ok().filter(|it| *it > 0)?);
        let mean =
            |of: fn(&Point) -> i32| squares.iter().map(|at| i64::from(of(at))).sum::<i64>() / count;
        let middle = Point::new(mean(|at| at.x) as i32, mean(|at| at.y) as i32, site.layer());
        let bare = |at| world.lying_at(at).all(|it| it.class() == Class::Item);
        let mut squares = squares.to_vec();
        squares.retain(|at| entrances.iter().all(|it| it.distance(*at) >= self.clear));
        squares.sort_by_key(|at| at.manhattan(middle));
        squares.into_iter().find(|at| {
            bare(*at)
                && placement::hides(world, kind, *at)
                && at.neighbours().into_iter().all(|at| placement::fits(world, kind, at))
        })
    }
}

fn entrances(site: &WorldBuilder) -> Vec<Point> {
    let (world, layer) = (site.world(), site.layer());
    let mut entrances = squares_with(world, layer, |it| it.stairs() == Some(Stairs::Up));
    entrances.extend(Some(world.start()).filter(|start| start.z == layer));
    entrances
}
