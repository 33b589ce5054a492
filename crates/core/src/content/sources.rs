//! The TOML files of a game, parsed and merged into one tree.

use std::sync::Arc;

use serde_json::Number;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::node::{Node, Shape};
use super::origin::Origin;
use super::problem::Problem;
use crate::data::Name;

/// A log holds 512 levels, and puts its own few around the content's.
const MOST_DEPTH: usize = 480;

/// The TOML files of a game, in order. A later file adds to and overrides the earlier ones key by
/// key, so it need hold only its changes; setting an entry to `false` removes it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sources(Vec<Source>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Source {
    name: Name,
    text: Name,
    built_in: bool,
}

impl Sources {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file. Its name is only used in messages.
    #[must_use]
    pub fn with(mut self, file: &str, toml: &str) -> Self {
        self.0.push(Source { name: file.into(), text: toml.into(), built_in: false });
        self
    }

    /// Marks the files so far as the game's own. Mistakes are blamed on the other files first, and
    /// only what those add is reported as never used.
    #[must_use]
    pub fn built_in(mut self) -> Self {
        self.0.iter_mut().for_each(|source| source.built_in = true);
        self
    }

    /// Adds the files of another, each still built in or not.
    #[must_use]
    pub fn followed_by(mut self, later: &Self) -> Self {
        self.0.extend_from_slice(&later.0);
        self
    }

    /// The name and text of each file.
    pub fn files(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|source| (source.name.as_str(), source.text.as_str()))
    }

    /// All files as one tree, or the first syntax error of each broken one.
    pub(crate) fn merged(&self) -> Result<Node, Vec<Problem>> {
        self.merge_each(&mut |_, _| {})
    }

    pub(crate) fn has_built_in(&self) -> bool {
        self.0.iter().any(|source| source.built_in)
    }

    /// The built-in files as one tree.
    pub(super) fn base(&self) -> Option<Node> {
        Self(self.0.iter().filter(|it| it.built_in).cloned().collect()).merged().ok()
    }

    /// As [`Self::merged`], showing each file's changes, and the tree so far, before they are merged.
    pub(super) fn merge_each(
        &self,
        inspect: &mut dyn FnMut(&Node, &Node),
    ) -> Result<Node, Vec<Problem>> {
        let origin = self.0.first().map(Source::origin).unwrap_or_default();
        let (mut tree, mut problems) = (Node::table(origin.clone()), Vec::new());
        for source in &self.0 {
            match Parser::new(source).parse() {
                Ok(mut changes) => {
                    changes.keep_changes_from(&tree);
                    inspect(&changes, &tree);
                    tree.merge(changes);
                }
                Err(problem) => problems.push(problem),
            }
        }
        if problems.is_empty() { Ok(Node { origin, ..tree }) } else { Err(problems) }
    }
}

impl Source {
    fn origin(&self) -> Origin {
        Origin { built_in: self.built_in, file: self.name.clone(), ..Origin::default() }
    }
}

struct Parser<'a> {
    source: &'a Source,
    text: String,
    line_starts: Vec<usize>,
}

impl<'a> Parser<'a> {
    fn new(source: &'a Source) -> Self {
        let text =
            source.text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let line_starts = text.match_indices('\n').map(|(at, _)| at + 1).collect();
        Self { source, text, line_starts }
    }

    fn origin(&self, offset: usize) -> Origin {
        let line = self.line_starts.partition_point(|start| *start <= offset) + 1;
        Origin { line: u32::try_from(line).ok(), ..self.source.origin() }
    }

    fn parse(&self) -> Result<Node, Problem> {
        let table = DeTable::parse(&self.text).map_err(|error| {
            Problem::new(&self.origin(error.span().map_or(0, |span| span.start)), error.message())
        })?;
        self.node(&Spanned::new(0..0, DeValue::Table(table.into_inner())), 1)
    }

    fn node(&self, value: &Spanned<DeValue<'_>>, depth: usize) -> Result<Node, Problem> {
        let origin = self.origin(value.span().start);
        let unfit =
            |number: &str| Problem::new(&origin, format!("the number {number} does not fit"));
        let shape = match value.get_ref() {
            DeValue::Array(_) | DeValue::Table(_) if depth > MOST_DEPTH => {
                let cause = format!(
                    "tables and lists nest more than {MOST_DEPTH} deep here, too deep for a log to hold"
                );
                return Err(Problem::new(&origin, cause));
            }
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
            DeValue::Array(items) => Shape::List(
                items.iter().map(|item| self.node(item, depth + 1)).collect::<Result<_, _>>()?,
            ),
            DeValue::Table(entries) => Shape::Table(
                entries
                    .iter()
                    .map(|(key, value)| {
                        Ok((key.get_ref().as_ref().into(), self.node(value, depth + 1)?))
                    })
                    .collect::<Result<_, Problem>>()
                    .map(Arc::new)?,
            ),
        };
        Ok(Node { shape, origin })
    }
}
