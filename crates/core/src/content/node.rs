//! Content as a tree of values that know their file and line.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Number;

use super::origin::{Origin, Path};
use crate::data::Name;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub shape: Shape,
    pub origin: Origin,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Shape {
    Bool(bool),
    Number(Number),
    Text(Name),
    List(Vec<Node>),
    /// Shared, since inheritance and saves copy tables and seldom change them.
    Table(Arc<BTreeMap<Name, Node>>),
}

/// Nodes are equal wherever they were written.
impl PartialEq for Node {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape
    }
}

impl Eq for Node {}

impl Node {
    pub fn table(origin: Origin) -> Self {
        Self { shape: Shape::Table(Arc::default()), origin }
    }

    pub fn get(&self, key: &str) -> Option<&Self> {
        self.entries()?.get(key)
    }

    pub fn entries(&self) -> Option<&BTreeMap<Name, Self>> {
        if let Shape::Table(entries) = &self.shape { Some(entries) } else { None }
    }

    pub fn remove(&mut self, key: &str) -> Option<Self> {
        self.get(key)?;
        self.entries_mut()?.remove(key)
    }

    pub fn entries_mut(&mut self) -> Option<&mut BTreeMap<Name, Self>> {
        if let Shape::Table(entries) = &mut self.shape {
            Some(Arc::make_mut(entries))
        } else {
            None
        }
    }

    pub fn text(&self) -> Option<&Name> {
        if let Shape::Text(text) = &self.shape { Some(text) } else { None }
    }

    pub fn integer(&self) -> Option<i64> {
        if let Shape::Number(number) = &self.shape { number.as_i64() } else { None }
    }

    /// What to say of it where a table belongs.
    pub fn not_a_table(&self) -> &'static str {
        match self.shape {
            Shape::List(_) => "expected a table, not a list; its heading takes single brackets",
            _ => "expected a table",
        }
    }

    pub fn is_false(&self) -> bool {
        matches!(self.shape, Shape::Bool(false))
    }

    /// A list's items, or a lone value as a list of one.
    pub fn items(&self) -> &[Self] {
        if let Shape::List(items) = &self.shape { items } else { std::slice::from_ref(self) }
    }

    /// Tables merge key by key; anything else is replaced.
    pub fn merge(&mut self, over: Self) {
        // A user who changed a table answers for it, whatever built-in file follows.
        if !over.origin.built_in || self.origin.built_in || over.entries().is_none() {
            self.origin = over.origin;
        }
        match (&mut self.shape, over.shape) {
            (Shape::Table(entries), Shape::Table(changes)) if !entries.is_empty() => {
                let entries = Arc::make_mut(entries);
                for (key, change) in Arc::unwrap_or_clone(changes) {
                    match entries.get_mut(&key) {
                        Some(entry) => entry.merge(change),
                        None => _ = entries.insert(key, change),
                    }
                }
            }
            (old, new) => *old = new,
        }
    }

    /// Itself, with what it leaves out taken from `defaults`. `true` leaves everything out.
    pub fn over(&self, defaults: Option<&Self>) -> Self {
        let Some(mut merged) = defaults.cloned() else { return self.clone() };
        let is_bare = self.shape == Shape::Bool(true);
        merged.merge(if is_bare { Self::table(self.origin.clone()) } else { self.clone() });
        merged
    }

    /// Drops what `base` says already, so that the untouched lines of a copy count as no change.
    /// False if nothing is left.
    pub fn keep_changes_from(&mut self, base: &Self) -> bool {
        let (Some(known), Shape::Table(entries)) = (base.entries(), &mut self.shape) else {
            return self != base;
        };
        Arc::make_mut(entries)
            .retain(|key, node| known.get(key).is_none_or(|known| node.keep_changes_from(known)));
        !entries.is_empty()
    }

    /// Tells each value the keys that lead to it. Only warnings need them.
    pub fn label(&mut self, path: &Path) {
        self.origin.path = path.clone();
        match &mut self.shape {
            Shape::List(items) => items.iter_mut().for_each(|item| item.label(path)),
            Shape::Table(entries) => {
                Arc::make_mut(entries).iter_mut().for_each(|(key, it)| it.label(&path.join(key)));
            }
            _ => {}
        }
    }

    /// How many values the tree holds.
    pub fn weight(&self) -> usize {
        1 + match &self.shape {
            Shape::List(items) => items.iter().map(Self::weight).sum(),
            Shape::Table(entries) => entries.values().map(Self::weight).sum(),
            _ => 0,
        }
    }
}
