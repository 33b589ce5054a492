//! What every player may foresee of the content: what hurts, what hinders, and what things are for.
//!
//! Hints are gathered from `[hints]` and from the behaviours when content is bound, so an old log
//! gets those of today's code. They travel with a view, and never bear on a secret.

use std::collections::BTreeMap;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::names::TagName;
use super::sheet::Sheet;
use crate::data::{Name, NameMap, is_default};

/// Something that may come of an [`Effect`](crate::Effect), to whoever it falls on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "is", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Consequence {
    /// They lose health.
    Harm {
        /// The most that they lose.
        most: u32,
        /// The share of their full health that they lose besides.
        #[serde(default, skip_serializing_if = "is_default")]
        percent: u8,
        /// The [`Cause::how`](crate::Cause::how), which they may resist.
        how: Name,
    },
    /// They regain health.
    Heal,
    /// They get a condition.
    Afflict {
        /// Its key.
        condition: Name,
    },
    /// They are rid of conditions.
    Cure {
        /// The keys.
        conditions: Vec<Name>,
    },
    /// They are moved against their will.
    Push,
    /// They pick up the item that it comes from.
    PickUp,
    /// Whoever is responsible is carried along the line to the square.
    Dash,
    /// A missile flies to the square, unless something stops it first.
    Shot {
        /// How far it can fly.
        range: u32,
        /// Whether it makes a blow.
        strikes: bool,
        /// What comes of its landing.
        then: Vec<Self>,
    },
    /// More falls on the creatures around the square.
    Burst {
        /// How many squares it reaches.
        radius: u32,
        /// Whether it spares whoever is responsible.
        spares_user: bool,
        /// Whether it spares their friends.
        spares_friends: bool,
        /// What falls on each.
        then: Vec<Self>,
    },
    /// More falls on them, unless they fly.
    Grounded {
        /// What falls on them.
        then: Vec<Self>,
    },
    /// The ground and the air around the square meet an element, such as fire.
    Expose {
        /// What [`GroundHints::reactions`] calls it.
        element: Name,
        /// How many squares it reaches.
        radius: u32,
    },
    /// A gas is let out on the square.
    Release {
        /// Its key.
        gas: Name,
        /// How many squares it soon reaches in the open.
        radius: u32,
    },
    /// Something that is not declared. On terrain or a trap, it is taken to be harmful.
    #[serde(other)]
    Unknown,
}

impl Consequence {
    /// The loss of at most this much health.
    pub fn harm(most: i32, how: &str) -> Self {
        Self::Harm { most: most.max(0).unsigned_abs(), percent: 0, how: how.into() }
    }
}

/// What [`assist`](crate::assist) knows of a game. Subsystems and verbs add to it in their `hint`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Hints {
    /// What tags mean.
    pub tags: TagHints,
    /// What each verb does, unless [`KindHints::uses`] says otherwise for its item.
    pub verbs: NameMap<Name, Usage>,
    /// For each verb, what lists call the names that it takes. See [`View::label`](crate::View::label).
    #[serde(skip_serializing_if = "NameMap::is_empty")]
    pub labels: NameMap<Name, NameMap<Name, String>>,
    /// When health comes back.
    pub mending: Mending,
    /// Whether a subsystem pays for rewinds.
    #[serde(skip_serializing_if = "is_default")]
    pub rewinds: bool,
    pub(crate) kinds: BTreeMap<Name, KindHints>,
    pub(crate) conditions: BTreeMap<Name, ConditionHints>,
    /// What each terrain does underfoot.
    pub(crate) terrain: NameMap<Name, Vec<Consequence>>,
    #[serde(skip_serializing_if = "NameMap::is_empty")]
    pub(crate) ground: NameMap<Name, GroundHints>,
    /// How many items each slot takes.
    pub(crate) slots: NameMap<Name, u8>,
    /// Whether a plain [`Navigator`](crate::Navigator) minds harmful ground.
    pub(crate) wary_routes: bool,
}

impl Hints {
    /// The hints on a prototype, to add to.
    pub fn kind(&mut self, kind: &str) -> &mut KindHints {
        self.kinds.entry(kind.into()).or_default()
    }

    /// The hints on a terrain or a gas, to add to.
    pub fn ground(&mut self, kind: &str) -> &mut GroundHints {
        self.ground.get_or_default(kind.into())
    }

    /// The hints on a condition, to add to.
    pub fn condition(&mut self, kind: &str) -> &mut ConditionHints {
        self.conditions.entry(kind.into()).or_default()
    }
}

/// Which foes may be in sight while health comes back.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Mending {
    /// None.
    Unwatched,
    /// Those that are [`Peaceable`](crate::assist::Peaceable).
    AmongPeaceable,
    /// Any, for all that is declared.
    #[default]
    #[serde(other)]
    Always,
}

