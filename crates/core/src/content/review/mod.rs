//! Warnings: content that loads, but will not play as it is written.
//!
//! The engine reviews its own keys, and each behaviour and part reviews its parameters. None of this
//! runs unless someone asks for [`Ruleset::warnings`](crate::Ruleset::warnings).

mod entries;
mod layers;
mod tables;
mod unused;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::ops::RangeInclusive;

use super::node::{Node, Shape};
use super::origin::{Origin, Path};
use super::{Class, Content, Effects, Problem, Prototype, Reading, Sources, Warning, inherit};
use crate::data::{Name, suggestion};

/// What a behaviour or a part is handed to warn about its parameters.
///
/// A `key` is dotted, as in `rooms.width`, and starts from those parameters. It passes through lists,
/// `*` stands for every key of a table, and the empty key is the parameters themselves. A key that
/// is not written is not checked.
///
/// ```
/// use undelve_core::content::Review;
/// use undelve_core::{Context, Effect, Fault, Target};
///
/// #[derive(serde::Deserialize)]
/// struct Fizzle { chance: u8, sparks: [u8; 2] }
///
/// impl Effect for Fizzle {
///     fn apply(&self, _: &mut Context<'_>, _: Target) -> Result<(), Fault> { Ok(()) }
///
///     fn review(&self, review: &mut Review<'_>) {
///         review.percent("chance");
///         review.ascending("sparks");
///     }
/// }
/// ```
pub struct Review<'a> {
    content: &'a Content,
    notes: &'a mut Notes,
    /// The entry under review, which may have inherited `node`.
    entry: &'a Path,
    node: &'a Node,
}

#[derive(Default)]
struct Notes {
    warnings: Vec<Warning>,
    /// Entries that code finds without the content naming them.
    used: BTreeSet<Path>,
    /// Free words, such as biomes, by what they are.
    declared: BTreeMap<&'static str, BTreeSet<Name>>,
    mentioned: Vec<(&'static [&'static str], Name, Origin)>,
    /// The feature that digs each layer.
    levels: BTreeMap<i32, Origin>,
}

impl Notes {
    fn mistake(&mut self, origin: &Origin, cause: impl Display) {
        self.warnings.push(Warning::Mistake(located(origin, cause)));
    }

    fn unused(&mut self, origin: &Origin, cause: impl Display) {
        self.warnings.push(Warning::Unused(located(origin, cause)));
    }
}

/// The key is part of the cause, since content from a log has no lines.
fn located(origin: &Origin, cause: impl Display) -> Problem {
    Problem::new(origin, format!("{}: {cause}", origin.path))
}

