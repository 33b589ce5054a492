//! Reading one thing.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{Actor, Dose, Record, Spot, World};
use crate::content::{Class, Condition, Look, OptionalTag, Part, Prototype, Sheet, Tagged, stat};
use crate::data::{Lookup, Memory, Name};
use crate::geometry::Point;
use crate::id::{HeroId, Slot, ThingId};

/// Where a thing is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A creature, on a square of its own.
    Standing(Point),
    /// Anything else, on a square.
    Lying(Point),
    /// In a creature's pack, a container or a missile.
    Carried(ThingId),
    /// Worn or wielded by a creature.
    Worn(ThingId),
    /// Out of play, and last on this square: a fallen or absent contender. What dies or is destroyed
    /// is also away while subsystems react to that, and then it is gone.
    Away(Point),
}

/// A creature, item, missile, trap or piece of scenery in a [`World`].
#[derive(Clone, Copy)]
pub struct Thing<'a> {
    pub(crate) world: &'a World,
    pub(crate) id: ThingId,
    pub(crate) record: &'a Record,
}

impl<'a> Thing<'a> {
    /// Its identity.
    #[inline]
    pub fn id(&self) -> ThingId {
        self.id
    }

    /// What it was made from.
    #[inline]
    pub fn prototype(&self) -> &'a Prototype {
        self.world.content.kind(self.record.kind)
    }

    /// Its prototype's key.
    pub fn kind(&self) -> &'a str {
        self.prototype().kind()
    }

    /// What sort of thing it is.
    pub fn class(&self) -> Class {
        self.prototype().class()
    }

    /// Its true name, glyph and colours.
    pub fn look(&self) -> &'a Look {
        self.shared_look()
    }

    /// Its stats and tags, with its gear and conditions counted.
    pub fn sheet(&self) -> &'a Sheet {
        &self.record.sheet
    }

    /// A stat, or 0 if it has none of that name.
    #[inline]
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn stat(&self, name: &str) -> i32 {
        self.record.sheet.stat(name)
    }

    /// Whether it has a tag.
    #[inline]
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn has(&self, tag: &str) -> bool {
        self.record.sheet.has(tag)
    }

    /// A game's own key on its prototype.
    pub fn part<T: Part>(&self) -> Option<&'a T> {
        self.prototype().part()
    }

    /// What a behaviour keeps on it.
    pub fn memory<T: Memory>(&self) -> Option<&'a T> {
        self.record.memory.memory()
    }

    /// Every memory on it by name, as it would be saved.
    pub fn memories(&self) -> BTreeMap<Name, serde_json::Value> {
        self.record.memory.json()
    }

    /// Its health; 0 if it has fallen or is no creature.
    pub fn health(&self) -> i32 {
        self.record.own.health
    }

    /// The most health it can have.
    pub fn max_health(&self) -> i32 {
        self.stat(stat::HEALTH)
    }

    /// The side it is on.
    #[inline]
    pub fn side(&self) -> Option<&'a str> {
        self.record.own.side.as_deref().or(self.prototype().keys.side.as_deref().map(Name::as_str))
    }

    /// Whether the two are on opposing sides.
    pub fn is_foe_of(&self, other: Thing<'_>) -> bool {
        let sides = self.side_number().zip(other.side_number());
        sides.is_some_and(|(one, other)| self.world.content.oppose(one, other))
    }

    /// The place of its side among the content's.
    #[inline]
    pub(crate) fn side_number(&self) -> Option<usize> {
        let own = self.record.own.side.as_ref();
        own.map_or(self.prototype().side_number, |side| self.world.content.sides.place_of(side))
    }

    /// The same for its strategy.
    #[inline]
    pub(crate) fn strategy_number(&self) -> Option<usize> {
        let own = self.record.own.strategy.as_ref();
        own.map_or(self.prototype().strategy_number, |it| self.world.content.strategy_number(it))
    }

    /// The strategy that it follows.
    pub fn strategy(&self) -> Option<&'a str> {
        let usual = self.prototype().keys.strategy.as_deref();
        self.record.own.strategy.as_ref().or(usual).map(Name::as_str)
    }

    /// Its conditions, oldest first.
    pub fn doses(&self) -> &'a [Dose] {
        &self.record.own.doses
    }

    /// The kind of each of its conditions, oldest first.
    pub fn conditions(&self) -> impl Iterator<Item = &'a Condition> + use<'a> {
        let content = self.world.content();
        self.doses().iter().filter_map(|dose| content.condition(dose.condition()))
    }

    /// Whether it has a condition.
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn is(&self, condition: &str) -> bool {
        Lookup::Condition.note(condition);
        self.doses().iter().any(|dose| dose.condition() == condition)
    }

    /// Where it is.
    pub fn place(&self) -> Place {
        match self.record.own.spot {
            Spot::Standing(_) => Place::Standing(self.position()),
            Spot::Lying(at) => Place::Lying(at),
            Spot::Carried(holder) => Place::Carried(holder),
            Spot::Worn(wearer) => Place::Worn(wearer),
            Spot::Away(at) => Place::Away(at),
        }
    }

    /// Its square, or its holder's, or its last.
    #[inline]
    pub fn position(&self) -> Point {
        match self.record.own.spot {
            Spot::Standing(z) => {
                let cell = self.world.layer(z).and_then(|it| it.actors.cell_of(self.id));
                cell.map(|it| it.on(z)).unwrap_or_default()
            }
            Spot::Lying(at) | Spot::Away(at) => at,
            Spot::Carried(_) | Spot::Worn(_) => self.holders_position(),
        }
    }

    /// Apart from `position`, which could not be inlined if it called itself.
    #[inline(never)]
    fn holders_position(&self) -> Point {
        self.holder().map(|holder| holder.position()).unwrap_or_default()
    }

    /// Whether it is a living creature in play.
    #[inline]
    pub fn is_standing(&self) -> bool {
        matches!(self.record.own.spot, Spot::Standing(_))
    }

    /// Whether it is being worn or wielded.
    pub fn is_worn(&self) -> bool {
        matches!(self.record.own.spot, Spot::Worn(_))
    }

    /// Whether it would choose to be on a square's terrain.
    pub fn can_stand_on(&self, at: Point) -> bool {
        self.world.terrain(at).footing().suits(self.record.body)
    }

    /// What holds it directly.
    pub fn holder(&self) -> Option<Self> {
        self.world.thing(self.record.own.spot.holder()?)
    }

    /// The outermost of its holders: for a potion in a bag in a pack, the creature.
    pub fn bearer(&self) -> Option<Self> {
        self.holders().last()
    }

    /// What it holds directly, worn or not, in the order it got them.
    pub fn contents(&self) -> impl Iterator<Item = Self> + use<'a> {
        let world = self.world;
        self.record.own.contents.iter().filter_map(|id| world.thing(*id))
    }

    /// What it wears or wields.
    pub fn gear(&self) -> impl Iterator<Item = Self> + use<'a> {
        let (world, gear) =
            (self.world, self.record.gear.as_deref().map_or(&[][..], Vec::as_slice));
        gear.iter().filter_map(|id| world.thing(*id))
    }

    /// Whether its record lists what it wears as that is now.
    pub(super) fn lists_its_gear(&self) -> bool {
        let listed = self.record.gear.iter().flat_map(|gear| gear.iter().copied());
        listed.eq(self.contents().filter(Self::is_worn).map(|it| it.id))
    }

    /// Everything it holds, each container followed by its contents. A
    /// [`Slot`](crate::Slot) is a place in this list.
    pub fn pack(&self) -> Vec<Self> {
        let mut pack = Vec::with_capacity(self.record.own.contents.len());
        for item in self.contents() {
            pack.push(item);
            if !item.record.own.contents.is_empty() {
                pack.append(&mut item.pack());
            }
        }
        pack
    }

    /// Whether anything in its [pack](Thing::pack) has a tag.
    pub fn holds(&self, tag: &str) -> bool {
        self.contents().any(|it| it.has(tag) || it.holds(tag))
    }

    /// The item in a slot of its pack.
    pub fn item(&self, slot: Slot) -> Option<Self> {
        self.pack().get(slot.index()).copied()
    }

    /// The seat it belongs to, if it is a hero.
    #[inline]
    pub fn hero(&self) -> Option<HeroId> {
        self.contender()?.hero
    }

    /// Whether it keeps a map of its own, and falls instead of dying for good.
    pub fn is_contender(&self) -> bool {
        self.contender().is_some()
    }

    /// Whether it is a hero whose last turn was passed, and so cannot be harmed.
    pub fn is_passing(&self) -> bool {
        self.contender().is_some_and(|it| it.passing)
    }

    pub(crate) fn holders(&self) -> impl Iterator<Item = Self> + use<'a> {
        std::iter::successors(self.holder(), Self::holder)
    }

    #[inline]
    pub(crate) fn actor(&self) -> Option<Actor> {
        let Spot::Standing(z) = self.record.own.spot else { return None };
        self.world.layer(z)?.actors.get(self.id)
    }

    pub(crate) fn shared_look(&self) -> &'a Arc<Look> {
        self.record.own.look.as_ref().unwrap_or(&self.prototype().look)
    }

    /// The sheet as it would be with only some of its conditions.
    pub(crate) fn sheet_counting(&self, counts: impl Fn(&Condition) -> bool) -> Arc<Sheet> {
        let prototype = self.prototype();
        let creature = prototype.class() == Class::Creature;
        let mut additions = (self.record.own.changes.as_deref().into_iter())
            .chain(self.gear().map(|item| item.prototype().grants()))
            .chain(self.conditions().filter(|it| counts(it)).map(Condition::grants))
            .peekable();
        if additions.peek().is_none() {
            return prototype.sheet.clone();
        }
        let mut sheet = prototype.base.clone();
        additions.for_each(|addition| sheet.add(addition));
        Arc::new(if creature { sheet.limited(&self.world.content.stats) } else { sheet })
    }
}

impl Tagged for Thing<'_> {
    #[inline]
    fn has_tag(&self, tag: &OptionalTag) -> bool {
        self.sheet().has_tag(tag)
    }
}

/// Two things are equal if all that is kept of them is, so a thing can be compared across moments.
impl PartialEq for Thing<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.record == other.record && self.place() == other.place()
    }
}

impl Eq for Thing<'_> {}

impl fmt::Debug for Thing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} {} {:?}", self.look().name(), self.id, self.place())?;
        if self.class() == Class::Creature {
            write!(f, " {}/{}", self.health(), self.max_health())?;
        }
        self.doses().iter().try_for_each(|dose| write!(f, " {:?}", dose.condition()))
    }
}
