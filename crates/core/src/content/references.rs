//! Checks that every name which was read stands for something.

use std::collections::{BTreeMap, BTreeSet};

use super::inherit::is_template;
use super::reader::Reference;
use super::{Content, Problem, Prototype, Reading, Terrain};
use crate::data::{Name, NameMap, suggestion};

/// Notes each name that was read and that `content` does not declare.
pub(crate) fn check_references(content: &Content, reading: &Reading) {
    fn keys<V>(map: &NameMap<Name, V>) -> BTreeSet<&str> {
        map.keys().map(Name::as_str).collect()
    }
    let kinds = || content.prototypes().map(Prototype::kind);
    let declared = |what| match what {
        "kind" => kinds().collect(),
        "kind or table" => kinds().chain(keys(&content.tables)).collect(),
        "terrain" => content.terrains().map(Terrain::kind).collect(),
        "condition" => content.conditions.keys().map(Name::as_str).collect(),
        "stat" => content.stats.keys().map(|name| name.as_str()).collect(),
        "tag" => keys(&content.tags),
        "slot" => keys(&content.slots),
        "side" => content.sides.keys().map(Name::as_str).collect(),
        "strategy" => content.strategies.iter().map(Name::as_str).collect(),
        "subsystem" => content.subsystems.iter().map(Name::as_str).collect(),
        "table" => keys(&content.tables),
        "ending" => keys(&content.endings),
        _ => keys(&content.kits),
    };
    let mut known = BTreeMap::new();
    let mut removals = BTreeMap::<_, BTreeSet<_>>::new();
    for reference in reading.references.take() {
        let Reference { what, name, origin } = &reference;
        let names: &BTreeSet<&str> = known.entry(*what).or_insert_with(|| declared(*what));
        let sections = || reference.sections().iter().filter_map(|it| content.tree.get(it));
        // A section that is no table has been reported, and took all its names with it.
        if names.contains(name.as_str())
            || origin.is_default()
            || sections().any(|it| it.entries().is_none())
        {
            continue;
        }
        match sections().find_map(|it| it.get(name)).filter(|it| it.origin.is_users()) {
            Some(entry) if origin.built_in && (entry.is_false() || is_template(entry)) => {
                removals.entry((&entry.origin, name.clone())).or_default().insert(origin.clone());
            }
            _ => {
                // Suggestions cost names × mistakes, which a hostile file could make enormous.
                let few = reading.problems.borrow().len() < 200;
                let hint = suggestion(name, names.iter().copied().take_while(|_| few));
                reading.note(Problem::new(origin, format!("unknown {what} {name:?}{hint}")));
            }
        }
    }
    for ((removal, name), uses) in removals {
        let uses: Vec<_> = uses.iter().map(ToString::to_string).collect();
        let cause = format!("{name:?} is removed, but is still named at {}", uses.join(", "));
        reading.note(Problem::new(removal, cause));
    }
}