impl<'a> Review<'a> {
    /// The whole content.
    pub fn content(&self) -> &'a Content {
        self.content
    }

    /// Warns of a key, or of the parameters if it is not written.
    pub fn warn(&mut self, key: &str, cause: impl Display) {
        let node = self.find(key).first().copied().unwrap_or(self.node);
        self.warn_at(node, cause);
    }

    /// Warns of a prototype's entry, instead of this one.
    pub fn warn_of(&mut self, prototype: &Prototype, cause: impl Display) {
        let section = self.content.tree.get(prototype.class().section());
        if let Some(entry) = section.and_then(|section| section.get(prototype.kind())) {
            self.notes.mistake(&entry.origin, cause);
        }
    }

    /// Warns of each number under a key that lies outside a range.
    pub fn within(&mut self, key: &str, range: RangeInclusive<i32>) {
        let (least, most) = (i64::from(*range.start()), i64::from(*range.end()));
        for node in self.values(key) {
            match node.integer() {
                Some(n) if n < least => {
                    self.warn_at(node, format!("{n} is below the least, {least}"))
                }
                Some(n) if n > most => self.warn_at(node, format!("{n} is above the most, {most}")),
                _ => {}
            }
        }
    }

    /// Warns of each number under a key that is below `least`.
    pub fn at_least(&mut self, key: &str, least: i32) {
        self.within(key, least..=i32::MAX);
    }

    /// Warns of each number under a key that is not from 0 to 100.
    pub fn percent(&mut self, key: &str) {
        self.within(key, 0..=100);
    }

    /// Warns of a `[least, most]` that is written the other way round.
    pub fn ascending(&mut self, key: &str) {
        for node in self.find(key) {
            if let [first, second] = node.items()
                && let Some((most, least)) = first.integer().zip(second.integer())
                && most > least
            {
                self.warn_at(node, format!("write the least first: [{least}, {most}]"));
            }
        }
    }

    /// Warns of each kind named under a key that is not of a class.
    pub fn of_class(&mut self, key: &str, class: Class) {
        for node in self.values(key) {
            let named = node.text().and_then(|kind| self.content.prototype(kind));
            if let Some(it) = named.filter(|it| it.class() != class) {
                let (is, needed) = (it.class().section(), class.section());
                self.warn_at(node, format!("{is}.{} is not in [{needed}]", it.kind()));
            }
        }
    }

    /// Warns if the effects that were read from a key are none.
    pub fn needs_effects(&mut self, key: &str, effects: Effects) {
        if effects.is_empty() {
            self.warn(key, "has no effects, so does nothing");
        }
    }

    /// Says that the game finds this entry by itself, so that it is not reported as unused.
    pub fn mark_used(&mut self) {
        self.notes.used.insert(self.entry.clone());
    }

    /// Warns unless the content has an entry, such as `("verb", "invoke")`, that this cannot work
    /// without.
    pub fn needs(&mut self, section: &str, name: &str) {
        let entry = self.content.tree.get(section).and_then(|section| section.get(name));
        if entry.is_none_or(Node::is_false) {
            self.warn("", format!("does nothing without [{section}.{name}]"));
        }
    }

    /// Says that the code names an entry, such as `("terrain", "door")`, which is therefore used.
    pub fn uses(&mut self, section: &str, name: &str) {
        self.notes.used.insert(Path::of_entry(section, name));
    }

    /// Says that a word which no section declares, such as a biome, stands for something.
    pub fn declare(&mut self, what: &'static str, word: &str) {
        self.notes.declared.entry(what).or_default().insert(word.into());
    }

    /// Warns of each word under a key that nothing [declares](Self::declare) as one of `what`.
    pub fn mention(&mut self, key: &str, what: &'static [&'static str]) {
        for node in self.values(key).into_iter().filter(|node| node.origin.is_users()) {
            let word = node.text().map(|word| (what, word.clone(), node.origin.clone()));
            self.notes.mentioned.extend(word);
        }
    }

    /// Reviews each value under a key by itself.
    pub(super) fn each(&mut self, key: &str, review: &mut dyn FnMut(&mut Review<'_>)) {
        for node in self.find(key) {
            review(&mut Review { node, notes: self.notes, ..*self });
        }
    }

    fn warn_at(&mut self, node: &Node, cause: impl Display) {
        let mut origin = node.origin.clone();
        if origin.built_in && self.node.origin.is_users() {
            origin = Origin { path: origin.path, ..self.node.origin.clone() };
        }
        self.notes.mistake(&origin, cause);
    }

    /// Whether a key is written, and not taken back.
    fn has(&self, key: &str) -> bool {
        self.values(key).iter().any(|node| !node.is_false())
    }

    fn find(&self, key: &str) -> Vec<&'a Node> {
        key.split_terminator('.').fold(vec![self.node], |nodes, key| {
            let tables = nodes.into_iter().flat_map(Node::items).filter_map(Node::entries);
            match key {
                "*" => tables.flat_map(BTreeMap::values).collect(),
                key => tables.filter_map(|table| table.get(key)).collect(),
            }
        })
    }

    /// What is under a key, with lists opened.
    fn values(&self, key: &str) -> Vec<&'a Node> {
        fn open(node: &Node) -> Vec<&Node> {
            match &node.shape {
                Shape::List(items) => items.iter().flat_map(open).collect(),
                _ => vec![node],
            }
        }
        self.find(key).into_iter().flat_map(open).collect()
    }
}

/// The warnings so far, on content that was loaded from a [labelled](Node::label) tree.
pub(crate) struct Findings<'a> {
    content: &'a Content,
    notes: Notes,
}

impl<'a> Findings<'a> {
    /// Starts with those on the engine's own keys, and on parts.
    pub fn new(content: &'a Content) -> Self {
        let mut findings = Self { content, notes: Notes::default() };
        findings.review_entries();
        findings.review_tables();
        findings
    }

    /// A section's entries, with what they inherit.
    pub fn entries(&self, section: &str) -> BTreeMap<Name, Node> {
        inherit::entries(&self.content.tree, section, &Reading::default()).into_iter().collect()
    }

    pub fn review(&mut self, node: &Node, review: impl FnOnce(&mut Review<'_>)) {
        let entry = &node.origin.path.entry();
        review(&mut Review { content: self.content, notes: &mut self.notes, entry, node });
    }

    /// Mistakes first, then in order of file and line, with a user's files before the built-in ones.
    pub fn finish(mut self, sources: &Sources, reading: &Reading) -> Vec<Warning> {
        self.review_features();
        self.review_mentions();
        self.review_overrides(sources);
        self.review_uses(sources, reading);
        let mut warnings = self.notes.warnings;
        // A parent's mistake is found again in each child.
        warnings.sort();
        warnings.dedup();
        warnings
    }

    fn review_mentions(&mut self) {
        let declared = std::mem::take(&mut self.notes.declared);
        for (what, word, origin) in std::mem::take(&mut self.notes.mentioned) {
            let known = || what.iter().filter_map(|what| declared.get(what));
            if !known().any(|words| words.contains(&word)) {
                let hint = self.suggestion(&word, known().flatten().map(Name::as_str));
                let cause = format!("nothing makes the {} {word:?}{hint}", what.join(" or "));
                self.notes.mistake(&origin, cause);
            }
        }
    }

    /// Suggestions cost names × warnings, so only the first warnings get one.
    fn suggestion<'n>(&self, word: &str, known: impl Iterator<Item = &'n str>) -> String {
        suggestion(word, known.take_while(|_| self.notes.warnings.len() < 200))
    }
}
