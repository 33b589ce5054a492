//! Small maps and sets of names, for what is looked up on every move: stats, tags and the like.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Debug};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A map in order of name, with a hash table over its entries.
#[derive(Clone)]
pub(crate) struct NameMap<K, V> {
    entries: Vec<Entry<K, V>>,
    /// Linear probing, with twice as many homes as entries: an entry's place plus one, or 0.
    slots: Vec<u32>,
}

#[derive(Clone, PartialEq, Eq)]
struct Entry<K, V> {
    hash: NameHash,
    key: K,
    value: V,
}

/// A name's hash, which is worked out at compile time for a literal, and can be kept by whoever
/// asks often. It is never stored, and orders nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NameHash(u32);

impl NameHash {
    #[inline]
    pub fn of(name: &str) -> Self {
        let mix = |hash: u64, word: u64| {
            (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let (bytes, length) = (name.as_bytes(), name.len() as u64);
        let half = |half: &[u8; 4]| u64::from(u32::from_le_bytes(*half));
        let ends = match bytes.first_chunk().zip(bytes.last_chunk()) {
            Some((first, last)) => half(first) << 32 | half(last),
            None => bytes.iter().fold(0, |word, byte| word << 8 | u64::from(*byte)),
        };
        let mut hash = mix(length, ends);
        if length > 8 {
            hash = bytes[4..].as_chunks().0.iter().map(half).fold(hash, mix);
        }
        Self((hash >> 32) as u32)
    }

    /// One of 64 bits.
    #[inline]
    pub fn bit(self) -> u64 {
        1 << (self.0 >> 26)
    }

    #[inline]
    fn home(self, entries: usize) -> usize {
        ((u64::from(self.0) * entries as u64) >> 31) as usize
    }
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
    pub fn get(&self, name: &str) -> Option<&V> {
        self.get_hashed(name, NameHash::of(name))
    }

    #[inline]
    pub fn get_hashed(&self, name: &str, hash: NameHash) -> Option<&V> {
        self.place(name, hash).map(|place| &self.entries[place].value)
    }

    #[inline]
    pub fn contains_key(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    pub fn insert(&mut self, key: K, value: V)
    where
        V: Copy,
    {
        self.merge([(key, value)].into_iter(), |_, new| new);
    }

    /// Adds entries with distinct names. `both` makes one value of an old one and a new.
    pub fn merge(&mut self, entries: impl Iterator<Item = (K, V)>, both: fn(V, V) -> V)
    where
        V: Copy,
    {
        let mut new = Vec::new();
        for (key, value) in entries {
            let hash = NameHash::of(key.borrow());
            match self.place(key.borrow(), hash) {
                Some(place) => self.entries[place].value = both(self.entries[place].value, value),
                None => new.push(Entry { hash, key, value }),
            }
        }
        if !new.is_empty() {
            self.entries.reserve_exact(new.len());
            for entry in new {
                let place = self.entries.partition_point(|it| it.key.borrow() < entry.key.borrow());
                self.entries.insert(place, entry);
            }
            self.index();
        }
    }

    /// How many names come before one that it has.
    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.place(name, NameHash::of(name))
    }

    pub fn remove(&mut self, name: &str) {
        self.retain(|key, _| key.borrow() != name);
    }

    #[inline]
    fn place(&self, name: &str, hash: NameHash) -> Option<usize> {
        let slots = self.slots.get(hash.home(self.entries.len())..)?.iter();
        let mut places = slots.map_while(|slot| (*slot as usize).checked_sub(1));
        places.find(|place| {
            let entry = &self.entries[*place];
            entry.hash == hash && is_same(entry.key.borrow(), name)
        })
    }
}

impl<K, V> NameMap<K, V> {
    pub fn retain(&mut self, keep: impl Fn(&K, &V) -> bool) {
        self.entries.retain(|it| keep(&it.key, &it.value));
        self.index();
    }

    fn index(&mut self) {
        let Self { entries, slots } = self;
        slots.clear();
        slots.resize(2 * entries.len(), 0);
        for (number, entry) in (1..).zip(&*entries) {
            match slots[entry.hash.home(entries.len())..].iter_mut().find(|slot| **slot == 0) {
                Some(slot) => *slot = number,
                None => slots.push(number),
            }
        }
    }

    /// The entry at a [place](NameMap::place_of).
    #[inline]
    pub fn nth(&self, place: usize) -> Option<(&K, &V)> {
        self.entries.get(place).map(|it| (&it.key, &it.value))
    }

    pub fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.entries.iter().map(|it| (&it.key, &it.value))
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
        Self { entries: Vec::new(), slots: Vec::new() }
    }
}

impl<K: PartialEq, V: PartialEq> PartialEq for NameMap<K, V> {
    fn eq(&self, other: &Self) -> bool {
        self.entries == other.entries
    }
}

impl<K: Eq, V: Eq> Eq for NameMap<K, V> {}

/// From entries that are in order of name.
impl<K: Borrow<str>, V> FromIterator<(K, V)> for NameMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let entry = |(key, value): (K, V)| Entry { hash: NameHash::of(key.borrow()), key, value };
        let mut map = Self { entries: entries.into_iter().map(entry).collect(), slots: Vec::new() };
        map.index();
        map
    }
}

impl<K: Borrow<str>, V> From<BTreeMap<K, V>> for NameMap<K, V> {
    fn from(map: BTreeMap<K, V>) -> Self {
        map.into_iter().collect()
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
        Self { bits: names.entries.iter().fold(0, |bits, it| bits | it.hash.bit()), names }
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
        Ok(Self::of(names.map(|name| (name, ())).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_answers_as_an_ordered_map_does() {
        let name = |number: usize| format!("{}{}", "a".repeat(number % 20), number / 20);
        let (mut map, mut model) = (NameMap::default(), BTreeMap::new());
        let mut dice = crate::Dice::new(1, 0, "names");
        for round in 0..2000 {
            let name = name(dice.roll(0..=199) as usize);
            assert_eq!(map.get(&name), model.get(&name));
            match dice.chance(30) {
                true => _ = (map.remove(&name), model.remove(&name)),
                false => _ = (map.insert(name.clone(), round), model.insert(name, round)),
            }
        }
        assert!(map.iter().eq(&model));
        assert_eq!((map.get(""), &map), (None, &model.into()));
    }

    #[test]
    fn a_name_is_not_found_by_anothers_hash() {
        let map: NameMap<_, _> = [("axe", 1), ("sword", 2)].into_iter().collect();
        let hash = NameHash::of("sword");
        assert_eq!(["sword", "stoad"].map(|it| map.get_hashed(it, hash)), [Some(&2), None]);
    }
}
