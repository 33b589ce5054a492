//! From the merged tree to [`Content`].

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::node::{Node, Sources};
use super::rules::{Recall, Rules};
use super::sheet::Stat;
use super::table::Table;
use super::{
    Class, Condition, Content, Fixture, Look, Palette, PartReaders, Parts, Problem, Prototype,
    Reading, Sheet, StatName, Template, Terrain, inherit, tag,
};
use crate::data::{Name, suggestion};
use crate::id::KindId;

const SECTIONS: [&str; 22] = [
    "rules",
    "recall",
    "world",
    "tags",
    "slots",
    "wording",
    "stat",
    "side",
    "kit",
    "ending",
    "terrain",
    "condition",
    "table",
    "creature",
    "missile",
    "item",
    "trap",
    "scenery",
    "feature",
    "strategy",
    "subsystem",
    "verb",
];

/// The entries that name behaviours. Their parameters mean nothing until a ruleset binds them.
pub(crate) struct Specs {
    pub features: Vec<(Name, Node)>,
    pub strategies: Vec<(Name, Node)>,
    pub subsystems: Vec<(Name, Node)>,
    pub verbs: Vec<(Name, Node)>,
}

impl Content {
    /// The result is only fit for use if `reading` ends up with no problems.
    pub(crate) fn load(tree: &Node, parts: &PartReaders, reading: &Reading) -> (Self, Specs) {
        let loader = Loader { tree, parts, reading };
        for (key, node) in tree.entries().into_iter().flatten() {
            if !SECTIONS.contains(&key.as_str()) {
                loader.note(node, format!("unknown section {key:?}{}", suggestion(key, SECTIONS)));
            }
        }
        let specs = Specs {
            features: loader.entries("feature"),
            strategies: loader.entries("strategy"),
            subsystems: loader.entries("subsystem"),
            verbs: loader.entries("verb"),
        };
        let mut stats = loader.section("stat");
        Stat::add_built_in(&mut stats);
        let mut tags: BTreeMap<Name, String> = loader.settings("tags");
        for name in tag::ALL {
            tags.entry(name.into()).or_default();
        }
        let prototypes = loader.prototypes(&stats);
        let names = |specs: &[(Name, Node)]| specs.iter().map(|(name, _)| name.clone()).collect();
        let description = |node: &Node| reading.read(node.get("description")?);
        let mut content = Self {
            tree: tree.clone(),
            rules: loader.settings("rules"),
            recall: loader.settings("recall"),
            blank: loader.settings("world"),
            palette: Arc::new(Palette {
                terrains: loader.terrains(),
                fixtures: fixtures(&prototypes),
            }),
            void: Terrain::void(),
            prototypes,
            conditions: loader.conditions().into(),
            tables: (loader.entries("table").into_iter())
                .filter_map(|(name, node)| Some((name, Table::read(&node, reading)?)))
                .collect(),
            stats,
            tags,
            slots: loader.settings("slots"),
            sides: loader.section("side").into(),
            kits: loader.section("kit"),
            endings: loader.section("ending"),
            verbs: (specs.verbs.iter())
                .map(|(name, node)| (name.clone(), description(node).unwrap_or_default()))
                .collect(),
            strategies: names(&specs.strategies),
            subsystems: names(&specs.subsystems),
            wording: loader.wording().into(),
        };
        if content.rules.fallen.is_none() {
            content.endings.entry(content.rules.fallen().into()).or_default();
        }
        loader.check(&content);
        (content, specs)
    }
}

/// Notes each name that was read and that `content` does not declare.
pub(crate) fn check_references(content: &Content, reading: &Reading) {
    fn keys<V>(map: &BTreeMap<Name, V>) -> BTreeSet<&str> {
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
    for reference in reading.references.take() {
        let (what, name) = (reference.what, reference.name);
        let names: &BTreeSet<&str> = known.entry(what).or_insert_with(|| declared(what));
        if !names.contains(name.as_str()) {
            // Suggestions cost names × mistakes, which a hostile file could make enormous.
            let few = reading.problems.borrow().len() < 200;
            let hint = if few { suggestion(&name, names.iter().copied()) } else { String::new() };
            reading.note(Problem::new(&reference.origin, format!("unknown {what} {name:?}{hint}")));
        }
    }
}

struct Loader<'a> {
    tree: &'a Node,
    parts: &'a PartReaders,
    reading: &'a Reading,
}

