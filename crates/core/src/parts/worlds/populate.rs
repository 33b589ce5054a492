//! Fills chambers from tables: monsters by the size of each, and loot by the layer.

use serde::Deserialize;
use undelve_core::content::{Footing, Review, Stairs, TableName};
use undelve_core::{Fault, Feature, Name, Point, WorldBuilder};

use super::atlas::PURPOSE;
use super::tools::{Site, Span, number, review_draws, roll};

#[derive(Deserialize)]
pub(super) struct Populate {
    table: TableName,
    /// The depth to draw at; the layer unless set.
    depth: Option<i32>,
    /// A chamber holds up to one creature for this many squares, at a rate of 100.
    squares_each: u16,
    /// The percent chance of each square that is visited.
    #[serde(default = "number::<33>")]
    chance: u8,
    /// Placing one skips the squares this close to it.
    #[serde(default = "number::<2>")]
    spacing: u8,
    /// None is placed this close to the start.
    #[serde(default = "number::<8>")]
    clear_of_start: u8,
    /// Nor this close to a way up.
    #[serde(default = "number::<4>")]
    clear_of_stairs: u8,
    /// Nor in chambers with these purposes.
    #[serde(default)]
    except: Vec<Name>,
    /// The world's parameter that scales their number, as a percentage.
    rate: Option<Name>,
}

impl Feature for Populate {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let (z, start) = (site.layer(), site.world().start());
        let arrivals = site.squares_with(|it| it.stairs() == Some(Stairs::Up)).into_iter();
        let mut shunned: Vec<_> = arrivals.map(|at| (at, self.clear_of_stairs)).collect();
        shunned.extend((start.z == z).then_some((start, self.clear_of_start)));
        for mut chamber in site.chambers_on(z) {
            if self.except.contains(&chamber.purpose) {
                continue;
            }
            let mut room = self.capacity(site, chamber.squares.len());
            site.dice().shuffle(&mut chamber.squares);
            for at in chamber.squares {
                if room > 0
                    && shunned.iter().all(|(other, reach)| other.distance(at) > (*reach).into())
                    && is_clear(site, at)
                    && site.dice().chance(self.chance.into())
                    && self.place(site, at)?
                {
                    shunned.push((at, self.spacing));
                    room -= 1;
                }
            }
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("squares_each", 1);
        review.percent("chance");
        review.mention("except", &[PURPOSE]);
        review_draws(review, "table", &self.table);
    }
}

impl Populate {
    /// The dice decide the fraction.
    fn capacity(&self, site: &mut Site<'_>, area: usize) -> i64 {
        let share = area as i64
            * i64::from(self.rate.as_ref().map_or(100, |rate| site.world().parameter(rate)));
        let each = i32::from(self.squares_each.max(1)) * 100;
        (share + i64::from(site.dice().roll(0..=each - 1))) / i64::from(each)
    }

    /// False if what was drawn cannot live there. A draw of nothing takes its place all the same.
    fn place(&self, site: &mut Site<'_>, at: Point) -> Result<bool, Fault> {
        site.spawn_from(&self.table, self.depth.unwrap_or(at.z), at)?;
        match site.world().creature_at(at).filter(|it| !it.can_stand_on(at)).map(|it| it.id()) {
            Some(stranded) => site.remove(stranded).map(|()| false),
            None => Ok(true),
        }
    }
}

#[derive(Deserialize)]
pub(super) struct Scatter {
    table: TableName,
    /// The depth to draw at; the layer unless set.
    depth: Option<i32>,
    draws: Span,
}

impl Feature for Scatter {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        let z = site.layer();
        let floor = site.bare_floor(z);
        for _ in 0..roll(site.dice(), self.draws) {
            let Some(&at) = site.dice().pick(&floor) else { break };
            site.spawn_from(&self.table, self.depth.unwrap_or(z), at)?;
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("draws");
        review_draws(review, "table", &self.table);
    }
}

fn is_clear(site: &Site<'_>, at: Point) -> bool {
    let terrain = site.terrain(at);
    terrain.footing() == Footing::Firm
        && terrain.stairs().is_none()
        && site.world().is_vacant(at)
        && site.world().lying_at(at).next().is_none()
}
