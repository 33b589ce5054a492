//! Parameters that refer to other content. Reading one checks that it exists, so a behaviour that
//! uses these types reports a misspelling with file, line and suggestion, and needs no code for it.
//!
//! The check is lost inside `#[serde(flatten)]` and untagged or internally tagged enums.

use std::borrow::Borrow;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

use serde::{Deserialize, Deserializer, Serialize, de};

use crate::data::Name;

/// Marks a type for the content reader, which acts on what follows it.
pub(super) const MARK: &str = "undelve:";
pub(super) const EFFECTS: &str = "undelve:effects";

struct Inner<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> de::Visitor<'de> for Inner<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a name")
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, input: D) -> Result<T, D::Error> {
        T::deserialize(input)
    }
}

macro_rules! names {
    ($($(#[$doc:meta])* $type:ident = $what:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        pub struct $type(pub(crate) Name);

        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                input.deserialize_newtype_struct(concat!("undelve:", $what), Inner(PhantomData)).map(Self)
            }
        }

        impl Deref for $type {
            type Target = Name;

            #[inline]
            fn deref(&self) -> &Name {
                &self.0
            }
        }

        impl Borrow<str> for $type {
            #[inline]
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl From<&str> for $type {
            fn from(name: &str) -> Self {
                Self(name.into())
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

names! {
    /// The name of a prototype of any class, checked when the content is read.
    KindName = "kind";
    /// The name of a terrain, checked when the content is read.
    TerrainName = "terrain";
    /// The name of a condition, checked when the content is read.
    ConditionName = "condition";
    /// The name of a stat, checked when the content is read.
    StatName = "stat";
    /// The name of a tag, checked when the content is read.
    TagName = "tag";
    /// The name of a place to wear an item, checked when the content is read.
    SlotName = "slot";
    /// The name of a side, checked when the content is read.
    SideName = "side";
    /// The name of a strategy, checked when the content is read.
    StrategyName = "strategy";
    /// The name of a subsystem, checked when the content is read.
    SubsystemName = "subsystem";
    /// The name of a table, checked when the content is read.
    TableName = "table";
    /// The name of an ending, checked when the content is read.
    EndingName = "ending";
    /// The name of a starting kit, checked when the content is read.
    KitName = "kit";
}

/// A list of effects in the content, ready for [`Context::apply`](crate::Context::apply).
///
/// It is written as `{ effect = "heal", amount = 5 }`, as just `"name"` if there are no parameters,
/// or as a list of either. It belongs to the ruleset that it was read for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Effects(pub(crate) Option<u32>);

impl Effects {
    /// Whether there is nothing to apply.
    pub fn is_empty(self) -> bool {
        self.0.is_none()
    }
}

impl<'de> Deserialize<'de> for Effects {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        struct Listed;

        impl de::Visitor<'_> for Listed {
            type Value = Effects;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("effects, which cannot be read inside a flattened or untagged type")
            }

            fn visit_u32<E>(self, index: u32) -> Result<Effects, E> {
                Ok(Effects(Some(index)))
            }

            fn visit_none<E>(self) -> Result<Effects, E> {
                Ok(Effects(None))
            }
        }

        input.deserialize_newtype_struct(EFFECTS, Listed)
    }
}
