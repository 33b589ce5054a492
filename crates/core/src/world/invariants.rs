//! What is true of every world between steps.

use std::collections::BTreeSet;

use super::layer::Masks;
use super::{
    Cell, LONGEST_ACTION, Lying, MOST_CONTENDERS, MOST_HELD, MOST_THINGS, MOST_TIMERS, Outcome,
    Spot, Thing, World,
};
use crate::content::limits::MOST_DOSES;
use crate::content::{Body, Class, LARGEST_NUMBER};
use crate::id::ThingId;

/// Far beyond any game, and far enough below the limit that sums of ticks cannot overflow.
const LAST_TICK: u64 = 1 << 53;

/// An invariant that a state breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Violation(pub(crate) String);

macro_rules! ensure {
    ($holds:expr, $($cause:tt)+) => {
        if !$holds {
            return Err($crate::world::Violation(format!($($cause)+)));
        }
    };
}
pub(crate) use ensure;

impl World {
    /// Checks everything, including what is derived.
    pub(crate) fn check(&self) -> Result<(), Violation> {
        // Links first, since everything else follows them.
        self.things().try_for_each(check_links)?;
        self.things().try_for_each(check_thing)?;
        self.check_whole()?;
        self.size().depths().try_for_each(|z| self.check_actors(z))?;
        self.check_derived()
    }

    /// Checks that these things, if they exist, hold and are held by things that agree.
    pub(crate) fn check_links_of(&self, ids: &BTreeSet<ThingId>) -> Result<(), Violation> {
        ids.iter().filter_map(|id| self.thing(*id)).try_for_each(check_links)
    }

    pub(crate) fn check_things(&self, ids: &BTreeSet<ThingId>) -> Result<(), Violation> {
        ids.iter().filter_map(|id| self.thing(*id)).try_for_each(check_thing)
    }

    pub(crate) fn check_whole(&self) -> Result<(), Violation> {
        let last = self.things.last().map_or(0, |id| id.0);
        ensure!(last < self.next_id, "thing {last} was made after the newest");
        ensure!(self.tick < LAST_TICK, "the clock reads {}", self.tick);
        ensure!(self.things.len() <= MOST_THINGS, "there are too many things");
        ensure!(self.timers.len() <= MOST_TIMERS, "there are too many alarms");
        ensure!(self.contenders.len() <= MOST_CONTENDERS, "there are too many contenders");
        ensure!(self.can_have(&self.clouds), "the gas is out of order, or outside the world");
        ensure!(self.size().contains(self.start()), "the start is outside the world");
        if let Outcome::Doomed(name) | Outcome::Won(name) | Outcome::Lost(name) = &self.outcome {
            ensure!(self.content.endings.contains_key(name), "the ending {name:?} is unknown");
        }
        for (index, it) in self.contenders.iter().enumerate() {
            let id = it.thing;
            let creature = self.thing(id).is_some_and(|thing| thing.class() == Class::Creature);
            ensure!(creature, "contender {id} is not a creature");
            let twice = self.contenders[..index]
                .iter()
                .any(|other| other.thing == id || (it.hero.is_some() && other.hero == it.hero));
            ensure!(!twice, "contender {id} is listed twice");
            ensure!(it.hero.is_some() || !it.passing, "{id} passes, but is no hero");
        }
        Ok(())
    }

    pub(crate) fn check_actors(&self, z: i32) -> Result<(), Violation> {
        let mut cells = Vec::new();
        for actor in self.actors(z) {
            let (id, at) = (actor.id, actor.cell.on(z));
            let spot = self.thing(id).map(|thing| thing.record.own.spot);
            ensure!(spot == Some(Spot::Standing(z)), "{id} is listed at {at}, but is not there");
            ensure!(!self.terrain(at).is_solid(), "{id} stands inside something solid at {at}");
            ensure!(actor.due <= self.tick + u64::from(LONGEST_ACTION), "{id} is never due");
            cells.push(actor.cell);
        }
        cells.sort_unstable();
        match cells.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => Err(Violation(format!("two creatures stand at {}", pair[0].on(z)))),
            None => Ok(()),
        }
    }

    fn check_derived(&self) -> Result<(), Violation> {
        let flags: Vec<_> =
            (0..=u8::MAX).map(|id| Masks::flags(self.content.terrain_or_void(id))).collect();
        for (z, layer) in self.size().depths().zip(self.layers.iter()) {
            for at in self.size().squares(z) {
                let expected = flags[usize::from(self.terrain.get(at))];
                let expected = self.cloud_at(at).map_or(expected, |_| self.flags_at(at));
                ensure!(layer.masks.at(at) == expected, "the masks are out of date at {at}");
            }
            ensure!(layer.lying.is_sorted(), "what lies on layer {z} is out of order");
            for it in layer.lying.iter() {
                let spot = self.thing(it.id).map(|thing| thing.record.own.spot);
                ensure!(spot == Some(Spot::Lying(it.cell.on(z))), "{} is listed in vain", it.id);
            }
        }
        for thing in self.things() {
            let (id, record) = (thing.id, thing.record);
            let current = thing.lists_its_gear() && record.sheet == thing.sheet_counting(|_| true);
            ensure!(current && record.body == Body::of(&record.sheet), "{id} has stale stats");
            if let Some(contender) = thing.contender() {
                let sight = thing.kept_sight(contender.hero.is_some());
                ensure!(contender.sight == sight, "the sight of {id} is out of date");
                let stale = |at| contender.map.get(at) != self.terrain.get(at);
                ensure!(!contender.sight.squares().any(stale), "{id} misses what is in sight");
            }
        }
        Ok(())
    }
}

