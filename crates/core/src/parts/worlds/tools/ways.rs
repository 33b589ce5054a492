//! How a way is made across what cannot be walked on.

use serde::Deserialize;
use undelve_core::content::{Footing, Part, TerrainName};
use undelve_core::{Fault, Point};

use super::Site;

/// The most squares that a bridge spans.
const LONGEST_BRIDGE: i32 = 8;

/// On terrain that blocks: how a way is made through it.
#[derive(Debug, Deserialize)]
pub struct Crossing {
    /// What it becomes; the level's floor unless set.
    by: Option<TerrainName>,
    /// The steps of detour that are better than crossing one square.
    pub cost: u8,
}

static DIGGING: Crossing = Crossing { by: None, cost: 2 };

impl Part for Crossing {
    const NAME: &'static str = "crossing";
}

impl Site<'_> {
    /// How a square would be crossed, if it blocks and may be.
    pub(in super::super) fn crossing(&self, at: Point) -> Option<&Crossing> {
        let terrain = self.terrain(at);
        let may =
            if self.roles().is_rock(terrain) { self.is_rock(at) } else { !self.is_reserved(at) };
        // A game that has not said what rock is has not said how to cross it either.
        let usual =
            || (!self.roles().names_rock() && self.roles().is_rock(terrain)).then_some(&DIGGING);
        terrain.part().or_else(usual).filter(|_| may)
    }

    /// Makes a way through those of the squares that block.
    pub(in super::super) fn cross(&mut self, squares: &[Point]) -> Result<(), Fault> {
        let mut dug = Vec::new();
        for &at in squares {
            match self.crossing(at).map(|crossing| crossing.by.clone()) {
                Some(Some(by)) => self.set_terrain(at, &by)?,
                Some(None) => dug.push(at),
                None => {}
            }
        }
        if dug.is_empty() {
            return Ok(());
        }
        let floor = self.floor()?;
        self.dig(&dug, &floor)
    }
}

/// Lays straight bridges over a river or a rift, at least `spacing` squares apart along its course,
/// wherever both banks are firm.
pub fn bridge(site: &mut Site<'_>, course: &[Point], spacing: u8) -> Result<(), Fault> {
    let mut wait = spacing / 2;
    for &at in course {
        wait = wait.saturating_sub(1);
        let spans = [(1, 0), (0, 1)].into_iter().filter_map(|way| span(site, at, way));
        if wait == 0
            && let Some(span) = spans.min_by_key(Vec::len)
        {
            site.cross(&span)?;
            wait = spacing;
        }
    }
    Ok(())
}

fn span(site: &Site<'_>, at: Point, (dx, dy): (i32, i32)) -> Option<Vec<Point>> {
    let along = |n: i32| at.offset(dx * n, dy * n);
    let is_gap = |at| !site.terrain(at).is_solid() && site.crossing(at).is_some();
    let bank = |sign: i32| {
        let n = (0..=LONGEST_BRIDGE).map(|n| n * sign).find(|n| !is_gap(along(*n)))?;
        (n != 0 && site.terrain(along(n)).footing() == Footing::Firm).then_some(n)
    };
    let squares: Vec<_> = (bank(-1)? + 1..bank(1)?).map(along).collect();
    (squares.len() <= LONGEST_BRIDGE as usize).then_some(squares)
}
