//! A game's own keys on prototypes, terrain and conditions.

use std::any::{Any, TypeId};
use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::node::Node;
use super::reader::Reading;
use super::review::Review;
use crate::data::{Name, NameMap};

/// A key that a game adds to prototypes, terrain or conditions, such as `potion = { .. }`.
///
/// Register it with [`Registry::part`](crate::Registry::part), and it is read and checked with the
/// rest of the content.
pub trait Part: DeserializeOwned + Debug + Send + Sync + 'static {
    /// The key in the content.
    const NAME: &'static str;

    /// Labelled lines for the [`Catalogue`](crate::Catalogue), which every player may read.
    fn notes(&self) -> Vec<(&'static str, String)> {
        Vec::new()
    }

    /// Warns of values that will not work as written, and says if the game finds the entry by this
    /// key, so that it is not reported as unused.
    fn review(&self, review: &mut Review<'_>) {
        let _ = review;
    }
}

trait AnyPart: Any + Debug + Send + Sync {
    fn review_in(&self, entry: &mut Review<'_>);
}

impl<T: Part> AnyPart for T {
    fn review_in(&self, entry: &mut Review<'_>) {
        entry.each(T::NAME, &mut |review| self.review(review));
    }
}

pub(crate) type PartReader = fn(&Node, &Reading, &mut Parts);
pub(crate) type PartReaders = NameMap<&'static str, PartReader>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Parts {
    /// With its type beside it, so that a search need not call each one.
    values: Vec<(TypeId, Arc<dyn AnyPart>)>,
    pub notes: Vec<(Name, String)>,
}

impl Parts {
    pub fn read(entry: &Node, readers: &PartReaders, reading: &Reading) -> Self {
        let mut parts = Self::default();
        for (key, node) in entry.entries().into_iter().flatten() {
            if let Some(read) = readers.get(key.as_str()).filter(|_| !node.is_false()) {
                read(node, reading, &mut parts);
            }
        }
        parts
    }

    pub fn add<T: Part>(node: &Node, reading: &Reading, parts: &mut Self) {
        if let Some(part) = reading.read::<T>(node) {
            parts.notes.extend(part.notes().into_iter().map(|(label, text)| (label.into(), text)));
            parts.values.push((TypeId::of::<T>(), Arc::new(part)));
        }
    }

    #[inline]
    pub fn get<T: Part>(&self) -> Option<&T> {
        let (_, part) = self.values.iter().find(|(id, _)| *id == TypeId::of::<T>())?;
        (&**part as &dyn Any).downcast_ref()
    }

    pub fn review(&self, entry: &mut Review<'_>) {
        self.values.iter().for_each(|(_, part)| part.review_in(entry));
    }
}
