//! Values held typed, for speed, and encoded only when they are stored or sent.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Canonical, Fact, Json, Memory, Name, NameHash};

/// A value as JSON. One that JSON cannot hold becomes a note of why, which loading then reports.
pub(crate) fn to_json(value: &impl Serialize) -> Json {
    serde_json::to_value(value).unwrap_or_else(|why| format!("could not be saved: {why}").into())
}

trait Value: Any + Debug + Send + Sync {
    fn json(&self) -> Json;
    fn write(&self, out: &Canonical);
    fn equals(&self, other: &dyn Any) -> Option<bool>;
}

impl<T: Serialize + PartialEq + Debug + Send + Sync + 'static> Value for T {
    fn json(&self) -> Json {
        to_json(self)
    }

    fn write(&self, out: &Canonical) {
        out.value(self);
    }

    fn equals(&self, other: &dyn Any) -> Option<bool> {
        other.downcast_ref().map(|other: &T| self == other)
    }
}

/// A memory or a fact. One that came over the wire is plain JSON until someone names its type.
#[derive(Clone)]
pub(crate) struct Erased {
    /// Of its name, so that a search need not follow each pointer.
    hash: NameHash,
    named: Arc<Named<dyn Value>>,
}

struct Named<T: ?Sized> {
    name: Name,
    value: T,
}

impl Erased {
    #[inline]
    pub fn new(
        name: Name,
        value: impl Serialize + PartialEq + Debug + Send + Sync + 'static,
    ) -> Self {
        Self { hash: NameHash::of(&name), named: Arc::new(Named { name, value }) }
    }

    #[inline]
    pub fn memory<T: Memory>(memory: T) -> Self {
        Self::new(Name::new(T::NAME), memory)
    }

    pub fn name(&self) -> &Name {
        &self.named.name
    }

    pub fn json(&self) -> Json {
        self.named.value.json()
    }

    pub fn write(&self, out: &Canonical) {
        self.named.value.write(out);
    }

    /// Whether the two are one value, and not merely equal.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.named, &other.named)
    }

    fn get<T: Any>(&self) -> Option<&T> {
        (&self.named.value as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Erased {
    fn eq(&self, other: &Self) -> bool {
        let (ours, theirs) = (&self.named, &other.named);
        self.is(other)
            || (ours.name == theirs.name
                && ours.value.equals(&theirs.value).unwrap_or_else(|| self.json() == other.json()))
    }
}

impl Eq for Erased {}

/// A few named values, in order of name.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Bag(Vec<Erased>);

impl Bag {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Erased)> {
        self.0.iter().map(|it| (it.name(), it))
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&Erased> {
        let hash = NameHash::of(name);
        self.0.iter().find(|it| it.hash == hash && it.name() == name)
    }

    #[inline]
    pub fn memory<T: Memory>(&self) -> Option<&T> {
        let hash = NameHash::of(T::NAME);
        self.0.iter().filter(|it| it.hash == hash).find_map(Erased::get)
    }

    pub fn fact<T: Fact>(&self) -> Option<T> {
        let value = self.get(T::NAME)?;
        value.get().cloned().or_else(|| T::deserialize(value.get::<Json>()?).ok())
    }

    pub fn insert(&mut self, value: Erased) {
        if let Some(old) =
            self.0.iter_mut().find(|it| it.hash == value.hash && it.name() == value.name())
        {
            *old = value;
        } else if self.0.capacity() == 0 {
            self.0 = Vec::with_capacity(3);
            self.0.push(value);
        } else {
            self.0.insert(self.0.partition_point(|it| it.name() < value.name()), value);
        }
    }

    pub fn remember<T: Memory>(&mut self, memory: T) {
        self.insert(Erased::memory(memory));
    }

    pub fn state<T: Fact>(&mut self, fact: T) {
        self.insert(Erased::new(Name::new(T::NAME), fact));
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|it| it.name() != name);
    }

    pub fn json(&self) -> BTreeMap<Name, Json> {
        self.iter().map(|(name, value)| (name.clone(), value.json())).collect()
    }
}

impl Debug for Bag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(name, value)| (name, &value.named.value))).finish()
    }
}

impl Serialize for Bag {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.json().serialize(out)
    }
}

impl<'de> Deserialize<'de> for Bag {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let values = BTreeMap::<Name, Json>::deserialize(input)?;
        Ok(Self(values.into_iter().map(|(name, json)| Erased::new(name, json)).collect()))
    }
}
