//! `[game]`: how a game is offered and shown, for one that has no code to say so.

use serde::Deserialize;

use super::look::Colour;
use super::names::{StatName, TagName};
use crate::data::{Name, NameMap};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Showing {
    pub name: Option<String>,
    pub about: String,
    pub logo: String,
    pub motto: String,
    pub goal: Option<String>,
    /// Pages, by title.
    pub help: NameMap<Name, String>,
    /// Those shown for every creature; all that are not 0 unless set.
    pub stats: Option<Vec<StatName>>,
    /// Those shown for the hero alone.
    pub hero_stats: Vec<StatName>,
    pub gauges: Vec<Gauge>,
    pub score: Option<StatName>,
    /// By verb.
    pub key: NameMap<Name, Key>,
    /// What takes time back.
    pub recall: Option<String>,
    pub safe: Option<TagName>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Gauge {
    pub stat: StatName,
    /// The stat that says how much fills it, if that is not the `most` of its own.
    pub of: Option<StatName>,
    pub colour: Option<Colour>,
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Key {
    pub keys: String,
    pub word: Option<String>,
    #[serde(default)]
    pub repeats: bool,
}
