//! A named stretch of land or water, made of rings of terrain: a forest, a lake with its island, a
//! mountain around its lava, the sea with its beach.

use std::collections::BTreeMap;

use serde::Deserialize;
use undelve_core::content::{Review, TerrainName};
use undelve_core::{Dice, Fault, Feature, NameMap, Point, WorldBuilder};

use super::super::atlas::Region;
use super::super::tools::{Naming, Noise, Plane, Rect, Site, Span, roll};

/// How many places are looked at, to find one that other regions have left free.
const TRIES: u32 = 40;

/// It takes only squares that no region has yet.
#[derive(Deserialize)]
pub(super) struct Land {
    region: Naming,
    #[serde(default)]
    shape: Shape,
    /// Its radius or depth, in percent of the side of a square as large as the layer.
    #[serde(default)]
    reach: Span,
    /// Where its centre may lie, in percent of the way from north to south.
    latitude: Option<Span>,
    /// From the centre outward.
    rings: Vec<Ring>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Shape {
    /// A ragged oval.
    #[default]
    Patch,
    /// A band along one edge of the world.
    Coast,
    /// All that is left.
    Rest,
}

#[derive(Deserialize)]
struct Ring {
    /// Where it ends, in percent of the reach; 100 unless set.
    to: Option<u8>,
    /// Each terrain's weight.
    mix: NameMap<TerrainName, u16>,
    /// Makes it a region of its own.
    region: Option<Naming>,
}

impl Feature for Land {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let claimed = Plane::marking(site.size(), site.regions().flat_map(Region::squares));
        let mut rings = vec![Vec::new(); self.rings.len()];
        for (at, percent) in self.outline(site, &claimed) {
            let holds = |ring: &Ring| percent < ring.to.unwrap_or(100).into();
            if let Some(ring) = self.rings.iter().position(holds) {
                rings[ring].push(at);
            }
        }
        let mut own = Vec::new();
        for (ring, squares) in self.rings.iter().zip(rings) {
            ring.paint(site, &squares)?;
            match &ring.region {
                Some(region) => site.name(region, squares),
                None => own.extend(squares),
            }
        }
        site.name(&self.region, own);
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("reach");
        review.ascending("latitude");
        review.percent("latitude");
        let rings = self.rings.iter().filter_map(|ring| ring.region.as_ref());
        rings.chain([&self.region]).for_each(|region| region.review(review));
        if !self
            .rings
            .iter()
            .map(|ring| ring.to.unwrap_or(100))
            .is_sorted_by(|inner, outer| inner < outer)
        {
            review
                .warn("rings", "each must end further out than the one before, or it is left out");
        }
    }
}

impl Land {
    /// The free squares that it may cover, with how far out each is, in percent of its reach.
    fn outline(&self, site: &mut Site<'_>, claimed: &Plane<bool>) -> Vec<(Point, i32)> {
        let layer = site.bounds();
        let side = (layer.width * layer.height).isqrt();
        let reach = (side * roll(site.dice(), self.reach) / 100).max(1);
        let (noise, dice) = (Noise::new(site, reach * 2 / 3 + 3), site.dice());
        let free = |area: Rect| area.fitted(layer).squares().filter(|at| !claimed.get(*at));
        match self.shape {
            Shape::Rest => free(layer).map(|at| (at, 0)).collect(),
            Shape::Coast => {
                let edge = dice.roll(0..=3) as usize;
                let inland =
                    |at: Point| [at.y, at.x, layer.height - 1 - at.y, layer.width - 1 - at.x][edge];
                let near = free(layer).filter(|at| inland(*at) < 2 * reach);
                near.map(|at| (at, inland(at) * (100 + noise.at(at) * 2 / 3) / reach)).collect()
            }
            Shape::Patch => {
                let centre = self.centre(dice, layer, reach, claimed);
                // Wider than tall, since a terminal's cells are taller than wide.
                let tenths = |at: Point| {
                    let (dx, dy) = ((at.x - centre.x) * 15 / 2, (at.y - centre.y) * 13);
                    (dx * dx + dy * dy).isqrt()
                };
                let near = free(Rect::around(centre, 4 * reach, 3 * reach));
                near.map(|at| (at, tenths(at) * (100 + noise.at(at) * 3 / 5) / (10 * reach)))
                    .collect()
            }
        }
    }

    fn centre(&self, dice: &mut Dice, layer: Rect, reach: i32, claimed: &Plane<bool>) -> Point {
        let room = |centre: &Point| -> i32 {
            let probes = Rect::around(Point::default(), 7, 5).squares();
            let merit = |probe: Point| match centre.offset(probe.x * reach / 3, probe.y * reach / 3)
            {
                at if claimed.get(at) => 0,
                at if layer.contains(at) => 3 * (5 - probe.x.abs().max(probe.y.abs())),
                _ => 1,
            };
            probes.map(merit).sum()
        };
        let spot = |_| {
            let y = layer.height * roll(dice, self.latitude.unwrap_or([0, 100])).min(99) / 100;
            layer.corner.offset(dice.roll(0..=layer.width - 1), y)
        };
        (0..TRIES).map(spot).max_by_key(room).unwrap_or(layer.centre())
    }
}

impl Ring {
    fn paint(&self, site: &mut Site<'_>, squares: &[Point]) -> Result<(), Fault> {
        let mix: Vec<_> = self.mix.iter().collect();
        let mut painted = BTreeMap::<_, Vec<_>>::new();
        for at in squares {
            let picked = site.dice().pick_weighted(&mix, |(_, weight)| (**weight).into());
            let (terrain, _) = picked.ok_or_else(|| Fault::new("a ring's mix has no terrain"))?;
            painted.entry(*terrain).or_default().push(*at);
        }
        painted.into_iter().try_for_each(|(terrain, squares)| site.fill(squares, terrain))
    }
}
