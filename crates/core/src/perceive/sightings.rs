//! Things as an observer knows them, once subsystems have had their say.

use std::cell::OnceCell;
use std::sync::Arc;

use crate::content::{Class, Look};
use crate::data::{Bag, Fact};
use crate::extend::{Senses, Witness};
use crate::geometry::Point;
use crate::id::Slot;
use crate::view::{Facts, Pack, Sighting, Stack, Stance, Status, stacks};
use crate::world::Thing;

/// The truth about a thing, less its gear.
pub(super) fn undisguised(thing: Thing<'_>, at: Point) -> Sighting {
    let prototype = thing.prototype();
    let status =
        |dose: &crate::Dose| Status { kind: dose.condition.clone(), turns: dose.turns_left() };
    Sighting {
        kind: prototype.key().clone(),
        class: prototype.class(),
        look: thing.shared_look().clone(),
        at,
        sheet: thing.record.sheet.clone(),
        health: thing.health(),
        stance: Stance::Neutral,
        hero: (prototype.class() == Class::Creature).then(|| thing.hero()).flatten(),
        conditions: thing.doses().iter().map(status).collect(),
        gear: Vec::new(),
        slot: prototype.keys.slot.as_deref().cloned(),
        worn: thing.is_worn(),
        inside: None,
        facts: Bag::default(),
    }
}

fn square_of(thing: Thing<'_>) -> Point {
    if thing.record.own.spot.holder().is_some() { Point::default() } else { thing.position() }
}

/// Whether a sighting has the facts of subsystems that add nothing else.
#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Full,
    Bare,
}

impl<'a> Witness<'a> {
    /// What this witness knows. Within `disguise`, ask it only about squares and glimpses: whatever
    /// gives a sighting would call `disguise` again.
    pub fn senses(&self) -> Senses<'a> {
        Senses::new(self.ruleset, self.ledger, self.me, None)
    }

    /// A thing as this witness would know it. Do not ask this of the thing being disguised.
    pub fn sighting(&self, thing: Thing<'_>) -> Sighting {
        self.sighting_at(thing, square_of(thing))
    }

    pub(super) fn sighting_at(&self, thing: Thing<'_>, at: Point) -> Sighting {
        self.sighting_in(Detail::Full, thing, at)
    }

    /// The look of its sighting, for which no facts are worked out.
    pub(super) fn look_of(&self, thing: Thing<'_>) -> Arc<Look> {
        self.sighting_in(Detail::Bare, thing, square_of(thing)).look
    }

    fn sighting_in(&self, detail: Detail, thing: Thing<'_>, at: Point) -> Sighting {
        let mut sighting = undisguised(thing, at);
        match sighting.class {
            Class::Creature => {
                sighting.stance = Stance::between(self.me, thing);
                sighting.gear.reserve_exact(thing.record.gear.as_ref().map_or(0, |it| it.len()));
                for item in thing.gear() {
                    sighting.gear.push(self.sighting_in(detail, item, Point::default()));
                }
            }
            // A thrown thing looks like itself.
            Class::Missile => {
                if let Some(cargo) = thing.contents().next() {
                    sighting.look = self.look_of(cargo);
                }
            }
            _ => {}
        }
        for bound in self.ruleset.disguising(sighting.class).filter(|it| it.runs_in(self.world())) {
            if detail == Detail::Full || !bound.interests.only_facts {
                bound.subsystem.disguise(self, thing, &mut sighting);
            }
        }
        sighting
    }

    pub(super) fn facts(&self) -> Bag {
        let mut facts = Facts::default();
        for bound in self.ruleset.0.subsystems.iter().filter(|it| it.runs_in(self.world())) {
            bound.subsystem.inform(self, &mut facts);
        }
        facts.0
    }
}

impl<'a> Senses<'a> {
    /// The creature as it knows itself.
    pub fn me(&self) -> Sighting {
        self.witness.sighting_at(self.witness.me, self.at)
    }

    /// The other creatures that it notices, nearest first.
    pub fn creatures(&self) -> &[Sighting] {
        self.creatures.get_or_init(|| {
            let noticed = self.noticed(|_| true).into_iter();
            noticed.map(|(at, other)| self.witness.sighting_at(other, at)).collect()
        })
    }

