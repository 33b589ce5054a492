//! Gives some chambers a purpose, and decorates them to suit it.

use std::cell::LazyCell;

use serde::Deserialize;
use undelve_core::content::{KindName, Review, TableName, TerrainName};
use undelve_core::{Fault, Feature, Name, Point, WorldBuilder};

use super::super::atlas::PURPOSE;
use super::super::tools::{Plane, Rect, Site, Span, review_draws, roll};

#[derive(Deserialize)]
pub(super) struct Furnish {
    /// What the chambers become; they keep their purpose unless it is set.
    purpose: Option<Name>,
    /// The purposes to choose among.
    of: Vec<Name>,
    count: Span,
    /// The fewest squares that a chamber needs.
    #[serde(default)]
    least: u16,
    steps: Vec<Step>,
}

#[derive(Deserialize)]
struct Step {
    on: Pattern,
    /// Uses only this many of the pattern's squares.
    count: Option<Span>,
    terrain: Option<TerrainName>,
    kind: Option<KindName>,
    table: Option<TableName>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Pattern {
    All,
    /// Along the walls, but not before a doorway.
    Walls,
    /// All but the outermost ring.
    Inner,
    /// Every other column and row of that, in symmetry.
    Grid,
    /// The middle square.
    Centre,
    /// That, and the eight around it.
    Middle,
    /// The middle line, the long way.
    Aisle,
    /// Both middle lines.
    Cross,
}

impl Feature for Furnish {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let z = site.layer();
        let mut places: Vec<_> = (site.chambers().iter().enumerate())
            .filter(|(_, it)| it.is_on(z))
            .filter(|(_, it)| {
                self.of.contains(&it.purpose) && it.squares.len() >= self.least.into()
            })
            .map(|(place, _)| place)
            .collect();
        site.dice().shuffle(&mut places);
        places.truncate(roll(site.dice(), self.count) as usize);
        for place in places {
            let chamber = &mut site.chambers()[place];
            chamber.purpose = self.purpose.as_ref().unwrap_or(&chamber.purpose).clone();
            let room = chamber.squares.clone();
            self.steps.iter().try_for_each(|step| step.apply(site, &room))?;
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("count");
        review.ascending("steps.count");
        review.mention("of", &[PURPOSE]);
        self.purpose.iter().for_each(|purpose| review.declare(PURPOSE, purpose));
        for table in self.steps.iter().filter_map(|step| step.table.as_ref()) {
            review_draws(review, "steps.table", table);
        }
    }
}

impl Step {
    fn apply(&self, site: &mut Site<'_>, room: &[Point]) -> Result<(), Fault> {
        let mut squares = self.on.squares(site, room);
        squares.retain(|at| site.is_bare(*at));
        if let Some(count) = self.count {
            site.dice().shuffle(&mut squares);
            squares.truncate(roll(site.dice(), count) as usize);
        }
        for at in squares {
            if let Some(terrain) = &self.terrain {
                site.decorate(at, terrain)?;
            }
            if let Some(kind) = self.kind.as_ref().filter(|_| site.world().is_vacant(at)) {
                site.spawn(kind, at)?;
            }
            if let Some(table) = &self.table {
                site.spawn_from(table, at.z, at)?;
            }
        }
        Ok(())
    }
}

impl Pattern {
    fn squares(self, site: &Site<'_>, room: &[Point]) -> Vec<Point> {
        let Some(block) = Rect::bounding(room.iter().copied()) else { return Vec::new() };
        let inside = Plane::marking(site.size(), room.iter().copied());
        let is_inner = |at: Point| at.neighbours().into_iter().all(|at| inside.get(at));
        let centre = LazyCell::new(|| {
            let remoteness = |at: &Point| (!is_inner(*at), at.manhattan(block.centre()));
            room.iter().copied().min_by_key(remoteness).unwrap_or_default()
        });
        let holds = |&at: &Point| match self {
            Self::All => true,
            Self::Walls => {
                let is_wall = |at: Point| {
                    site.terrain(at).is_opaque() && site.terrain(at).opens_to().is_none()
                };
                !is_inner(at) && at.neighbours().into_iter().all(|at| inside.get(at) || is_wall(at))
            }
            Self::Inner => is_inner(at),
            Self::Grid => {
                let (x, y) = block.inset(at);
                let is_spaced = |inset, length| inset % 2 == 1 && 2 * inset + 2 != length;
                is_inner(at) && is_spaced(x, block.width) && is_spaced(y, block.height)
            }
            Self::Centre => at == *centre,
            Self::Middle => at.distance(*centre) <= 1,
            Self::Aisle if block.width >= block.height => at.y == centre.y,
            Self::Aisle => at.x == centre.x,
            Self::Cross => at.x == centre.x || at.y == centre.y,
        };
        room.iter().copied().filter(holds).collect()
    }
}
