//! Makes a layer connected, whatever earlier features did to it: every fall gets a landing, and every
//! walkable square a way to every other.

use std::cmp::Reverse;

use serde::Deserialize;
use undelve_core::content::{Footing, Review, TerrainName};
use undelve_core::{Fault, Feature, Point, WorldBuilder};

use super::atlas::{Chamber, PURPOSE};
use super::joining::plan_ways;
use super::tools::{Site, components, is_walkable};

/// Landings of this many squares are chambers, so that something may live under a chasm.
const LEAST_CAVERN: usize = 40;

#[derive(Deserialize)]
pub(super) struct Mend {
    /// What is put under a drop that has no firm ground there; the floor unless set.
    landing: Option<TerrainName>,
    /// A cut-off piece with fewer squares is filled in instead of joined, if nothing needs it.
    #[serde(default)]
    least: u8,
}

impl Feature for Mend {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        self.clear_landings(site)?;
        let mut pieces = Vec::new();
        for piece in components(site.size(), &site.squares_with(is_walkable)) {
            if piece.len() >= self.least.into() || !fill_in(site, &piece)? {
                pieces.push(piece);
            }
        }
        pieces.sort_by_key(|piece| Reverse(piece.len()));
        let (ways, stranded) = plan_ways(site.size(), &pieces, |at| Some(site.crossing(at)?.cost));
        site.cross(&ways)?;
        for piece in stranded {
            if !fill_in(site, piece)? {
                return Err(Fault::new(format!("no way can be made to {}", piece[0])));
            }
        }
        tidy(site)
    }

    fn review(&self, review: &mut Review<'_>) {
        review.declare(PURPOSE, "cave");
    }
}

impl Mend {
    fn clear_landings(&self, site: &mut Site<'_>) -> Result<(), Fault> {
        let under = site.landings(site.layer());
        let mut cleared: Vec<_> = under.iter().flat_map(|at| at.sides()).collect();
        cleared.retain(|at| site.is_rock(*at));
        cleared.extend(under.iter().filter(|at| site.terrain(**at).footing() != Footing::Firm));
        cleared.sort_unstable();
        cleared.dedup();
        if cleared.is_empty() {
            return Ok(());
        }
        let landing = self.landing.clone().map_or_else(|| site.floor(), Ok)?;
        site.dig(&cleared, &landing)?;
        let caverns = components(site.size(), &cleared).into_iter();
        site.add_chambers("cave", caverns.filter(|it| it.len() >= LEAST_CAVERN));
        Ok(())
    }
}

/// Turns a piece into what surrounds it, unless something needs it.
fn fill_in(site: &mut Site<'_>, piece: &[Point]) -> Result<bool, Fault> {
    let is_spare = |at: &Point| {
        site.is_free(*at) && site.terrain(*at).stairs().is_none() && *at != site.world().start()
    };
    let around = piece.iter().flat_map(|at| at.sides()).filter(|at| site.size().contains(*at));
    let filler = around.map(|at| site.terrain(at)).find(|terrain| {
        !is_walkable(terrain)
            && (terrain.footing() != Footing::Drop || piece.iter().all(|at| site.can_drop(*at)))
    });
    match filler.filter(|_| piece.iter().all(is_spare)).map(|it| it.kind().to_owned()) {
        Some(filler) => site.fill(piece.iter().copied(), &filler).map(|()| true),
        None => Ok(false),
    }
}

/// Takes away doors that have lost their walls, and drops from chambers what is no longer ground.
fn tidy(site: &mut Site<'_>) -> Result<(), Fault> {
    let mut loose = site.squares_with(|it| it.opens_to().is_some());
    loose.retain(|at| {
        let solid = at.sides().map(|at| site.terrain(at).is_solid());
        !(site.is_reserved(*at) || solid[0] && solid[2] || solid[1] && solid[3])
    });
    if !loose.is_empty() {
        let floor = site.floor()?;
        site.fill(loose, &floor)?;
    }
    let mut chambers = std::mem::take(site.chambers());
    chambers.retain_mut(|Chamber { squares, .. }| {
        if squares.first().is_some_and(|at| at.z == site.layer()) {
            squares.retain(|at| site.terrain(*at).footing() == Footing::Firm);
        }
        !squares.is_empty()
    });
    *site.chambers() = chambers;
    Ok(())
}