    /// The other creature that it notices on a square.
    pub fn creature_at(&self, at: Point) -> Option<Sighting> {
        self.noticed_at(at).map(|other| self.witness.sighting_at(other, at))
    }

    /// Everything else that it notices, in reading order.
    pub fn things(&self) -> &[Sighting] {
        self.things.get_or_init(|| {
            let (world, me) = (self.witness.world(), self.witness.me);
            let reach = i32::from(me.record.body.sight) + 1;
            let layers =
                self.contender.map_or(self.at.z - 1..=self.at.z + 1, |it| it.sight.layers());
            let mut things = Vec::new();
            for (z, layer) in layers.filter_map(|z| Some((z, world.layer(z)?))) {
                for lying in layer.lying_near(self.at.y, reach) {
                    let at = lying.cell.on(z);
                    if at.distance(self.at) <= me.reach()
                        && self.sees(at)
                        && let Some(thing) =
                            world.thing(lying.id).filter(|it| it.shows(self.at, at))
                    {
                        things.push(self.witness.sighting_at(thing, at));
                    }
                }
            }
            things
        })
    }

    /// What it notices lying on one square.
    pub fn things_at(&self, at: Point) -> impl Iterator<Item = Sighting> {
        let lying = self.witness.world().lying_at(at).filter(move |it| self.notices(at, *it));
        lying.map(move |thing| self.witness.sighting_at(thing, at))
    }

    /// Everything it holds, each container followed by its contents.
    pub fn pack(&self) -> &[Sighting] {
        &self.packed().items
    }

    pub(super) fn packed(&self) -> &Arc<Pack> {
        self.pack.get_or_init(|| {
            let pack = self.witness.me.pack();
            let sighting = |item: &Thing<'_>| self.packed_item(*item, pack.iter());
            let (ids, items) =
                (pack.iter().map(Thing::id).collect(), pack.iter().map(sighting).collect());
            Arc::new(Pack { ids, items, ..Pack::default() })
        })
    }

    fn packed_item<'b>(
        &self,
        item: Thing<'_>,
        mut pack: impl Iterator<Item = &'b Thing<'b>>,
    ) -> Sighting {
        let holder = item.record.own.spot.holder().filter(|id| *id != self.witness.me.id());
        let inside = holder.and_then(|id| pack.position(|it| it.id() == id));
        let mut sighting = self.witness.sighting_at(item, Point::default());
        sighting.inside = inside.map(Slot::new);
        sighting
    }

    /// The item in a slot of its pack.
    pub fn item(&self, slot: Slot) -> Option<&Sighting> {
        self.item_and_sighting(slot).map(|(_, sighting)| sighting)
    }

    pub(super) fn item_and_sighting(&self, slot: Slot) -> Option<(Thing<'a>, &Sighting)> {
        if let Some(pack) = self.pack.get() {
            let item = self.witness.world().thing(*pack.ids.get(slot.index())?)?;
            return Some((item, pack.items.get(slot.index())?));
        }
        let unseen =
            || self.witness.me.pack().into_iter().map(|it| (it, OnceCell::new())).collect();
        let items = self.items.get_or_init(unseen);
        let (item, sighting) = items.get(slot.index())?;
        let pack = items.iter().map(|(item, _)| item);
        Some((*item, sighting.get_or_init(|| self.packed_item(*item, pack).into())))
    }

    /// Its pack with like items counted together.
    pub fn stacks(&self) -> Vec<Stack<'_>> {
        self.each_stack().collect()
    }

    pub(super) fn each_stack(&self) -> impl Iterator<Item = Stack<'_>> {
        let Pack { items, stacks: known, .. } = &**self.packed();
        let known =
            known.get_or_init(|| stacks(items).iter().map(|it| (it.slot, it.count)).collect());
        known.iter().map(|&(slot, count)| Stack { slot, item: &items[slot.index()], count })
    }

    /// Something that a subsystem tells it. Every subsystem is asked each time.
    pub fn fact<T: Fact>(&self) -> Option<T> {
        self.witness.facts().fact()
    }
}
