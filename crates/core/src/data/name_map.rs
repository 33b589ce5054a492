//! Small maps and sets of names, for what is looked up on every move: stats, tags and the like.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Debug};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::scan;

/// A map in order of name. A lookup runs along a list of numbers instead of comparing text.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct NameMap<K, V> {
    /// The [`mark`] of each entry's name.
    marks: Vec<u32>,
    entries: Vec<(K, V)>,
}

/// A number that most names do not share. It is worked out at compile time for a literal.
#[inline]
fn mark(name: &str) -> u32 {
    let byte = |place: usize| name.as_bytes().get(place).copied().unwrap_or(0);
    let length = name.len();
    u32::from_le_bytes([length as u8, byte(0), byte(length / 2), byte(length.wrapping_sub(1))])
}

/// `==`, without a call for the short names that most are.
#[inline]
pub(super) fn is_same(one: &str, other: &str) -> bool {
    fn ends<const N: usize>(text: &str) -> (Option<&[u8; N]>, Option<&[u8; N]>) {
        (text.as_bytes().first_chunk(), text.as_bytes().last_chunk())
    }
    one.len() == other.len()
        && match one.len() {
            4..=8 => ends::<4>(one) == ends(other),
            9..=16 => ends::<8>(one) == ends(other),
            _ => one == other,
        }
}

impl<K: Borrow<str>, V> NameMap<K, V> {
    #[inline]
    pub fn get_key_value(&self, name: &str) -> Option<(&K, &V)> {
        let wanted = mark(name);
        let mut entry = &self.entries[scan::first(&self.marks, |it| it == wanted)?];
        if !is_same(entry.0.borrow(), name) {
            entry = &self.entries[self.place(name).ok()?];
        }
        Some((&entry.0, &entry.1))
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&V> {
        self.get_key_value(name).map(|(_, value)| value)
    }

    #[inline]
    pub fn contains_key(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn insert(&mut self, key: K, value: V) {
        match self.place(key.borrow()) {
            Ok(place) => self.entries[place].1 = value,
            Err(place) => {
                self.marks.insert(place, mark(key.borrow()));
                self.entries.insert(place, (key, value));
            }
        }
    }

    pub fn remove(&mut self, name: &str) {
        if let Ok(place) = self.place(name) {
            self.marks.remove(place);
            self.entries.remove(place);
        }
    }

    fn place(&self, name: &str) -> Result<usize, usize> {
        self.entries.binary_search_by(|(key, _)| key.borrow().cmp(name))
    }
}

impl<K, V> NameMap<K, V> {
    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.entries.iter().map(|(key, value)| (key, value))
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.iter().map(|(key, _)| key)
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.iter().map(|(_, value)| value)
    }
}

impl<K, V> Default for NameMap<K, V> {
    fn default() -> Self {
        Self { marks: Vec::new(), entries: Vec::new() }
    }
}

impl<K: Borrow<str>, V> From<BTreeMap<K, V>> for NameMap<K, V> {
    fn from(map: BTreeMap<K, V>) -> Self {
        let marks = map.keys().map(|key| mark(key.borrow())).collect();
        Self { marks, entries: map.into_iter().collect() }
    }
}

impl<K: Debug, V: Debug> Debug for NameMap<K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}

impl<K: Serialize, V: Serialize> Serialize for NameMap<K, V> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.iter())
    }
}

impl<'de, K, V> Deserialize<'de> for NameMap<K, V>
where
    K: Borrow<str> + Ord + Deserialize<'de>,
    V: Deserialize<'de>,
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        BTreeMap::deserialize(input).map(Self::from)
    }
}

/// A [`NameMap`] with no values.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct NameSet<K> {
    names: NameMap<K, ()>,
    /// The [`bit`] of every name. Most questions are answered no, and this is enough to say so.
    bits: u64,
}

#[inline]
fn bit(mark: u32) -> u64 {
    1 << (mark.wrapping_mul(0x9e37_79b9) >> 26)
}

impl<K: Borrow<str>> NameSet<K> {
    #[inline]
    pub fn contains(&self, name: &str) -> bool {
        self.bits & bit(mark(name)) != 0 && self.lists(name)
    }

    pub fn insert(&mut self, name: K) {
        self.bits |= bit(mark(name.borrow()));
        self.names.insert(name, ());
    }

    pub fn remove(&mut self, name: &str) {
        self.names.remove(name);
        *self = Self::of(std::mem::take(&mut self.names));
    }

    /// Kept out of line, so that `contains` is small enough to be inlined everywhere.
    #[inline(never)]
    fn lists(&self, name: &str) -> bool {
        self.names.contains_key(name)
    }
}

impl<K> NameSet<K> {
    fn of(names: NameMap<K, ()>) -> Self {
        Self { bits: names.marks.iter().fold(0, |bits, mark| bits | bit(*mark)), names }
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

impl<'de, K: Borrow<str> + Ord + Deserialize<'de>> Deserialize<'de> for NameSet<K> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let names = BTreeSet::<K>::deserialize(input)?.into_iter();
        Ok(Self::of(names.map(|name| (name, ())).collect::<BTreeMap<_, _>>().into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_share_a_mark_are_told_apart_and_kept_in_order() {
        assert_eq!(mark("sword"), mark("stoad"));
        let mut map = NameMap::default();
        for (name, value) in [("sword", 1), ("", 2), ("stoad", 3), ("sword", 4), ("axe", 5)] {
            map.insert(name, value);
        }
        map.remove("axe");
        assert_eq!(map, BTreeMap::from([("", 2), ("stoad", 3), ("sword", 4)]).into());
        let found = ["sword", "stoad", "shoed", "", "axe"].map(|name| map.get(name).copied());
        assert_eq!(found, [Some(4), Some(3), None, Some(2), None]);
    }
}
