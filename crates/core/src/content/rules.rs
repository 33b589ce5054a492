//! The engine's settings: `[rules]`, `[recall]`, `[world]`, and the small sections beside them.

use std::collections::{BTreeMap, BTreeSet};
use std::num::NonZeroU8;

use serde::Deserialize;

use super::names::{EndingName, KindName, KitName, SideName, TagName, TerrainName};
use crate::data::{Name, NameSet};
use crate::geometry::Size;
use crate::path::Corners;

#[derive(Debug, Deserialize)]
#[serde(default)]
pub(crate) struct Rules {
    /// The prototype of heroes; `hero` unless set.
    pub hero: Option<KindName>,
    pub most_heroes: u8,
    /// For a hero who chooses none.
    pub kit: Option<KitName>,
    /// The ending when no hero stands; `died` unless set.
    pub fallen: Option<EndingName>,
    /// How deep things go in things: 2 allows potions in a bag in a pack.
    pub nesting: u8,
    /// For each layer fallen.
    pub fall_damage: [u16; 2],
    /// Creatures this close to a contender act at their full pace.
    pub near: u16,
    /// The same, for creatures one layer up or down.
    pub near_across: u16,
    /// The others on a contender's layer act once in this many turns.
    pub doze: NonZeroU8,
    /// Layers that doze, instead of sleeping, with no contender on them.
    pub restless: BTreeSet<i32>,
    /// Without it, no creature counts as idle.
    pub idle: Option<Idle>,
    /// With it, contenders who are not heroes add to their maps only once in this many turns, on
    /// changing layer, and when they take a view.
    pub survey_every: Option<NonZeroU8>,
    pub diagonals: Corners,
    /// Changes to the rules that old logs were not played under.
    pub switches: BTreeSet<Name>,
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            hero: None,
            most_heroes: 4,
            kit: None,
            fallen: None,
            nesting: 2,
            fall_damage: [1, 6],
            near: 16,
            near_across: 10,
            doze: NonZeroU8::MIN.saturating_add(9),
            restless: BTreeSet::new(),
            idle: None,
            survey_every: None,
            diagonals: Corners::Respect,
            switches: BTreeSet::new(),
        }
    }
}

/// `[rules.idle]`: how near a contender a creature with nothing to do has to be, to act at its pace.
#[derive(Debug, Deserialize)]
pub(crate) struct Idle {
    /// Or anywhere in the hero's sight.
    pub near_hero: u16,
    pub near_rival: u16,
    /// The most of a layer's other creatures that act in a turn.
    pub dozers: NonZeroU8,
}

impl Rules {
    pub const MOST_NESTING: u8 = 8;

    pub fn hero(&self) -> &str {
        self.hero.as_ref().map_or("hero", |kind| kind)
    }

    pub fn fallen(&self) -> &str {
        self.fallen.as_ref().map_or("died", |ending| ending)
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Recall {
    /// How much history is kept. With 0 there is no recall.
    pub turns: u16,
    /// Whether all of it is kept instead.
    pub unlimited: bool,
    /// The tag of the item that a recall uses up. Without one, recall is free.
    pub cost: Option<TagName>,
}

impl Recall {
    pub const MOST_TURNS: u16 = 1000;

    /// How many turns of history are kept.
    pub fn kept(&self) -> u64 {
        if self.unlimited { u64::MAX } else { self.turns.into() }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Blank {
    pub size: Option<Size>,
    /// The first terrain in order of name unless set.
    pub fill: Option<TerrainName>,
    pub parameters: BTreeMap<Name, i32>,
    /// Whether a level is added whenever a hero reaches the lowest.
    pub endless: bool,
    /// What stairs up become once the level above has gone.
    pub sealed: Option<TerrainName>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Side {
    pub foes: NameSet<SideName>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Kit {
    pub description: String,
    pub carries: Vec<KindName>,
    pub wears: Vec<KindName>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct EndingKeys {
    pub description: String,
    pub victory: bool,
}
