//! `[condition.NAME]`: something that stays on a creature, for a while or for good.

use std::num::NonZeroU16;
use std::sync::Arc;

use serde::Deserialize;

use super::look::Look;
use super::names::{Effects, TagName};
use super::part::{Part, Parts};
use super::sheet::Sheet;
use crate::data::{Lookup, Name, NameSet};

/// A kind of condition: haste, poison, or an inborn trait.
#[derive(Debug)]
pub struct Condition {
    pub(crate) kind: Name,
    pub(crate) look: Arc<Look>,
    pub(crate) keys: ConditionKeys,
    pub(super) parts: Parts,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct ConditionKeys {
    pub description: String,
    pub tags: NameSet<TagName>,
    pub grants: Sheet,
    pub stacking: Stacking,
    /// Turns between pulses; one unless set.
    pub every: Option<NonZeroU16>,
    pub pulse: Effects,
    pub on_end: Effects,
}

/// What a second dose does while the first lasts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Stacking {
    /// The longer of the two durations holds.
    #[default]
    Refresh,
    /// The durations add up.
    Extend,
    /// Each dose counts, and runs out by itself.
    Stack,
}

impl Condition {
    /// Its key in the content.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Its name and colour.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// What help says of it.
    pub fn description(&self) -> &str {
        &self.keys.description
    }

    /// Whether the condition itself has a tag, such as one for ailments.
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn has(&self, tag: &str) -> bool {
        Lookup::Tag.note(tag);
        self.keys.tags.contains(tag)
    }

    /// What it adds to its bearer.
    pub fn grants(&self) -> &Sheet {
        &self.keys.grants
    }

    /// A game's own key.
    pub fn part<T: Part>(&self) -> Option<&T> {
        self.parts.get()
    }
}
