//! The engine's own keys on things, terrain, conditions, stats and settings.

use std::collections::BTreeMap;

use super::{Findings, Review};
use crate::content::node::{Node, Shape};
use crate::content::origin::Origin;
use crate::content::sheet::{BUILT_IN_STATS, Stat};
use crate::content::{Class, Condition, KindName, Prototype, Terrain, limits};

/// Readers of JSON stop at 128 levels, and saves and views put their own few around the content's.
const MOST_SENT_DEPTH: usize = 116;

/// The keys that only one class of thing reads.
const KEYS_OF_A_CLASS: [(&str, Class); 7] = [
    ("side", Class::Creature),
    ("strategy", Class::Creature),
    ("conditions", Class::Creature),
    ("wears", Class::Creature),
    ("slot", Class::Item),
    ("grants", Class::Item),
    ("flight", Class::Missile),
];

impl Findings<'_> {
    pub(super) fn review_entries(&mut self) {
        let content = self.content;
        for class in Class::ALL {
            self.review_section(class.section(), |name| content.prototype(name), prototype);
        }
        self.review_section("terrain", |name| content.terrain(name), terrain);
        self.review_section("condition", |name| content.condition(name), condition);
        self.review_section("stat", |name| content.stats.get(name), stat);
        self.review_section(
            "kit",
            |name| content.kits.get(name),
            |review, kit| {
                outfit(review, &kit.wears, &kit.carries);
            },
        );
        self.review(&content.tree, settings);
    }

    fn review_section<T>(
        &mut self,
        section: &str,
        get: impl Fn(&str) -> Option<T>,
        review: impl Fn(&mut Review<'_>, T),
    ) {
        for (name, node) in self.entries(section) {
            if let Some(entry) = get(&name) {
                self.review(&node, |it| review(it, entry));
            }
        }
    }
}

fn prototype(review: &mut Review<'_>, it: &Prototype) {
    for (key, class) in KEYS_OF_A_CLASS {
        if it.class() != class && review.has(key) {
            review.warn(key, format!("is ignored outside [{}]", class.section()));
        }
    }
    if it.class() == Class::Creature {
        for (name, stat) in &review.content.stats {
            // A user may narrow a stat in order to cut the built-in creatures down.
            let written = review.node.get("stats").and_then(|stats| stats.get(name));
            if let Some(node) = written.filter(|node| !node.origin.built_in) {
                within_stat(review, node, stat);
            }
        }
        if review.has("on_enter") {
            review.warn("on_enter", "is ignored, since no one can enter a creature's square");
        }
    } else if it.class() == Class::Item && it.slot().is_none() && review.has("grants") {
        review.warn("grants", "is ignored, since the item has no slot to be worn in");
    }
    if it.conditions().len() > limits::MOST_DOSES {
        review.warn("conditions", format!("only the first {} count", limits::MOST_DOSES));
    }
    review.within("flight.speed", 1..=100);
    review.within("flight.turning", 0..=4);
    outfit(review, &it.keys.wears, &it.keys.carries);
    it.parts.review(review);
}

fn within_stat(review: &mut Review<'_>, node: &Node, stat: &Stat) {
    let Some(value) = node.integer().and_then(|value| i32::try_from(value).ok()) else { return };
    let limited = stat.limit(value);
    if limited != value {
        review.warn_at(node, format!("{value} is beyond the stat's limit, so counts as {limited}"));
    }
}

fn outfit(review: &mut Review<'_>, wears: &[KindName], carries: &[KindName]) {
    let (content, most) = (review.content, limits::MOST_IN_AN_OUTFIT as usize - 1);
    if wears.len() + carries.len() > most {
        review.warn("carries", format!("nothing is made with more than {most} items"));
    }
    let mut worn = BTreeMap::<_, usize>::new();
    for item in wears.iter().filter_map(|kind| content.prototype(kind)) {
        let taken = worn.entry(item.slot()).or_default();
        *taken += 1;
        if *taken > content.room_in(item.slot()) {
            review
                .warn("wears", format!("{} is only carried, since its slot is full", item.kind()));
        }
    }
}

fn terrain(review: &mut Review<'_>, it: &Terrain) {
    if it.key().is_some() && it.opens_to().is_none() {
        review.warn("key", "is ignored, since there is no opens_to");
    }
    if it.is_solid() && it.acts_underfoot() {
        review.warn("underfoot", "is ignored, since no one can stand on what is solid");
    }
    it.parts.review(review);
}

fn condition(review: &mut Review<'_>, it: &Condition) {
    if it.keys.every.is_some() && it.keys.pulse.is_empty() {
        review.warn("every", "is ignored, since there is no pulse");
    }
    it.parts.review(review);
}

fn stat(review: &mut Review<'_>, it: &Stat) {
    let name = review.entry.keys().last();
    if let Some((_, _, range)) = BUILT_IN_STATS.iter().find(|it| name.is_some_and(|n| n == it.0)) {
        review.within("least", range.clone());
        review.within("most", range.clone());
    }
    match (it.least, it.most, review.node.get("default")) {
        (Some(least), Some(most), _) if least > most => {
            review.warn("", format!("its least, {least}, is above its most, {most}"));
        }
        (_, _, Some(default)) => within_stat(review, default, it),
        _ => {}
    }
}

fn settings(review: &mut Review<'_>) {
    let content = review.content;
    if let Some(node) = nested_beyond(&content.tree, MOST_SENT_DEPTH) {
        let origin = Origin { path: node.origin.path.entry(), ..node.origin.clone() };
        let cause = format!(
            "nests over {MOST_SENT_DEPTH} deep, which a log holds but no client of a server can read"
        );
        review.notes.mistake(&origin, cause);
    }
    content.settings.review(review);
    review.ascending("rules.fall_damage");
    review.within("rules.most_heroes", 1..=limits::MOST_CONTENDERS as i32);
    review.within("light.ambient", 0..=crate::content::FULL_LIGHT.into());
    if let Some(size) = content.blank.size.filter(|_| !content.blank.endless) {
        review.within("rules.restless", 0..=size.layers() - 1);
    }
    review.uses("creature", content.rules.hero());
    review.uses("ending", content.rules.fallen());
    if let Some(fill) = content.terrains().next().filter(|_| content.blank.fill.is_none()) {
        review.uses("terrain", fill.kind());
    }
    BUILT_IN_STATS.iter().for_each(|(name, ..)| review.uses("stat", name));
    crate::content::tag::ALL.iter().for_each(|name| review.uses("tags", name));
}

/// The first table or list that lies within this many others.
fn nested_beyond(node: &Node, depth: usize) -> Option<&Node> {
    match (&node.shape, depth.checked_sub(1)) {
        (Shape::List(_) | Shape::Table(_), None) => Some(node),
        (Shape::List(items), Some(depth)) => items.iter().find_map(|it| nested_beyond(it, depth)),
        (Shape::Table(entries), Some(depth)) => {
            entries.values().find_map(|it| nested_beyond(it, depth))
        }
        _ => None,
    }
}
