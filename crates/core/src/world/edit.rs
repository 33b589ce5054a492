//! Quiet changes to one thing: they raise no event and no subsystem can stop them.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::{Cell, Dose, Fault, Lying, Record, Spot, TURN, Thing, World};
use crate::content::limits::MOST_DOSES;
use crate::content::{Body, Class, LARGEST_NUMBER, Look, Sheet, Stacking, stat};
use crate::data::{Memory, Name};
use crate::id::ThingId;

/// Changes a thing without an event. Every method keeps the world valid.
#[derive(Debug)]
pub struct ThingMut<'a> {
    world: &'a mut World,
    id: ThingId,
}

impl ThingMut<'_> {
    /// The thing being changed.
    pub fn id(&self) -> ThingId {
        self.id
    }

    /// Keeps a memory on it, in place of any of the same type.
    pub fn remember<T: Memory>(&mut self, memory: T) -> &mut Self {
        if self.world.thing(self.id).and_then(|it| it.memory()) != Some(&memory) {
            self.change(|record| record.memory.remember(memory));
        }
        self
    }

    /// Removes a memory.
    pub fn forget<T: Memory>(&mut self) -> &mut Self {
        if self.world.thing(self.id).is_some_and(|it| it.memory::<T>().is_some()) {
            self.change(|record| record.memory.remove(T::NAME));
        }
        self
    }

    /// Gives it a name, glyph and colours of its own.
    pub fn set_look(&mut self, look: Look) -> &mut Self {
        self.change(|record| record.own.look = Some(Arc::new(look)))
    }

    /// Puts it on a side.
    ///
    /// # Errors
    ///
    /// If the side is unknown.
    pub fn set_side(&mut self, side: &str) -> Result<&mut Self, Fault> {
        if !self.world.content.sides.contains_key(side) {
            return Err(Fault::unknown("side", side));
        }
        let changes = self.world.get(self.id)?.side() != Some(side);
        Ok(if changes { self.change(|record| record.own.side = Some(side.into())) } else { self })
    }

    /// Swaps its strategy.
    ///
    /// # Errors
    ///
    /// If the strategy is unknown.
    pub fn set_strategy(&mut self, strategy: &str) -> Result<&mut Self, Fault> {
        if !self.world.content.strategies.iter().any(|known| known == strategy) {
            return Err(Fault::unknown("strategy", strategy));
        }
        let changes = self.world.get(self.id)?.strategy() != Some(strategy);
        let strategy = Some(strategy.into());
        Ok(if changes { self.change(|record| record.own.strategy = strategy) } else { self })
    }

    /// Changes a stat for good.
    ///
    /// # Errors
    ///
    /// If the stat is unknown.
    pub fn adjust(&mut self, stat: &str, by: i32) -> Result<&mut Self, Fault> {
        if !self.world.content.stats.contains_key(stat) {
            return Err(Fault::unknown("stat", stat));
        }
        Ok(self.change_sheet(|sheet| {
            match sheet.stat(stat).saturating_add(by).clamp(-LARGEST_NUMBER, LARGEST_NUMBER) {
                0 => sheet.stats.remove(stat),
                total => _ = sheet.stats.insert(stat.into(), total),
            }
        }))
    }

    /// Adds a tag, or takes away one that was added this way.
    ///
    /// # Errors
    ///
    /// If the tag is unknown, or is the one that pays for recall.
    pub fn set_tag(&mut self, tag: &str, on: bool) -> Result<&mut Self, Fault> {
        if !self.world.content.tags.contains_key(tag) {
            return Err(Fault::unknown("tag", tag));
        }
        if Some(tag) == self.world.content.recall_cost() {
            return Err(Fault::new("only a prototype can say what pays for a recall"));
        }
        Ok(self.change_sheet(|sheet| {
            if on { sheet.tags.insert(tag.into()) } else { sheet.tags.remove(tag) }
        }))
    }

    /// Sets a living creature's health, to at least 1 and at most its maximum.
    pub fn set_health(&mut self, health: i32) -> &mut Self {
        self.change(|record| {
            if record.own.health > 0 {
                record.own.health = health.min(record.sheet.stat(stat::HEALTH)).max(1);
            }
        })
    }

    /// Gives a creature a condition for some turns, or for good, by the condition's stacking rule.
    ///
    /// # Errors
    ///
    /// If the condition is unknown, or the thing is no creature.
    pub fn add_condition(
        &mut self,
        condition: &str,
        turns: Option<u32>,
    ) -> Result<&mut Self, Fault> {
        self.world.add_dose(self.id, condition, turns, None)?;
        Ok(self)
    }

    /// Turns it into another kind of the same class, keeping its identity, place and memories.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, of another class, pays for recall, or is worn in another slot.
    pub fn transform(&mut self, kind: &str) -> Result<&mut Self, Fault> {
        let content = self.world.content.clone();
        let new = content.prototype(kind).ok_or_else(|| Fault::unknown("kind", kind))?;
        let thing = self.world.get(self.id)?;
        let (old, spot) = (thing.prototype(), thing.record.own.spot);
        let recalls = content.recall_cost().is_some_and(|tag| new.sheet().has(tag));
        if old.class() != new.class() || recalls || (thing.is_worn() && old.slot() != new.slot()) {
            return Err(Fault::new(format!("{} cannot become {kind}", old.kind())));
        }
        let (old, light) = (old.id, self.world.light_of(self.id));
        if let Spot::Lying(at) = spot
            && let Some(layer) = self.world.layer_mut(at.z)
        {
            let lying = Lying { cell: Cell::of(at), id: self.id, kind: old };
            layer.remove_lying(lying);
            layer.add_lying(Lying { kind: new.id, ..lying });
        }
        self.change(|record| record.kind = new.id);
        self.world.refresh(self.id);
        if light != self.world.light_of(self.id) {
            self.world.show_change(self.id, light);
        }
        if let Spot::Worn(wearer) = spot {
            self.world.refresh(wearer);
        }
        Ok(self)
    }

    fn change(&mut self, change: impl FnOnce(&mut Record)) -> &mut Self {
        if let Ok(record) = self.world.record_mut(self.id) {
            change(record);
        }
        self
    }

    fn change_sheet(&mut self, change: impl FnOnce(&mut Sheet)) -> &mut Self {
        self.change(|record| {
            let mut sheet = record.own.changes.take().map(Arc::unwrap_or_clone).unwrap_or_default();
            change(&mut sheet);
            record.own.changes = (sheet != Sheet::default()).then(|| Arc::new(sheet));
        });
        self.world.refresh(self.id);
        self
    }
}

