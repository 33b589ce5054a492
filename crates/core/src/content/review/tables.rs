//! Rows that never come up, and tables that lead nowhere.

use std::collections::{BTreeMap, BTreeSet};

use super::{Findings, Review};
use crate::content::node::Node;
use crate::content::table::{MOST_TABLES, NOTHING, Row};
use crate::content::{Content, Prototype};
use crate::data::Name;

impl<'a> Review<'a> {
    /// Each kind that a table can yield, through other tables too, and the most of it in one draw.
    pub fn yields(&self, table: &str) -> Vec<(&'a Prototype, u8)> {
        let (mut seen, mut left, mut kinds) = (BTreeSet::from([table]), vec![table], Vec::new());
        while let Some(table) = left.pop() {
            for (name, row) in rows(self.content, table) {
                match self.content.prototype(name) {
                    Some(kind) => kinds.push((kind, row.count[0].max(row.count[1]))),
                    None if seen.insert(name) => left.push(name),
                    None => {}
                }
            }
        }
        kinds
    }
}

fn rows<'a>(content: &'a Content, table: &str) -> &'a [(Name, Row)] {
    content.tables.get(table).map_or(&[], |table| &table.0)
}

/// The tables that a table's rows name. A prototype comes before a table of the same name.
fn inner<'a>(content: &'a Content, table: &str) -> impl Iterator<Item = &'a Name> + use<'a> {
    let is_table = |name: &&Name| content.prototype(name).is_none() && *name != NOTHING;
    rows(content, table).iter().map(|(name, _)| name).filter(is_table)
}

impl<'a> Findings<'a> {
    pub(super) fn review_tables(&mut self) {
        let (content, tables) = (self.content, self.entries("table"));
        for (table, node) in &tables {
            for (name, row) in rows(content, table) {
                let is_kind = content.prototype(name).is_some();
                let Some(node) = node.get(name) else { continue };
                self.review(node, |review| {
                    review.ascending("count");
                    let Row { from, to, .. } = row;
                    if from > to {
                        review.warn("", format!("never comes up: from, {from}, is above to, {to}"));
                    } else if !is_kind && review.has("count") {
                        review.warn("count", "is ignored on a row that names no kind");
                    }
                });
            }
        }
        let mut walk = Walk { tables: &tables, heights: BTreeMap::new(), trail: Vec::new() };
        content.tables.keys().for_each(|table| _ = self.height(table, &mut walk));
    }

    /// The most tables that a draw from this one passes through, leaving out those warned of.
    fn height(&mut self, table: &'a Name, walk: &mut Walk<'a, '_>) -> usize {
        if let Some(height) = walk.heights.get(table) {
            return *height;
        }
        walk.trail.push(table);
        let mut height = 1;
        for next in inner(self.content, table) {
            if let Some(first) = walk.trail.iter().position(|it| *it == next) {
                let circle: Vec<_> = walk.trail[first..].iter().copied().chain([next]).collect();
                let names: Vec<_> = circle.iter().map(|it| it.as_str()).collect();
                let cause = format!("tables name each other in a circle: {}", names.join(", "));
                self.blame_chain(&circle, walk.tables, &cause);
                continue;
            }
            let below = if walk.trail.len() < MOST_TABLES { self.height(next, walk) } else { 1 };
            if walk.trail.len() + below > MOST_TABLES {
                let chain: Vec<_> = walk.trail.iter().copied().chain([next]).collect();
                let cause = format!("a draw gives up after {MOST_TABLES} tables within tables");
                self.blame_chain(&chain, walk.tables, &cause);
            } else {
                height = height.max(1 + below);
            }
        }
        walk.trail.pop();
        walk.heights.insert(table, height);
        height
    }

    /// Blames the last row of a chain of tables that a user wrote, or else its last.
    fn blame_chain(&mut self, chain: &[&Name], tables: &BTreeMap<Name, Node>, cause: &str) {
        let links = chain.windows(2).filter_map(|link| tables.get(link[0])?.get(link[1]));
        if let Some(row) = links.max_by_key(|row| row.origin.is_users()) {
            self.notes.mistake(&row.origin, cause);
        }
    }
}

/// A depth-first search of the tables.
struct Walk<'a, 'n> {
    tables: &'n BTreeMap<Name, Node>,
    heights: BTreeMap<&'a Name, usize>,
    trail: Vec<&'a Name>,
}
