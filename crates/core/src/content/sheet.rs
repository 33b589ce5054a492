//! Stats and tags, and the few of each that the engine itself reads.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::names::{StatName, TagName};
use super::reader::LARGEST_NUMBER;
use crate::data::{Lookup, NameMap, NameSet, is_default};
use crate::sight::MAX_RADIUS;

/// The stats that the engine reads. Every ruleset has them.
pub mod stat {
    /// The most health a creature can have; 10 unless set.
    pub const HEALTH: &str = "health";
    /// How often a creature acts: 100 is once a turn, 200 twice. From 10 to 1,000.
    pub const PACE: &str = "pace";
    /// How far a creature sees; 10 unless set, and 30 at most.
    pub const SIGHT: &str = "sight";
    /// How many stacks a creature or a container can hold; 26 for a creature unless set.
    pub const CAPACITY: &str = "capacity";
    /// If above 0, the thing is only noticed from that many squares away or fewer.
    pub const CAMOUFLAGE: &str = "camouflage";

    pub(crate) const ALL: [&str; 5] = [HEALTH, PACE, SIGHT, CAPACITY, CAMOUFLAGE];
}

/// The tags that the engine reads. Every ruleset has them.
pub mod tag {
    /// Crosses water, hazards and drops, and is not touched by what is underfoot.
    pub const FLIER: &str = "flier";
    /// Enters deep water.
    pub const SWIMMER: &str = "swimmer";
    /// Cannot walk on firm ground.
    pub const AQUATIC: &str = "aquatic";
    /// Opens and closes doors.
    pub const HANDS: &str = "hands";
    /// Is never noticed.
    pub const INVISIBLE: &str = "invisible";
    /// Swaps places with a contender who is not its foe.
    pub const YIELDS: &str = "yields";
    /// Can be picked up with a full pack.
    pub const WEIGHTLESS: &str = "weightless";

    pub(crate) const ALL: [&str; 7] =
        [FLIER, SWIMMER, AQUATIC, HANDS, INVISIBLE, YIELDS, WEIGHTLESS];
}

/// Each with its default, and its widest limits.
pub(super) const BUILT_IN_STATS: [(&str, i32, RangeInclusive<i32>); 5] = [
    (stat::HEALTH, 10, 1..=LARGEST_NUMBER),
    (stat::PACE, 100, 10..=1000),
    (stat::SIGHT, 10, 0..=MAX_RADIUS as i32),
    (stat::CAPACITY, 26, 0..=LARGEST_NUMBER),
    (stat::CAMOUFLAGE, 0, 0..=LARGEST_NUMBER),
];

/// `[stat.NAME]`: a number that creatures have.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Stat {
    pub description: String,
    pub default: Option<i32>,
    pub least: Option<i32>,
    pub most: Option<i32>,
}

impl Stat {
    /// Adds the engine's stats. Content may change their defaults, and narrow their limits.
    pub fn add_built_in(stats: &mut NameMap<StatName, Self>) {
        for (name, default, range) in BUILT_IN_STATS {
            let (least, most) = range.into_inner();
            let stat = stats.get_or_default(name.into());
            stat.default.get_or_insert(default);
            stat.least = Some(stat.least.unwrap_or(least).clamp(least, most));
            stat.most = Some(stat.most.unwrap_or(most).clamp(least, most));
        }
    }

    pub fn limit(&self, value: i32) -> i32 {
        value.min(self.most.unwrap_or(LARGEST_NUMBER)).max(self.least.unwrap_or(-LARGEST_NUMBER))
    }
}

/// Stats and tags: those of a thing, or those that gear or a condition adds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Sheet {
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) stats: NameMap<StatName, i32>,
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) tags: NameSet<TagName>,
}

impl Sheet {
    /// A stat, or 0 if there is none of that name.
    #[inline]
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn stat(&self, name: &str) -> i32 {
        Lookup::Stat.note(name);
        self.stats.get(name).copied().unwrap_or(0)
    }

    /// Whether it has a tag.
    #[inline]
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn has(&self, tag: &str) -> bool {
        Lookup::Tag.note(tag);
        self.tags.contains(tag)
    }

    /// The stats that are not 0, in order of name.
    pub fn stats(&self) -> impl Iterator<Item = (&str, i32)> {
        self.stats.iter().filter(|(_, n)| **n != 0).map(|(name, value)| (name.as_str(), *value))
    }

    /// The tags, in order of name.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        self.tags.iter().map(|tag| tag.as_str())
    }

    pub(crate) fn add(&mut self, other: &Self) {
        let stats = other.stats.iter().map(|(name, amount)| (name.clone(), *amount));
        self.stats.merge(stats, i32::saturating_add);
        self.tags.extend(other.tags.iter().cloned());
    }

    /// Limits come last, so a bonus that was cut short still comes off exactly.
    pub(crate) fn limited(mut self, declared: &NameMap<StatName, Stat>) -> Self {
        for (name, stat) in declared {
            let given = self.stats.get(name).copied().unwrap_or(0);
            if stat.limit(given) != given {
                self.stats.insert(name.clone(), stat.limit(given));
            }
        }
        self.stats.retain(|_, value| *value != 0);
        self
    }
}

/// What the engine asks of a sheet on every move, looked up once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Body {
    pub pace: u16,
    pub sight: u8,
    /// The greatest distance at which it is noticed.
    pub shows_within: Option<u16>,
    pub flies: bool,
    pub swims: bool,
    pub walks: bool,
    pub hands: bool,
}

impl Body {
    pub fn of(sheet: &Sheet) -> Self {
        let camouflage =
            u16::try_from(sheet.stat(stat::CAMOUFLAGE)).ok().filter(|range| *range > 0);
        Self {
            pace: sheet.stat(stat::PACE).clamp(10, 1000) as u16,
            sight: sheet.stat(stat::SIGHT).clamp(0, MAX_RADIUS as i32) as u8,
            shows_within: (!sheet.has(tag::INVISIBLE)).then(|| camouflage.unwrap_or(u16::MAX)),
            flies: sheet.has(tag::FLIER),
            swims: sheet.has(tag::SWIMMER) || sheet.has(tag::AQUATIC),
            walks: !sheet.has(tag::AQUATIC),
            hands: sheet.has(tag::HANDS),
        }
    }
}
