//! Values held typed, for speed, and encoded only when they are stored or sent.

use std::any::Any;
use std::collections::BTreeMap;
use std::fmt::{self, Debug};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Canonical, Fact, Json, Memory, Name};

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
pub(crate) struct Erased(Arc<dyn Value>);

impl Erased {
    pub fn new(value: impl Serialize + PartialEq + Debug + Send + Sync + 'static) -> Self {
        Self(Arc::new(value))
    }

    pub fn json(&self) -> Json {
        self.0.json()
    }

    pub fn write(&self, out: &Canonical) {
        self.0.write(out);
    }

    fn get<T: Any>(&self) -> Option<&T> {
        (&*self.0 as &dyn Any).downcast_ref()
    }
}

impl PartialEq for Erased {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.0.equals(&*other.0).unwrap_or_else(|| self.json() == other.json())
    }
}

impl Eq for Erased {}

/// A few named values, in order of name.
#[derive(Clone, Default, PartialEq, Eq)]
pub(crate) struct Bag(Vec<(Name, Erased)>);

impl Bag {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &(Name, Erased)> {
        self.0.iter()
    }

    #[inline]
    pub fn get(&self, name: &str) -> Option<&Erased> {
        self.0.iter().find(|(held, _)| held == name).map(|(_, value)| value)
    }

    pub fn memory<T: Memory>(&self) -> Option<&T> {
        self.get(T::NAME)?.get()
    }

    pub fn fact<T: Fact>(&self) -> Option<T> {
        let value = self.get(T::NAME)?;
        value.get().cloned().or_else(|| T::deserialize(value.get::<Json>()?).ok())
    }

    pub fn insert(&mut self, name: Name, value: Erased) {
        match self.0.binary_search_by(|(held, _)| held.cmp(&name)) {
            Ok(place) => self.0[place].1 = value,
            Err(place) => self.0.insert(place, (name, value)),
        }
    }

    pub fn remember<T: Memory>(&mut self, memory: T) {
        self.insert(Name::new(T::NAME), Erased::new(memory));
    }

    pub fn state<T: Fact>(&mut self, fact: T) {
        self.insert(Name::new(T::NAME), Erased::new(fact));
    }

    pub fn remove(&mut self, name: &str) {
        self.0.retain(|(held, _)| held != name);
    }

    pub fn json(&self) -> BTreeMap<Name, Json> {
        self.iter().map(|(name, value)| (name.clone(), value.json())).collect()
    }
}

impl Debug for Bag {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter().map(|(name, value)| (name, &value.0))).finish()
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
        Ok(Self(values.into_iter().map(|(name, json)| (name, Erased::new(json))).collect()))
    }
}
