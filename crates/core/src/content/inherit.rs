//! Entries that extend one another.

use std::collections::BTreeMap;

use super::node::{Node, Shape};
use super::problem::Problem;
use super::reader::Reading;
use crate::data::{Name, suggestion};

const MOST_ANCESTORS: usize = 32;
/// Inheritance copies values, so a small file could otherwise ask for a great deal of memory.
const MOST_VALUES: usize = 2_000_000;

/// The entries of one section, each with its ancestors' keys filled in. Templates and removed
/// entries are left out.
pub(super) fn entries(tree: &Node, section: &str, reading: &Reading) -> Vec<(Name, Node)> {
    let Some(node) = tree.get(section) else { return Vec::new() };
    let Some(written) = node.entries() else {
        let cause = format!("write each entry as [{section}.NAME], in single brackets");
        reading.note(Problem::new(&node.origin, cause));
        return Vec::new();
    };
    let mut family = Inheritance { written, reading, resolved: BTreeMap::new(), values: 0 };
    written
        .iter()
        .filter(|(_, node)| !node.is_false())
        .filter_map(|(name, node)| {
            let template = node.get("template").and_then(|flag| reading.read(flag));
            let entry = family.resolve(name, node, &mut Vec::new())?;
            (template != Some(true)).then(|| (name.clone(), entry))
        })
        .collect()
}

pub(super) fn is_template(entry: &Node) -> bool {
    entry.get("template").is_some_and(|flag| !flag.is_false())
}

struct Inheritance<'a> {
    written: &'a BTreeMap<Name, Node>,
    reading: &'a Reading,
    resolved: BTreeMap<Name, Option<Node>>,
    values: usize,
}

impl Inheritance<'_> {
    fn resolve(&mut self, name: &Name, node: &Node, line: &mut Vec<Name>) -> Option<Node> {
        if self.values > MOST_VALUES {
            return None;
        }
        if !self.resolved.contains_key(name) {
            line.push(name.clone());
            let entry = self.inherit(node, line);
            line.pop();
            self.resolved.insert(name.clone(), entry);
        }
        let entry = self.resolved.get(name)?.clone()?;
        self.values += entry.weight();
        if self.values > MOST_VALUES {
            let cause = format!("with inheritance, this section has over {MOST_VALUES} values");
            self.reading.note(Problem::new(&node.origin, cause));
        }
        Some(entry)
    }

    fn inherit(&mut self, node: &Node, line: &mut Vec<Name>) -> Option<Node> {
        let mut own = node.clone();
        own.remove("template");
        let Some(parents) = own.remove("extends") else { return Some(own) };
        let mut entry = Node::table(node.origin.clone());
        for parent in parents.items() {
            let name: Name = self.reading.read(parent)?;
            let written = self.written;
            let cause = match written.get(&name) {
                _ if line.contains(&name) => {
                    let cycle = line.iter().skip_while(|link| **link != name).chain([&name]);
                    let cycle: Vec<_> = cycle.map(Name::as_str).collect();
                    format!("inheritance goes in a circle: {}", cycle.join(" extends "))
                }
                _ if line.len() > MOST_ANCESTORS => format!("more than {MOST_ANCESTORS} ancestors"),
                None => {
                    let hint = suggestion(&name, written.keys().map(Name::as_str));
                    format!("there is no {name:?} in this section to extend{hint}")
                }
                Some(removal) if removal.is_false() => {
                    let cause = format!("{name:?} is removed, but other entries still extend it");
                    self.reading.note(Problem::new(&removal.origin, cause));
                    return None;
                }
                Some(found) => {
                    let mut ancestor = self.resolve(&name, found, line)?;
                    // A child is called by its own name.
                    ancestor.remove("name");
                    ancestor.remove("plural");
                    extend(&mut entry, ancestor);
                    continue;
                }
            };
            self.reading.note(Problem::new(&parent.origin, cause));
            return None;
        }
        extend(&mut entry, own);
        Some(Node { origin: node.origin.clone(), ..entry })
    }
}

/// Like an overriding file, except that tags add up, and `-tag` takes an inherited one away.
fn extend(entry: &mut Node, mut child: Node) {
    if let Some(Node { shape: Shape::List(inherited), .. }) = entry.get("tags")
        && let Some(keys) = child.entries_mut()
        && let Some(Node { shape: Shape::List(tags), .. }) = keys.get_mut("tags")
    {
        let mut all = inherited.clone();
        for tag in tags.drain(..) {
            match &tag.shape {
                Shape::Text(text) if text.starts_with('-') => {
                    all.retain(
                        |held| !matches!(&held.shape, Shape::Text(held) if *held == text[1..]),
                    );
                }
                _ => all.push(tag),
            }
        }
        *tags = all;
    }
    entry.merge(child);
}
