//! What a user wrote to no effect: entries that nothing leads to, and lines that a later file undoes.

use std::collections::{BTreeMap, BTreeSet};

use super::Findings;
use crate::content::inherit::is_template;
use crate::content::node::Node;
use crate::content::origin::Path;
use crate::content::overrides::brief;
use crate::content::{Reading, Sources};
use crate::data::Name;

/// The sections whose entries only take part in a game once something names them.
const NAMED: [&str; 14] = [
    "creature",
    "missile",
    "item",
    "trap",
    "scenery",
    "terrain",
    "condition",
    "table",
    "strategy",
    "stat",
    "tags",
    "slots",
    "side",
    "ending",
];
/// The sections whose entries take part just by being there. All others hold settings.
const LIVE: [&str; 4] = ["kit", "feature", "subsystem", "verb"];

fn has_entries(section: &str) -> bool {
    NAMED.contains(&section) || LIVE.contains(&section)
}

impl Findings<'_> {
    pub(super) fn review_overrides(&mut self, sources: &Sources) {
        for change in sources.overrides() {
            let new = &change.new;
            match (&change.old, change.path.keys()) {
                (Some(old), _) if old.origin.is_users() => {
                    let cause = format!("{} comes later, and sets {}", new.origin, brief(new));
                    self.notes.unused(&change.origin(old), format!("has no effect: {cause}"));
                }
                (None, [section, name]) if new.is_false() && has_entries(section) => {
                    let entries = self.content.tree.get(section).and_then(Node::entries);
                    let hint = self.suggestion(name, others(entries, name));
                    let cause = format!("there is no such entry to remove{hint}");
                    self.notes.mistake(&change.origin(new), cause);
                }
                (None, [section, table, name]) if new.is_false() && section == "table" => {
                    let rows = self.content.tree.get(section).and_then(|it| it.get(table));
                    if let Some(rows) = rows.filter(|rows| rows.get("extends").is_none()) {
                        let hint = self.suggestion(name, others(rows.entries(), name));
                        let cause = format!("there is no such row to remove{hint}");
                        self.notes.mistake(&change.origin(new), cause);
                    }
                }
                _ => {}
            }
        }
    }

    pub(super) fn review_uses(&mut self, sources: &Sources, reading: &Reading) {
        let (tree, Some(base)) = (&self.content.tree, sources.base()) else { return };
        let mut unused = BTreeMap::new();
        let mut names = BTreeMap::<Path, Vec<Path>>::new();
        for (section, entries) in tree.entries().into_iter().flatten() {
            for (name, entry) in entries.entries().into_iter().flatten() {
                let path = &entry.origin.path;
                let is_new = base.get(section).and_then(|it| it.get(name)).is_none();
                let is_live = !NAMED.contains(&section.as_str()) && !is_template(entry);
                if is_new && !is_live && entry.origin.is_users() && !entry.is_false() {
                    unused.insert(path.clone(), (section, name, entry));
                }
                let parents = entry.get("extends").map_or(&[][..], Node::items);
                let parents = parents.iter().filter_map(Node::text);
                names.insert(path.clone(), parents.map(|it| Path::of_entry(section, it)).collect());
            }
        }
        for reference in reading.references.borrow().iter() {
            let named = reference.sections().iter().map(|it| Path::of_entry(it, &reference.name));
            names.entry(reference.origin.path.entry()).or_default().extend(named);
        }

        let mut reached: Vec<_> = names.keys().filter(|it| !unused.contains_key(*it)).collect();
        reached.extend(&self.notes.used);
        let mut seen = BTreeSet::new();
        while let Some(path) = reached.pop() {
            if seen.insert(path) {
                unused.remove(path);
                reached.extend(names.get(path).into_iter().flatten());
            }
        }

        let mut namers = BTreeMap::new();
        for namer in unused.keys() {
            let named = names.get(namer).into_iter().flatten().filter(|named| *named != namer);
            namers.extend(named.map(|named| (named, namer)));
        }
        for (path, (section, name, entry)) in &unused {
            let cause = match namers.get(path) {
                Some(namer) => format!("is never used, since {namer}, which names it, is not"),
                None => {
                    let known = base.get(section).and_then(Node::entries);
                    let hint = self.suggestion(name, others(known, name));
                    format!("is never used, since nothing names it{hint}")
                }
            };
            self.notes.unused(&entry.origin, cause);
        }
        self.review_parameters(&base);
    }

    /// Code reads the world's parameters by name, so only one that looks misspelt can be told.
    fn review_parameters(&mut self, base: &Node) {
        fn parameters(tree: &Node) -> Option<&BTreeMap<Name, Node>> {
            tree.get("world")?.get("parameters")?.entries()
        }
        let (known, tree) = (parameters(base), &self.content.tree);
        for (name, node) in parameters(tree).into_iter().flatten() {
            let hint = self.suggestion(name, others(known, name));
            if !hint.is_empty() && known.is_some_and(|known| !known.contains_key(name)) {
                self.notes.unused(&node.origin, format!("is no parameter of this game{hint}"));
            }
        }
    }
}

fn others<'a>(
    entries: Option<&'a BTreeMap<Name, Node>>,
    name: &'a Name,
) -> impl Iterator<Item = &'a str> {
    entries.into_iter().flat_map(BTreeMap::keys).filter(move |it| *it != name).map(Name::as_str)
}
