//! A map by name, for what is read far more often than it is changed.

use std::borrow::Borrow;
use std::fmt::{self, Debug};
use std::marker::PhantomData;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::name_hash::{NameHash, is_same};

/// A map in order of name, for a behaviour's parameters and small memories.
///
/// It is stored as a `BTreeMap` is. It is quicker to search, to clone and to compile, but adding or
/// removing a name takes time in proportion to its size.
///
/// ```
/// let worth: undelve_core::NameMap<_, _> = [("sword", 9), ("axe", 4)].into_iter().collect();
/// assert_eq!(worth.get("sword"), Some(&9));
/// assert!(worth.keys().eq(&["axe", "sword"]));
/// ```
#[derive(Clone)]
pub struct NameMap<K, V> {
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

impl<K: Borrow<str>, V> NameMap<K, V> {
    /// The value for a name.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&V> {
        self.get_hashed(name, NameHash::of(name))
    }

    /// Whether it has a name.
    #[inline]
    pub fn contains_key(&self, name: &str) -> bool {
        self.get(name).is_some()
    }

    /// Sets the value for a name, and gives any that it had.
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        match self.place_of(key.borrow()) {
            Some(place) => Some(std::mem::replace(&mut self.entries[place].value, value)),
            None => {
                self.add(key, value);
                self.index();
                None
            }
        }
    }

    /// The value for a name, which is the default if it had none.
    pub fn get_or_default(&mut self, key: K) -> &mut V
    where
        V: Default,
    {
        let place = self.place_of(key.borrow()).unwrap_or_else(|| {
            let place = self.add(key, V::default());
            self.index();
            place
        });
        &mut self.entries[place].value
    }

    /// Takes a name out.
    pub fn remove(&mut self, name: &str) {
        self.retain(|key, _| key.borrow() != name);
    }

    /// Adds entries with distinct names. `both` makes one value of an old one and a new.
    pub(crate) fn merge(&mut self, entries: impl Iterator<Item = (K, V)>, both: fn(V, V) -> V)
    where
        V: Copy,
    {
        let mut new = Vec::new();
        for (key, value) in entries {
            match self.place_of(key.borrow()) {
                Some(place) => self.entries[place].value = both(self.entries[place].value, value),
                None => new.push((key, value)),
            }
        }
        if !new.is_empty() {
            self.entries.reserve_exact(new.len());
            new.into_iter().for_each(|(key, value)| _ = self.add(key, value));
            self.index();
        }
    }

    #[inline]
    pub(crate) fn get_hashed(&self, name: &str, hash: NameHash) -> Option<&V> {
        self.place(name, hash).map(|place| &self.entries[place].value)
    }

    /// How many names come before one that it has.
    pub(crate) fn place_of(&self, name: &str) -> Option<usize> {
        self.place(name, NameHash::of(name))
    }

    #[inline]
    fn place(&self, name: &str, hash: NameHash) -> Option<usize> {
        let slots = self.slots.get(hash.home(2 * self.entries.len())..)?.iter();
        let mut places = slots.map_while(|slot| (*slot as usize).checked_sub(1));
        places.find(|place| {
            let entry = &self.entries[*place];
            entry.hash == hash && is_same(entry.key.borrow(), name)
        })
    }

    /// Gives the place of the new entry, and leaves the index out of date.
    fn add(&mut self, key: K, value: V) -> usize {
        let place = self.entries.partition_point(|it| it.key.borrow() < key.borrow());
        self.entries.insert(place, Entry { hash: NameHash::of(key.borrow()), key, value });
        place
    }

    /// Of two with one name, the later stays.
    fn of(pairs: Vec<(K, V)>) -> Self {
        let order = order(&pairs.iter().map(|(key, _)| key.borrow()).collect::<Vec<_>>());
        let mut pairs: Vec<_> = pairs.into_iter().map(Some).collect();
        let mut map = Self { entries: Vec::with_capacity(order.len()), slots: Vec::new() };
        for place in order {
            if let Some((key, value)) = pairs[place].take() {
                map.entries.push(Entry { hash: NameHash::of(key.borrow()), key, value });
            }
        }
        map.index();
        map
    }
}

