//! A recall that is about to happen, and what subsystems declare is to outlast it.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::data::{Bag, Memory};
use crate::geometry::Point;
use crate::id::{HeroId, ThingId};
use crate::ledger::Ledger;
use crate::world::World;

/// A recall or a rewind, before it is made. It gives the earlier world, less what is spent, plus
/// what [subsystems](crate::Subsystem::recall) declare here.
#[derive(Debug)]
pub struct Recall<'a> {
    pub(crate) hero: HeroId,
    pub(crate) is_rewind: bool,
    pub(crate) earlier: &'a World,
    /// The kept moments after that one.
    pub(crate) between: Vec<&'a World>,
    pub(crate) erased: &'a World,
    pub(crate) ledger: Ledger,
    pub(crate) kept: BTreeSet<ThingId>,
    pub(crate) kept_terrain: BTreeSet<Point>,
    pub(crate) memory: Arc<Bag>,
}

impl<'a> Recall<'a> {
    /// Who takes time back.
    pub fn hero(&self) -> HeroId {
        self.hero
    }

    /// Whether it is an [`Action::Rewind`](crate::Action::Rewind), which only a subsystem charges for.
    pub fn is_rewind(&self) -> bool {
        self.is_rewind
    }

    /// The world that is to come back.
    pub fn earlier(&self) -> &'a World {
        self.earlier
    }

    /// The present, which is to be erased.
    pub fn erased(&self) -> &'a World {
        self.erased
    }

    /// The first moment of each turn after the earlier world, and last of all the present.
    pub fn moments(&self) -> impl Iterator<Item = &'a World> {
        let between = self.between.iter().filter(|it| it.tick() < self.erased.tick());
        between.copied().chain([self.erased])
    }

    /// What recall does not undo, with what has been spent and learned so far.
    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    /// Keeps a memory in the ledger.
    pub fn learn<T: Memory>(&mut self, memory: T) {
        self.ledger.memory.remember(memory);
    }

    /// Keeps a memory on the world that comes back.
    pub fn remember<T: Memory>(&mut self, memory: T) {
        Arc::make_mut(&mut self.memory).remember(memory);
    }

    /// Erases an item from every timeline. It may be used up already. Anything else is left alone.
    pub fn spend(&mut self, item: ThingId) {
        let worlds = [self.earlier, self.erased];
        let mut found = worlds.into_iter().filter_map(|it| it.thing(item));
        if item.0 < self.erased.next_id && found.all(|it| it.class() == crate::content::Class::Item)
        {
            self.ledger.spent.insert(item);
        }
    }

    /// Has a thing stay as it is now, in place of its earlier self, with all that it holds.
    ///
    /// - What did not exist yet is not kept, and neither is a contender or a missile.
    /// - What has since died or been destroyed stays so.
    /// - If its square is taken, it has the nearest that is free.
    /// - What it holds is taken from wherever that was, and what it held is put down where it stood.
    pub fn keep(&mut self, thing: ThingId) {
        let can_be_kept = |it: crate::Thing<'_>| {
            !it.is_contender() && it.class() != crate::content::Class::Missile
        };
        if self.earlier.thing(thing).is_some_and(can_be_kept)
            && self.erased.thing(thing).is_none_or(can_be_kept)
        {
            self.kept.insert(thing);
        }
    }

    /// Has a square's terrain stay as it is now, unless that would wall someone in.
    pub fn keep_terrain(&mut self, at: Point) {
        if [self.earlier, self.erased].iter().all(|it| it.size().contains(at)) {
            self.kept_terrain.insert(at);
        }
    }

    /// The things that are kept so far, and what they hold that existed then too.
    pub fn kept(&self) -> Vec<ThingId> {
        let things = self.kept.iter().filter_map(|id| self.erased.thing(*id));
        let all = things.flat_map(|it| [it].into_iter().chain(it.pack())).map(|it| it.id());
        all.filter(|id| self.earlier.thing(*id).is_some()).collect()
    }
}
