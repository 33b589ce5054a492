//! Which of the foes in sight can, and would, attack.

use super::facts::Peaceable;
use super::outlook::Outlook;
use crate::content::{Body, Footing};
use crate::geometry::Point;
use crate::path::{self, Ground, Moves};
use crate::sight;
use crate::view::{Sighting, View};

/// How far round a foe is expected to go, in squares from the viewer beyond its own distance.
const ROUNDABOUT: u32 = 12;

/// The foes in sight that could attack the viewer and would, nearest first. That leaves out those
/// that are shut away with nothing to shoot, and those that only mind being crowded.
pub fn threats(view: &View) -> Vec<&Sighting> {
    Outlook::new(view).threats()
}

impl<'a> Outlook<'a> {
    pub fn threats(&self) -> Vec<&'a Sighting> {
        let threatens = |foe: &&Sighting| {
            self.minds(foe, self.here)
                && (self.can_shoot(foe) || self.can_walk_up(foe, self.here, u32::MAX))
        };
        self.view.foes().filter(threatens).collect()
    }

    /// A foe that would attack the viewer on a square, and is so many moves from it or fewer.
    pub fn foe_within(&self, moves: u32, at: Point) -> Option<&'a Sighting> {
        self.view.foes().find(|foe| self.minds(foe, at) && self.can_walk_up(foe, at, moves))
    }

    /// A foe that would attack the viewer, and can from where it stands. One that there is no way to
    /// is left out, since going on is then the only answer to it.
    pub fn shooter(&self) -> Option<&'a Sighting> {
        let is_in_range = |foe: &Sighting| foe.position().distance(self.here) <= self.reach(foe);
        self.view.foes().find(|foe| {
            self.minds(foe, self.here)
                && self.can_shoot(foe)
                && is_in_range(foe)
                && self.can_walk_up(foe, self.here, u32::MAX)
        })
    }

    /// How near a foe lets others come, if it starts no fight from further off.
    pub fn tolerance(&self, foe: &Sighting) -> Option<u32> {
        let tagged = || foe.sheet().has_any(&self.view.hints().tags.peaceable).then_some(0);
        foe.fact::<Peaceable>().map(|it| it.unless_within).or_else(tagged)
    }

    /// Whether a foe could come next to a square in so many moves, counting its blow as one. What
    /// has not been seen is taken to be open.
    pub fn can_walk_up(&self, foe: &Sighting, to: Point, moves: u32) -> bool {
        let (from, map, body) = (foe.position(), self.view.map(), Body::of(foe.sheet()));
        let leash = moves.min(from.distance(to).saturating_add(ROUNDABOUT));
        let barrier = &self.view.hints().tags.barrier;
        let barred = |at| map.fixtures_at(at).any(|it| barrier.iter().any(|tag| it.has(tag)));
        let ground = |at: Point| match map.terrain(at) {
            Some(it) if it.footing() == Footing::Solid => {
                let opens = body.hands && it.opens_to().is_some() && it.key().is_none();
                if opens && at.distance(to) <= leash { Ground::Open(1) } else { Ground::Wall }
            }
            _ if at == to => Ground::Open(0),
            _ if at.distance(to) > leash || self.is_safe_ground(at) || barred(at) => Ground::Gap,
            Some(it) if !it.footing().suits(body) => Ground::Gap,
            _ => Ground::Open(0),
        };
        from.distance(to) <= moves
            && path::route(map.size(), from, to, Moves::new(1, 1, map.diagonals()), ground)
                .is_some_and(|route| route.cost() <= moves.into())
    }

    /// Whether a foe would attack someone on a square, if it could.
    fn minds(&self, foe: &Sighting, at: Point) -> bool {
        let crowded = |near| foe.position().manhattan(at) <= near;
        !self.is_safe_ground(at) && self.tolerance(foe).is_none_or(crowded)
    }

    /// From how many squares a foe can attack.
    fn reach(&self, foe: &Sighting) -> u32 {
        let view = self.view;
        let gear = foe.gear().iter().filter_map(|it| view.hints_on(it.kind()));
        let reach = (gear.flat_map(|it| it.uses.values().map(|it| it.range)))
            .chain(view.hints_on(foe.kind()).map(|it| it.reach))
            .chain(view.conditions_of(foe).map(|(it, _)| it.reach));
        reach.max().unwrap_or(0)
    }

    fn can_shoot(&self, foe: &Sighting) -> bool {
        let layer = foe.position().z.min(self.here.z);
        let clear = |at| self.view.map().terrain(at).is_none_or(|it| !it.is_solid());
        // It can step nearer, so the distance does not matter.
        self.reach(foe) > 1
            && sight::sees(foe.position().on_layer(layer), self.here.on_layer(layer), clear)
    }
}
