//! Names, and typed values whose types only a game knows.

mod canonical;
mod erased;
pub(crate) mod lookups;
mod name;
mod name_hash;
mod name_map;
mod name_set;
pub(crate) mod patch;
pub(crate) mod scan;

use std::fmt::Debug;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use canonical::Canonical;
pub(crate) use erased::{Bag, Erased, to_json};
pub(crate) use lookups::Lookup;
pub use name::{Name, harmless, suggestion};
pub(crate) use name_hash::NameHash;
pub use name_map::NameMap;
pub(crate) use name_set::NameSet;

pub(crate) type Json = serde_json::Value;

/// What a behaviour remembers: on a thing, on the world, or in the ledger.
///
/// A memory is saved, compared and rewound with whatever it is on. Register its type with
/// [`Registry::memory`](crate::Registry::memory) so that saves can be loaded. It must be expressible
/// as JSON, so the keys of its maps are numbers, strings or points. Give a field that is added later
/// `#[serde(default, skip_serializing_if = ..)]`, and old fingerprints still hold.
pub trait Memory:
    Serialize + DeserializeOwned + Clone + Eq + Debug + Send + Sync + 'static
{
    /// The name it is saved under.
    const NAME: &'static str;
}

/// Something a game adds to a [`View`](crate::View) or a [`Sighting`](crate::Sighting) for
/// frontends and bots to read. It goes to players as it is, so it holds no secret and no world id.
pub trait Fact: Serialize + DeserializeOwned + Clone + Eq + Debug + Send + Sync + 'static {
    /// The name it is sent under.
    const NAME: &'static str;
}

/// For `skip_serializing_if`: stored forms leave defaults out, so that a new field changes no old
/// fingerprint.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