impl<K, V> NameMap<K, V> {
    /// Each name with its value, in order.
    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter(self.entries.iter())
    }

    /// The names, in order.
    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.entries.iter().map(|it| &it.key)
    }

    /// The values, in order of name.
    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.entries.iter().map(|it| &it.value)
    }

    /// The same, to change.
    pub fn values_mut(&mut self) -> impl Iterator<Item = &mut V> {
        self.entries.iter_mut().map(|it| &mut it.value)
    }

    /// How many names it has.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Keeps only the entries that are wanted.
    pub fn retain(&mut self, wanted: impl Fn(&K, &V) -> bool) {
        self.entries.retain(|it| wanted(&it.key, &it.value));
        self.index();
    }

    /// The entry at a [place](NameMap::place_of).
    #[inline]
    pub(crate) fn nth(&self, place: usize) -> Option<(&K, &V)> {
        self.entries.get(place).map(|it| (&it.key, &it.value))
    }

    pub(super) fn hashes(&self) -> impl Iterator<Item = NameHash> {
        self.entries.iter().map(|it| it.hash)
    }

    fn index(&mut self) {
        index(&mut self.slots, self.entries.len(), &|place| self.entries[place].hash);
    }
}

// These two are compiled once, and not for every type of map.

fn index(slots: &mut Vec<u32>, count: usize, hash: &dyn Fn(usize) -> NameHash) {
    slots.clear();
    slots.resize(2 * count, 0);
    for (number, place) in (1..).zip(0..count) {
        match slots[hash(place).home(2 * count)..].iter_mut().find(|slot| **slot == 0) {
            Some(slot) => *slot = number,
            None => slots.push(number),
        }
    }
}

/// The places of some names in order, with only the last of those that are the same.
fn order(names: &[&str]) -> Vec<usize> {
    let mut places: Vec<_> = (0..names.len()).collect();
    places.sort_unstable_by_key(|place| (names[*place], std::cmp::Reverse(*place)));
    places.dedup_by_key(|place| names[*place]);
    places
}

/// What [`NameMap::iter`] gives.
pub struct Iter<'a, K, V>(std::slice::Iter<'a, Entry<K, V>>);

impl<'a, K, V> Iterator for Iter<'a, K, V> {
    type Item = (&'a K, &'a V);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|it| (&it.key, &it.value))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.0.size_hint()
    }
}

impl<'a, K, V> IntoIterator for &'a NameMap<K, V> {
    type Item = (&'a K, &'a V);
    type IntoIter = Iter<'a, K, V>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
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

impl<K: Borrow<str>, V> FromIterator<(K, V)> for NameMap<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(pairs: I) -> Self {
        Self::of(pairs.into_iter().collect())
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

impl<'de, K: Borrow<str> + Deserialize<'de>, V: Deserialize<'de>> Deserialize<'de>
    for NameMap<K, V>
{
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        input.deserialize_map(Pairs(PhantomData)).map(Self::of)
    }
}

struct Pairs<K, V>(PhantomData<(K, V)>);

impl<'de, K: Deserialize<'de>, V: Deserialize<'de>> de::Visitor<'de> for Pairs<K, V> {
    type Value = Vec<(K, V)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a map")
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut pairs = Vec::new();
        while let Some(pair) = map.next_entry()? {
            pairs.push(pair);
        }
        Ok(pairs)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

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
        assert_eq!((map.get(""), &map), (None, &model.into_iter().rev().collect()));
    }

    #[test]
    fn of_two_values_for_one_name_the_later_is_read() {
        let map: NameMap<String, u8> = serde_json::from_str(r#"{"b":1,"a":2,"b":3}"#).unwrap();
        assert_eq!(serde_json::to_string(&map).unwrap(), r#"{"a":2,"b":3}"#);
    }

    #[test]
    fn a_name_is_not_found_by_anothers_hash() {
        let map: NameMap<_, _> = [("axe", 1), ("sword", 2)].into_iter().collect();
        let hash = NameHash::of("sword");
        assert_eq!(["sword", "stoad"].map(|it| map.get_hashed(it, hash)), [Some(&2), None]);
    }
}
