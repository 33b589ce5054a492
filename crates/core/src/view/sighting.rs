//! A thing as someone knows it.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::content::{Class, Condition, Look, OptionalTag, Prototype, Sheet, Tagged, stat};
use crate::data::{Bag, Fact, Lookup, Name, is_default};
use crate::geometry::Point;
use crate::id::HeroId;
use crate::id::Slot;
use crate::world::Thing;

/// A thing in sight or in the pack, as its observer knows it.
///
/// Subsystems change it in [`Subsystem::disguise`](crate::Subsystem::disguise), before anyone else
/// has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sighting {
    pub(crate) kind: Name,
    pub(crate) class: Class,
    pub(crate) look: Arc<Look>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) at: Point,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) sheet: Arc<Sheet>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) health: i32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) stance: Stance,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) hero: Option<HeroId>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) conditions: Vec<Status>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) gear: Vec<Sighting>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) slot: Option<Name>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) worn: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) inside: Option<Slot>,
    #[serde(default, skip_serializing_if = "Bag::is_empty")]
    pub(crate) facts: Bag,
}

/// How a creature stands toward its observer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stance {
    #[default]
    Neutral,
    Friend,
    Foe,
}

impl Stance {
    pub fn between(observer: Thing<'_>, other: Thing<'_>) -> Self {
        match (observer.side_number(), other.side_number()) {
            _ if observer.id() == other.id() => Self::Friend,
            (Some(own), Some(theirs)) if observer.world.content().oppose(own, theirs) => Self::Foe,
            (Some(own), Some(theirs)) if own == theirs => Self::Friend,
            _ if observer.hero().is_some() && other.hero().is_some() => Self::Friend,
            _ => Self::Neutral,
        }
    }
}

/// A condition that a creature is known to have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Status {
    /// Its key in the content and the [`Catalogue`](crate::Catalogue).
    pub kind: Name,
    /// The turns it has left, unless it is permanent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub turns: Option<u32>,
}

impl Sighting {
    /// The prototype that it appears to be.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// What sort of thing it is.
    pub fn class(&self) -> Class {
        self.class
    }

    /// Its name, glyph and colours.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// Its square. For gear and for things in the pack it means nothing.
    pub fn position(&self) -> Point {
        self.at
    }

    /// Its known stats and tags.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// A known stat, or 0.
    #[inline]
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn stat(&self, name: &str) -> i32 {
        self.sheet.stat(name)
    }

    /// Whether it is known to have a tag.
    #[inline]
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn has(&self, tag: &str) -> bool {
        self.sheet.has(tag)
    }

    /// Its health; 0 if it has fallen or is no creature.
    pub fn health(&self) -> i32 {
        self.health
    }

    /// The most health it can have.
    pub fn max_health(&self) -> i32 {
        self.stat(stat::HEALTH)
    }

    /// Whether its side opposes the observer's, so that walking into it attacks it.
    pub fn is_foe(&self) -> bool {
        self.stance == Stance::Foe
    }

    /// Whether it is on the observer's side.
    pub fn is_friend(&self) -> bool {
        self.stance == Stance::Friend
    }

    /// The seat it belongs to, if it is a hero.
    pub fn hero(&self) -> Option<HeroId> {
        self.hero
    }

    /// Its known conditions, oldest first.
    pub fn conditions(&self) -> &[Status] {
        &self.conditions
    }

    /// Whether it is known to have a condition.
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn is(&self, condition: &str) -> bool {
        Lookup::Condition.note(condition);
        self.conditions.iter().any(|status| status.kind == condition)
    }

    /// What it wears or wields.
    pub fn gear(&self) -> &[Sighting] {
        &self.gear
    }

    /// Where it can be worn.
    pub fn slot(&self) -> Option<&str> {
        self.slot.as_deref()
    }

    /// Whether it is being worn or wielded.
    pub fn is_worn(&self) -> bool {
        self.worn
    }

    /// The container in the pack that it is in.
    pub fn inside(&self) -> Option<Slot> {
        self.inside
    }

    /// Something that a subsystem says of it.
    pub fn fact<T: Fact>(&self) -> Option<T> {
        self.facts.fact()
    }

    /// Says something of it.
    pub fn add_fact<T: Fact>(&mut self, fact: T) {
        self.facts.state(fact);
    }

    /// Shows it under another name, glyph and colours. Its kind still shows.
    pub fn set_look(&mut self, look: Look) {
        self.look = Arc::new(look);
    }

    /// Shows it as another kind: that kind's key, look, stats, tags and slot.
    pub fn pose_as(&mut self, prototype: &Prototype) {
        self.kind = prototype.key().clone();
        self.look = prototype.look.clone();
        self.sheet = prototype.sheet.clone();
        self.slot = prototype.slot().map(Name::from);
    }

    /// Hides some conditions of the thing that this is a sighting of, and all that they grant.
    pub fn hide_conditions(&mut self, thing: Thing<'_>, hidden: impl Fn(&Condition) -> bool) {
        let content = thing.world.content();
        self.conditions.retain(|it| content.condition(&it.kind).is_some_and(|it| !hidden(it)));
        self.sheet = thing.sheet_counting(|it| self.is(it.kind()));
    }

    /// Whether two items are shown as one with a count. Containers never are.
    #[inline]
    pub fn stacks_with(&self, other: &Self) -> bool {
        (&self.kind, &self.look, self.worn) == (&other.kind, &other.look, other.worn)
            && (&self.sheet, &self.facts) == (&other.sheet, &other.facts)
            && self.stat(stat::CAPACITY) == 0
    }
}

impl Tagged for Sighting {
    #[inline]
    fn has_tag(&self, tag: &OptionalTag) -> bool {
        self.sheet.has_tag(tag)
    }
}

/// Like items in a pack, shown as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stack<'a> {
    /// The slot of the first, which actions name.
    pub slot: Slot,
    /// The first.
    pub item: &'a Sighting,
    /// How many there are.
    pub count: usize,
}

pub(crate) fn stacks(pack: &[Sighting]) -> Vec<Stack<'_>> {
    let mut stacks: Vec<Stack<'_>> = Vec::new();
    for (index, item) in pack.iter().enumerate() {
        let like = |it: &&mut Stack<'_>| it.item.inside == item.inside && it.item.stacks_with(item);
        match stacks.iter_mut().find(like) {
            Some(stack) => stack.count += 1,
            None => stacks.push(Stack { slot: Slot::new(index), item, count: 1 }),
        }
    }
    stacks
}
