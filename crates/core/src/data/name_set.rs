//! A small set of names, such as a thing's tags.

use std::borrow::Borrow;
use std::fmt::{self, Debug};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{NameHash, NameMap};

/// A [`NameMap`] with no values.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct NameSet<K> {
    names: NameMap<K, ()>,
    /// The [bit](NameHash::bit) of every name. Most questions are answered no, and this is enough to say so.
    bits: u64,
}

impl<K: Borrow<str>> NameSet<K> {
    #[inline]
    pub fn contains(&self, name: &str) -> bool {
        let hash = NameHash::of(name);
        self.may_have(hash.bit()) && self.contains_hashed(name, hash)
    }

    /// Whether it could have a name with this [bit](NameHash::bit).
    #[inline]
    pub fn may_have(&self, bit: u64) -> bool {
        self.bits & bit != 0
    }

    pub fn insert(&mut self, name: K) {
        self.extend([name].into_iter());
    }

    /// Adds distinct names.
    pub fn extend(&mut self, names: impl Iterator<Item = K>) {
        self.names.merge(names.map(|name| (name, ())), |(), ()| ());
        *self = Self::of(std::mem::take(&mut self.names));
    }

    pub fn remove(&mut self, name: &str) {
        self.names.remove(name);
        *self = Self::of(std::mem::take(&mut self.names));
    }

    /// Kept out of line, so that `contains` is small enough to be inlined everywhere.
    #[inline(never)]
    pub fn contains_hashed(&self, name: &str, hash: NameHash) -> bool {
        self.names.get_hashed(name, hash).is_some()
    }
}

impl<K> NameSet<K> {
    fn of(names: NameMap<K, ()>) -> Self {
        Self { bits: names.hashes().fold(0, |bits, hash| bits | hash.bit()), names }
    }

    pub fn iter(&self) -> impl Iterator<Item = &K> {
        self.names.keys()
    }
}

impl<K> Default for NameSet<K> {
    fn default() -> Self {
        Self::of(NameMap::default())
    }
}

impl<K: Debug> Debug for NameSet<K> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl<K: Serialize> Serialize for NameSet<K> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(self.iter())
    }
}

impl<'de, K: Borrow<str> + Deserialize<'de>> Deserialize<'de> for NameSet<K> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let names = Vec::<K>::deserialize(input)?.into_iter();
        Ok(Self::of(names.map(|name| (name, ())).collect()))
    }
}
