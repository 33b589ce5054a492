//! Makes a layer one piece, whatever earlier features did to it: every fall gets a landing, and every
//! walkable square a way to every other.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use serde::Deserialize;
use undelve_core::content::{Footing, Review, TerrainName};
use undelve_core::{Fault, Feature, Point, WorldBuilder};

use super::super::atlas::{Chamber, PURPOSE};
use super::super::tools::{Plane, Site, flood, is_walkable, sides};

/// Landings of this many squares are chambers, so that something may live under a chasm.
const LEAST_CAVERN: usize = 40;

#[derive(Deserialize)]
pub(super) struct Mend {
    /// What is put under a drop that has no firm ground there.
    landing: TerrainName,
    /// A cut-off piece with fewer squares is filled in instead of joined, if nothing needs it.
    least: u8,
}

impl Feature for Mend {
    fn build(&self, builder: &mut WorldBuilder) -> Result<(), Fault> {
        let site = &mut Site::new(builder);
        self.clear_landings(site)?;
        let mut pieces = Vec::new();
        for piece in walkable_pieces(site) {
            if piece.len() >= self.least.into() || !fill_in(site, &piece)? {
                pieces.push(piece);
            }
        }
        pieces.sort_by_key(|piece| Reverse(piece.len()));
        let (ways, stranded) = plan_ways(site, &pieces);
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
        let mut cleared: Vec<_> = under.iter().flat_map(|at| sides(*at)).collect();
        cleared.retain(|at| site.is_rock(*at));
        cleared.extend(under.iter().filter(|at| site.terrain(**at).footing() != Footing::Firm));
        cleared.sort_unstable();
        cleared.dedup();
        site.dig(&cleared, &self.landing)?;
        let mut left = Plane::marking(site.size(), cleared.iter().copied());
        let caverns = cleared.into_iter().filter_map(|first| piece(&mut left, first));
        site.add_chambers("cave", caverns.filter(|it| it.len() >= LEAST_CAVERN));
        Ok(())
    }
}

fn walkable_pieces(site: &Site<'_>) -> Vec<Vec<Point>> {
    let mut left = Plane::of(site.world(), site.layer(), is_walkable);
    left.squares(site.layer()).into_iter().filter_map(|first| piece(&mut left, first)).collect()
}

/// Takes the marked squares that are joined to one, if it is still marked.
fn piece(left: &mut Plane<bool>, first: Point) -> Option<Vec<Point>> {
    left.take(first).then(|| flood(vec![first], |_, at| left.take(at)))
}

/// Turns a piece into what surrounds it, unless something needs it.
fn fill_in(site: &mut Site<'_>, piece: &[Point]) -> Result<bool, Fault> {
    let is_spare = |at: &Point| {
        site.is_free(*at) && site.terrain(*at).stairs().is_none() && *at != site.world().start()
    };
    let around = piece.iter().flat_map(|at| sides(*at)).filter(|at| site.size().contains(*at));
    let filler = around.map(|at| site.terrain(at)).find(|terrain| {
        !is_walkable(terrain)
            && (terrain.footing() != Footing::Drop || piece.iter().all(|at| site.can_drop(*at)))
    });
    match filler.filter(|_| piece.iter().all(is_spare)).map(|it| it.kind().to_owned()) {
        Some(filler) => site.fill(piece.iter().copied(), &filler).map(|()| true),
        None => Ok(false),
    }
}

/// Grows the first piece by the cheapest crossing to another, again and again. Gives the squares to
/// cross, and the pieces that no crossing reaches.
fn plan_ways<'a>(site: &Site<'_>, pieces: &'a [Vec<Point>]) -> (Vec<Point>, Vec<&'a Vec<Point>>) {
    if pieces.len() < 2 {
        return (Vec::new(), Vec::new());
    }
    let mut owner = Plane::new(site.size(), None);
    for (index, piece) in (0_u32..).zip(pieces) {
        piece.iter().for_each(|at| owner.set(*at, Some(index)));
    }
    let mut costs = Plane::new(site.size(), u32::MAX);
    let (mut ways, mut joined, mut left) = (Vec::new(), vec![false; pieces.len()], pieces.len());
    let mut frontier = BinaryHeap::from([Reverse((0, pieces[0][0]))]);
    while let Some(Reverse((cost, at))) = frontier.pop().filter(|_| left > 0) {
        let reached = match owner.get(at).map(|index| index as usize) {
            Some(index) if !joined[index] => {
                (joined[index], left) = (true, left - 1);
                let way = if index == 0 { Vec::new() } else { way_back(&costs, at) };
                ways.extend(&way);
                let reached = [&pieces[index][..], &way].concat();
                reached.iter().for_each(|at| costs.set(*at, 0));
                reached
            }
            None if cost == costs.get(at) => vec![at],
            _ => continue,
        };
        for from in reached {
            for to in sides(from) {
                if costs.get(to) <= costs.get(from) {
                    continue;
                }
                let toll = owner.get(to).map(|_| 0).or_else(|| Some(site.crossing(to)?.cost));
                let cost = toll.map_or(u32::MAX, |toll| costs.get(from) + 1 + u32::from(toll));
                if cost < costs.get(to) {
                    costs.set(to, cost);
                    frontier.push(Reverse((cost, to)));
                }
            }
        }
    }
    (ways, pieces.iter().zip(joined).filter(|(_, joined)| !joined).map(|(it, _)| it).collect())
}

/// The squares between one that has been reached and the joined ground, where the cost is 0.
fn way_back(costs: &Plane<u32>, from: Point) -> Vec<Point> {
    let downhill = |at: &Point| sides(*at).into_iter().min_by_key(|at| costs.get(*at));
    std::iter::successors(downhill(&from), downhill).take_while(|at| costs.get(*at) > 0).collect()
}

/// Takes away doors that have lost their walls, and drops from chambers what is no longer ground.
fn tidy(site: &mut Site<'_>) -> Result<(), Fault> {
    let (mut loose, floor) = (site.squares_with(|it| it.opens_to().is_some()), site.floor());
    loose.retain(|at| {
        let solid = sides(*at).map(|at| site.terrain(at).is_solid());
        !(site.is_reserved(*at) || solid[0] && solid[2] || solid[1] && solid[3])
    });
    site.fill(loose, &floor)?;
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