impl World {
    pub(crate) fn edit(&mut self, id: ThingId) -> Result<ThingMut<'_>, Fault> {
        self.get(id)?;
        Ok(ThingMut { world: self, id })
    }

    pub(crate) fn add_dose(
        &mut self,
        id: ThingId,
        condition: &str,
        turns: Option<u32>,
        source: Option<ThingId>,
    ) -> Result<(), Fault> {
        let known = self.content.condition(condition);
        let stacking = known.ok_or_else(|| Fault::unknown("condition", condition))?.keys.stacking;
        if self.get(id)?.class() != Class::Creature {
            return Err(Fault::new(format!("{id} is not a creature, so cannot be {condition}")));
        }
        let left =
            turns.map(|turns| turns.saturating_mul(TURN).try_into().unwrap_or(NonZeroU32::MIN));
        let doses = &mut self.record_mut(id)?.own.doses;
        let room = doses.len() < MOST_DOSES;
        match doses.iter_mut().find(|dose| dose.condition == condition) {
            Some(dose) if stacking != Stacking::Stack => {
                dose.left = dose.left.zip(left).map(|(old, new)| match stacking {
                    Stacking::Extend => old.saturating_add(new.get()),
                    _ => old.max(new),
                });
                dose.source = source.or(dose.source);
            }
            _ if room => {
                doses.push(Dose { condition: Name::from(condition), left, source });
                self.refresh(id);
            }
            _ => {}
        }
        Ok(())
    }

    /// Derives a thing's sheet again, and whatever follows from it.
    pub(crate) fn refresh(&mut self, id: ThingId) {
        let (light, sight) = (self.light_of(id), self.sight_of(id));
        self.derive_sheet(id);
        if let Ok(record) = self.record_mut(id) {
            record.own.health = record.own.health.min(record.sheet.stat(stat::HEALTH)).max(0);
            if let Spot::Lying(at) = record.own.spot {
                self.show_scenery(at);
            }
        }
        if self.sight_of(id) != sight || self.light_of(id) != light {
            self.show_change(id, light);
        }
    }

    /// How far a thing sees, by light and without.
    fn sight_of(&self, id: ThingId) -> Option<(u8, i32)> {
        let thing = self.thing(id)?;
        let light = self.content.light.as_ref();
        Some((thing.record.body.sight, light.map_or(0, |it| it.night_sight.of(thing.sheet()))))
    }

    pub(crate) fn derive_sheet(&mut self, id: ThingId) {
        if let Some(thing) = self.thing(id).filter(|it| !it.lists_its_gear()) {
            let gear: Vec<_> = thing.contents().filter(Thing::is_worn).map(|it| it.id).collect();
            let gear = (!gear.is_empty()).then(|| Arc::new(gear));
            if let Ok(record) = self.record_mut(id) {
                record.gear = gear;
            }
        }
        let Some(thing) = self.thing(id) else { return };
        let sheet = thing.sheet_counting(|_| true);
        if sheet != thing.record.sheet
            && let Ok(record) = self.record_mut(id)
        {
            (record.body, record.sheet) = (Body::of(&sheet), sheet);
        }
    }
}
