//! Parameters that name a tag or a stat, or are left out. Each is hashed as it is read, so asking
//! about it is quicker than asking by name.

use serde::Deserialize;

use super::names::{StatName, TagName};
use super::sheet::Sheet;
use super::terrain::Terrain;
use crate::data::{NameHash, NameSet};

/// A parameter that names a tag, or is left out. Then nothing has it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Option<TagName>")]
pub struct OptionalTag {
    tag: Option<(TagName, NameHash)>,
    /// Of that hash, or 0.
    bit: u64,
}

impl OptionalTag {
    /// The tag, if one is named.
    #[inline]
    pub fn get(&self) -> Option<&TagName> {
        self.tag.as_ref().map(|(tag, _)| tag)
    }

    /// Whether something has it.
    #[inline]
    pub fn is_on(&self, it: &impl Tagged) -> bool {
        it.has_tag(self)
    }

    #[inline]
    fn is_in(&self, tags: &NameSet<TagName>) -> bool {
        tags.may_have(self.bit)
            && self.tag.as_ref().is_some_and(|(tag, hash)| tags.contains_hashed(tag, *hash))
    }
}

impl From<Option<TagName>> for OptionalTag {
    fn from(tag: Option<TagName>) -> Self {
        let hash = tag.as_ref().map(|tag| NameHash::of(tag));
        Self { tag: tag.zip(hash), bit: hash.map_or(0, NameHash::bit) }
    }
}

/// A parameter that names a stat, or is left out. Then it is 0 for everyone.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(from = "Option<StatName>")]
pub struct OptionalStat(Option<(StatName, NameHash)>);

impl OptionalStat {
    /// The stat, if one is named.
    #[inline]
    pub fn get(&self) -> Option<&StatName> {
        self.0.as_ref().map(|(stat, _)| stat)
    }

    /// Its value on a sheet.
    #[inline]
    pub fn of(&self, sheet: &Sheet) -> i32 {
        let value = self.0.as_ref().and_then(|(stat, hash)| sheet.stats.get_hashed(stat, *hash));
        value.copied().unwrap_or(0)
    }
}

impl From<Option<StatName>> for OptionalStat {
    fn from(stat: Option<StatName>) -> Self {
        let hash = stat.as_ref().map(|stat| NameHash::of(stat));
        Self(stat.zip(hash))
    }
}

/// Anything that has tags.
pub trait Tagged {
    /// Whether it has one.
    fn has_tag(&self, tag: &OptionalTag) -> bool;
}

impl Tagged for Sheet {
    #[inline]
    fn has_tag(&self, tag: &OptionalTag) -> bool {
        tag.is_in(&self.tags)
    }
}

impl Tagged for Terrain {
    #[inline]
    fn has_tag(&self, tag: &OptionalTag) -> bool {
        tag.is_in(&self.keys.tags)
    }
}
