//! Content as a tree of values that know their file and line.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde_json::Number;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::problem::{Origin, Problem};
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

/// The TOML files of a game, in order. A later file adds to and overrides the earlier ones key by
/// key, so it need hold only its changes; setting an entry to `false` removes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources(Vec<(Name, Name)>);

impl Sources {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file. Its name is only used in error messages.
    #[must_use]
    pub fn with(mut self, file: &str, toml: &str) -> Self {
        self.0.push((file.into(), toml.into()));
        self
    }

    /// The name and text of each file.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(file, text)| (file.as_str(), text.as_str()))
    }

    /// All files as one tree, or the first syntax error of each broken one.
    pub(crate) fn merged(&self) -> Result<Node, Vec<Problem>> {
        let first = self.0.first().map(|(file, _)| file.clone()).unwrap_or_default();
        let mut tree = Node::table(Origin { file: first, line: None });
        let mut problems = Vec::new();
        for (file, text) in &self.0 {
            match File::new(file, text).parse() {
                Ok(node) => tree.merge(node),
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() { Ok(tree) } else { Err(problems) }
    }
}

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

    pub fn is_false(&self) -> bool {
        matches!(self.shape, Shape::Bool(false))
    }

    /// A list's items, or a lone value as a list of one.
    pub fn items(&self) -> &[Self] {
        if let Shape::List(items) = &self.shape { items } else { std::slice::from_ref(self) }
    }

    /// Tables merge key by key; anything else is replaced.
    pub fn merge(&mut self, over: Self) {
        match (&mut self.shape, over.shape) {
            (Shape::Table(entries), Shape::Table(changes)) if entries.is_empty() => {
                *entries = changes
            }
            (Shape::Table(entries), Shape::Table(changes)) => {
                let entries = Arc::make_mut(entries);
                for (key, change) in Arc::unwrap_or_clone(changes) {
                    match entries.get_mut(&key) {
                        Some(entry) => entry.merge(change),
                        None => _ = entries.insert(key, change),
                    }
                }
            }
            (_, shape) => *self = Self { shape, origin: over.origin },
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

struct File<'a> {
    name: &'a Name,
    text: String,
    line_starts: Vec<usize>,
}

impl<'a> File<'a> {
    fn new(name: &'a Name, text: &str) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        Self { name, text, line_starts }
    }

    fn origin(&self, offset: usize) -> Origin {
        let line = self.line_starts.partition_point(|start| *start <= offset) + 1;
        Origin { file: self.name.clone(), line: u32::try_from(line).ok() }
    }

    fn parse(&self) -> Result<Node, Problem> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            Problem::new(&self.origin(error.span().map_or(0, |span| span.start)), error.message())
        })?;
        self.node(&Spanned::new(0..0, DeValue::Table(table.into_inner())))
    }

    fn node(&self, value: &Spanned<DeValue<'_>>) -> Result<Node, Problem> {
        let origin = self.origin(value.span().start);
        let unfit =
            |number: &str| Problem::new(&origin, format!("the number {number} does not fit"));
        let shape = match value.get_ref() {
            DeValue::Boolean(value) => Shape::Bool(*value),
            DeValue::String(text) => Shape::Text(text.as_ref().into()),
            DeValue::Datetime(date) => Shape::Text(date.to_string().into()),
            DeValue::Integer(number) => i64::from_str_radix(number.as_str(), number.radix())
                .map(|number| Shape::Number(number.into()))
                .map_err(|_| unfit(number.as_str()))?,
            DeValue::Float(number) => (number.as_str().parse().ok())
                .and_then(Number::from_f64)
                .map(Shape::Number)
                .ok_or_else(|| unfit(number.as_str()))?,
            DeValue::Array(items) => {
                Shape::List(items.iter().map(|item| self.node(item)).collect::<Result<_, _>>()?)
            }
            DeValue::Table(entries) => Shape::Table(
                entries
                    .iter()
                    .map(|(key, value)| Ok((key.get_ref().as_ref().into(), self.node(value)?)))
                    .collect::<Result<_, Problem>>()
                    .map(Arc::new)?,
            ),
        };
        Ok(Node { shape, origin })
    }
}
