//! What one file changes of those before it.

use std::fmt;

use super::Sources;
use super::node::Node;
use super::origin::{Origin, Path};
use crate::data::{harmless, to_json};

/// A value that a file sets over what earlier files, or the defaults, said. New entries are none.
#[derive(Clone, Debug)]
pub struct Override {
    pub(super) path: Path,
    pub(super) new: Node,
    pub(super) old: Option<Node>,
}

impl Override {
    /// The file that sets it.
    pub fn file(&self) -> &str {
        &self.new.origin.file
    }

    /// The line, counted from 1.
    pub fn line(&self) -> Option<u32> {
        self.new.origin.line
    }

    /// Its dotted key, such as `creature.rat.stats.health`.
    pub fn key(&self) -> String {
        self.path.to_string()
    }

    /// What it is set to. `false` removes an entry.
    pub fn value(&self) -> serde_json::Value {
        to_json(&self.new)
    }

    /// What it was, unless it was inherited or a default.
    pub fn before(&self) -> Option<serde_json::Value> {
        self.old.as_ref().map(to_json)
    }

    /// Where it is written, for a warning.
    pub(super) fn origin(&self, of: &Node) -> Origin {
        Origin { path: self.path.clone(), ..of.origin.clone() }
    }

    fn collect(path: &Path, new: &Node, old: Option<&Node>, all: &mut Vec<Self>) {
        let is_new_entry = match path.keys() {
            [section, _] if matches!(section.as_str(), "tags" | "slots") => true,
            [section, _] if matches!(section.as_str(), "rules" | "world" | "wording") => false,
            [_, _] => new.entries().is_some(),
            _ => false,
        };
        match new.entries() {
            _ if is_new_entry && old.is_none() => {}
            Some(entries) if old.map_or(path.keys().len() < 3, |old| old.entries().is_some()) => {
                for (key, node) in entries {
                    Self::collect(&path.join(key), node, old.and_then(|old| old.get(key)), all);
                }
            }
            _ => all.push(Self { path: path.clone(), new: new.clone(), old: old.cloned() }),
        }
    }
}

impl fmt::Display for Override {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { path, new, old } = self;
        let change = match old {
            Some(old) if new.is_false() && old.entries().is_some() => "is removed".into(),
            Some(old) => format!("= {} (was {})", brief(new), brief(old)),
            None => format!("= {}", brief(new)),
        };
        f.write_str(&harmless(&format!("{}: {path} {change}", new.origin)))
    }
}

/// A value as JSON, cut to fit on a line.
pub(super) fn brief(value: &Node) -> String {
    let text = to_json(value).to_string();
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

impl Sources {
    /// Those that a user's file makes or suffers, in order of file and line.
    pub(crate) fn overrides(&self) -> Vec<Override> {
        let mut all = Vec::new();
        _ = self.merge_each(&mut |changes, tree| {
            let first = all.len();
            Override::collect(&Path::default(), changes, Some(tree), &mut all);
            all[first..].sort_by_key(Override::line);
        });
        all.retain(|it| [&it.new].into_iter().chain(&it.old).any(|it| it.origin.is_users()));
        all
    }
}