/// `[hints]`: what a game's tags mean to a player.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct TagHints {
    /// Things and creatures that are worth stopping for.
    pub notable: Vec<TagName>,
    /// Items that exploring leaves.
    pub unwanted: Vec<TagName>,
    /// The verb that exploring does, standing on scenery with each tag.
    pub visit: NameMap<TagName, Name>,
    /// The most health that terrain, a trap, scenery or a condition with each tag takes at a time,
    /// in place of what its effects declare. 0 says that it is harmless.
    pub harm: NameMap<TagName, u32>,
    /// Terrain on which no one fights, and which foes do not enter.
    pub safe: Vec<TagName>,
    /// Scenery that foes cannot pass.
    pub barrier: Vec<TagName>,
    /// Foes that start no fight.
    pub peaceable: Vec<TagName>,
    /// Creatures that cannot act.
    pub helpless: Vec<TagName>,
    /// Creatures that cannot walk.
    pub rooted: Vec<TagName>,
    /// Creatures whose steps and blows may go another way.
    pub erratic: Vec<TagName>,
    /// A creature with one stays as it is through a recall.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub timeless: Vec<TagName>,
}

/// The hints on a prototype.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct KindHints {
    /// What it does from time to time to whoever is on its square.
    #[serde(skip_serializing_if = "is_default")]
    pub beat: Option<Beat>,
    /// What picking it up does, in place of putting it in the pack.
    #[serde(skip_serializing_if = "is_default")]
    pub on_take: Vec<Consequence>,
    /// What each verb does with it.
    #[serde(skip_serializing_if = "is_default")]
    pub uses: NameMap<Name, Usage>,
    /// Its rank among the gear for its slot; the sum of the stats that it grants unless set.
    #[serde(skip_serializing_if = "is_default")]
    pub rank: i32,
    /// From how many squares it can attack, if that is more than one.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: u32,
    /// The sorts of harm that do not touch it, or its wearer.
    #[serde(skip_serializing_if = "is_default")]
    pub resists: Vec<Name>,
    /// Whether working it may open a way.
    #[serde(skip_serializing_if = "is_default")]
    pub opens_ways: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) on_enter: Vec<Consequence>,
    /// Whether it flies, or makes its wearer fly.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) flies: bool,
}

/// How a terrain or a gas changes.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct GroundHints {
    /// For each element that does something to it, a few words on what: "burns fast".
    #[serde(skip_serializing_if = "is_default")]
    pub reactions: NameMap<Name, Name>,
    /// Those of them that make it hurt.
    #[serde(skip_serializing_if = "is_default")]
    pub catches: Vec<Name>,
    /// The element that it gives to the four squares at its sides.
    #[serde(skip_serializing_if = "is_default")]
    pub spreads: Option<Name>,
    /// The terrain that it comes to in time. Out of sight, routes take it to have done so.
    #[serde(skip_serializing_if = "is_default")]
    pub settles: Option<Name>,
}

/// The hints on a condition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct ConditionHints {
    /// From how many squares it lets its bearer attack.
    #[serde(skip_serializing_if = "is_default")]
    pub reach: u32,
    /// The sorts of harm that do not touch its bearer.
    #[serde(skip_serializing_if = "is_default")]
    pub resists: Vec<Name>,
    pub(crate) name: Name,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) grants: Sheet,
    /// Turns between pulses; one unless set.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) every: Option<NonZeroU32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) pulse: Vec<Consequence>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) on_end: Vec<Consequence>,
}

/// Something that happens as each turn begins whose number leaves `offset` when divided by `every`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beat {
    /// The turns from one to the next.
    pub every: NonZeroU32,
    /// The first turn at which it happens.
    pub offset: u32,
    /// What comes of it.
    pub then: Vec<Consequence>,
}

/// What a command does.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Usage {
    /// How far it can be aimed; 0 if it is not aimed.
    #[serde(skip_serializing_if = "is_default")]
    pub range: u32,
    /// Whether it costs so little that it is an everyday attack.
    #[serde(skip_serializing_if = "is_default")]
    pub cheap: bool,
    /// What comes of it, on the square that it is aimed at or else to its user.
    pub then: Vec<Consequence>,
}

impl Usage {
    /// One that is not cheap.
    pub fn new(range: u32, then: Vec<Consequence>) -> Self {
        Self { range, cheap: false, then }
    }

    /// Says whether it is [cheap](Usage::cheap).
    #[must_use]
    pub fn cheap(self, cheap: bool) -> Self {
        Self { cheap, ..self }
    }
}