/// Follows only a bounded number of links, so it is safe on a world that has cycles.
fn check_links(thing: Thing<'_>) -> Result<(), Violation> {
    let (id, own) = (thing.id, &thing.record.own);
    let nesting = usize::from(thing.world.content.rules.nesting);
    let depth = thing.holders().take(nesting + 1).count();
    ensure!(depth + usize::from(!own.contents.is_empty()) <= nesting, "{id} is nested too deep");
    ensure!(own.contents.len() <= MOST_HELD, "{id} holds too many things");
    if own.spot.holder().is_some() {
        let list = thing.holder().map_or(&[][..], |it| &it.record.own.contents);
        ensure!(list.len() <= MOST_HELD, "{id} is inside something that holds too many things");
        let held = list.contains(&id);
        ensure!(held, "{id} is inside something that does not hold it");
    }
    if !own.contents.is_empty() {
        let held: BTreeSet<_> = (thing.contents())
            .filter(|item| item.record.own.spot.holder() == Some(id))
            .map(|item| item.id)
            .collect();
        ensure!(held.len() == own.contents.len(), "{id} holds something that is not in it");
    }
    Ok(())
}

fn check_thing(thing: Thing<'_>) -> Result<(), Violation> {
    let (world, id, own) = (thing.world, thing.id, &thing.record.own);
    let (content, class) = (world.content(), thing.class());
    let creature = class == Class::Creature;
    let placed = match own.spot {
        Spot::Standing(_) => creature && thing.actor().is_some() && own.health > 0,
        Spot::Lying(at) => {
            let entry = Lying { cell: Cell::of(at), id, kind: thing.record.kind };
            let listed = world.layer(at.z).is_some_and(|it| it.lying.binary_search(&entry).is_ok());
            !creature && listed && world.size().contains(at)
        }
        Spot::Carried(_) => class == Class::Item,
        Spot::Worn(_) => {
            let wearer = thing.holder().is_some_and(|it| it.class() == Class::Creature);
            class == Class::Item && wearer && thing.prototype().slot().is_some()
        }
        Spot::Away(at) => thing.is_contender() && world.size().contains(at),
    };
    ensure!(placed, "{} {id} cannot be {:?}", thing.kind(), own.spot);
    let most = if creature { thing.max_health() } else { 0 };
    ensure!((0..=most).contains(&own.health), "{id} has {} health of {most}", own.health);
    ensure!(own.since <= world.tick, "{id} was got in the future");
    ensure!(
        own.doses.len() <= if creature { MOST_DOSES } else { 0 },
        "{id} has too many conditions"
    );
    ensure!(thing.conditions().count() == own.doses.len(), "{id} has an unknown condition");
    let side = own.side.as_ref().is_none_or(|side| content.sides.contains_key(side));
    let strategy = own.strategy.as_ref().is_none_or(|name| content.strategies.contains(name));
    ensure!(side && strategy, "{id} has an unknown side or strategy");
    for (name, amount) in own.changes.iter().flat_map(|changes| changes.stats()) {
        let fits =
            content.stats.contains_key(name) && amount.unsigned_abs() <= LARGEST_NUMBER as u32;
        ensure!(fits, "{id} has {name:?} changed by {amount}");
    }
    ensure!(own.flight.is_none() || class == Class::Missile, "{id} flies, but is no missile");
    for item in thing.gear() {
        let slot = item.prototype().slot();
        let taken = thing.gear().filter(|it| it.prototype().slot() == slot).count();
        ensure!(taken <= content.room_in(slot), "{id} wears too much in one slot");
    }
    Ok(())
}