impl Loader<'_> {
    fn note(&self, node: &Node, cause: String) {
        self.reading.note(Problem::new(&node.origin, cause));
    }

    fn entries(&self, section: &str) -> Vec<(Name, Node)> {
        inherit::entries(self.tree, section, self.reading)
    }

    fn settings<T: DeserializeOwned + Default>(&self, section: &str) -> T {
        self.tree.get(section).and_then(|node| self.reading.read(node)).unwrap_or_default()
    }

    /// A broken entry still gets its name, so that one mistake is reported once.
    fn section<K, T>(&self, section: &str) -> BTreeMap<K, T>
    where
        K: Ord + for<'a> From<&'a str>,
        T: DeserializeOwned + Default,
    {
        let read = |(name, node): (Name, Node)| {
            (name.as_str().into(), self.reading.read(&node).unwrap_or_default())
        };
        self.entries(section).into_iter().map(read).collect()
    }

    /// An entry's look, the engine's keys, and the game's.
    fn described<T>(&self, name: &str, node: &Node, also: &[&str]) -> (Look, T, Parts)
    where
        T: DeserializeOwned + Default,
    {
        let beside: Vec<_> =
            Look::KEYS.iter().chain(self.parts.keys()).chain(also).copied().collect();
        (
            Look::read(name, node, self.reading),
            self.reading.read_beside(node, &beside).unwrap_or_default(),
            Parts::read(node, self.parts, self.reading),
        )
    }

    fn terrains(&self) -> Vec<Terrain> {
        let read = |(kind, node): (Name, Node)| {
            let (look, keys, parts) = self.described(&kind, &node, &["underfoot"]);
            let underfoot = node.get("underfoot").and_then(|node| self.reading.read(node));
            Terrain { kind, look, keys, parts, underfoot: underfoot.unwrap_or_default() }
        };
        self.entries("terrain").into_iter().map(read).collect()
    }

    fn conditions(&self) -> BTreeMap<Name, Condition> {
        let read = |(kind, node): (Name, Node)| {
            let (look, keys, parts) = self.described(&kind, &node, &[]);
            (kind.clone(), Condition { kind, look: Arc::new(look), keys, parts })
        };
        self.entries("condition").into_iter().map(read).collect()
    }

    fn prototypes(&self, stats: &BTreeMap<StatName, Stat>) -> Vec<Prototype> {
        let mut written: BTreeMap<Name, (Class, Node)> = BTreeMap::new();
        for class in Class::ALL {
            for (kind, node) in self.entries(class.section()) {
                match written.get(&kind) {
                    Some((other, _)) => {
                        self.note(
                            &node,
                            format!("there is already a {} {kind:?}", other.section()),
                        );
                    }
                    None => _ = written.insert(kind, (class, node)),
                }
            }
        }
        if written.len() > u16::MAX.into() {
            self.note(self.tree, format!("there are more than {} prototypes", u16::MAX));
        }
        let read = |(id, (kind, (class, node))): (u16, (Name, (Class, Node)))| {
            let (look, keys, parts): (_, super::prototype::PrototypeKeys, _) =
                self.described(&kind, &node, &[]);
            let mut base = Sheet { stats: keys.stats.clone(), tags: keys.tags.clone() };
            let mut sheet = base.clone();
            if class == Class::Creature {
                for (name, stat) in stats {
                    let given = base.stats.get(name).copied();
                    base.stats.insert(name.clone(), given.or(stat.default).unwrap_or(0));
                }
                sheet = base.clone().limited(stats);
            }
            let (look, sheet) = (Arc::new(look), Arc::new(sheet));
            Prototype { id: KindId(id), kind, class, look, base, sheet, keys, parts }
        };
        (0..u16::MAX).zip(written).map(read).collect()
    }

    fn wording(&self) -> BTreeMap<Name, Template> {
        let built_in = Sources::new().with("", include_str!("wording.toml")).merged().ok();
        if let Some(node) = self.tree.get("wording").filter(|node| node.entries().is_none()) {
            self.note(node, "write sentences under [wording]".into());
        }
        [built_in.as_ref(), Some(self.tree)]
            .into_iter()
            .filter_map(|tree| tree?.get("wording")?.entries())
            .flatten()
            .filter_map(|(key, node)| Some((key.clone(), Template::read(node, self.reading)?)))
            .collect()
    }

    /// What no single entry can tell.
    fn check(&self, content: &Content) {
        let demand = |holds: bool, path: &[&str], cause: String| {
            if !holds {
                self.note(
                    path.iter().fold(self.tree, |node, key| node.get(key).unwrap_or(node)),
                    cause,
                );
            }
        };
        let Content { rules, recall, .. } = content;
        let is = |kind: &str, class| content.prototype(kind).map(|it| it.class() == class);
        let hero = rules.hero();
        demand(
            is(hero, Class::Creature).unwrap_or(rules.hero.is_some()),
            &["rules", "hero"],
            format!("heroes need a [creature.{hero}]"),
        );
        let terrains = content.palette.terrains.len();
        demand(
            (1..=255).contains(&terrains),
            &["terrain"],
            format!("there must be 1 to 255 kinds of [terrain.NAME], not {terrains}"),
        );
        demand(
            (1..=Rules::MOST_NESTING).contains(&rules.nesting),
            &["rules", "nesting"],
            format!("nesting runs from 1 to {}", Rules::MOST_NESTING),
        );
        demand(
            recall.turns <= Recall::MOST_TURNS,
            &["recall", "turns"],
            format!("history holds at most {} turns", Recall::MOST_TURNS),
        );
        let outfits = (content.prototypes())
            .map(|it| (it.class().section(), it.kind(), &it.keys.carries, &it.keys.wears))
            .chain(content.kits.iter().map(|(name, it)| ("kit", &**name, &it.carries, &it.wears)));
        for (section, name, carries, wears) in outfits {
            for item in carries.iter().chain(wears) {
                let fits = is(item, Class::Item) != Some(false);
                demand(
                    fits,
                    &[section, name],
                    format!("{item} is not an item, so cannot be carried"),
                );
            }
            for item in wears {
                let fits = content.prototype(item).is_none_or(|it| it.slot().is_some());
                demand(
                    fits,
                    &[section, name, "wears"],
                    format!("{item} has no slot to be worn in"),
                );
            }
        }
    }
}

fn fixtures(prototypes: &[Prototype]) -> BTreeMap<KindId, Fixture> {
    let fixture = |it: &Prototype| Fixture {
        kind: it.kind.clone(),
        class: it.class,
        look: it.look.clone(),
        sheet: it.sheet.clone(),
    };
    prototypes.iter().filter(|it| it.class.is_fixture()).map(|it| (it.id, fixture(it))).collect()
}
