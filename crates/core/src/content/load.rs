//! From the merged tree to [`Content`].

use std::borrow::Borrow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::node::Node;
use super::rules::{Recall, Rules};
use super::sheet::Stat;
use super::table::Table;
use super::{
    Class, Condition, Content, Fixture, Hints, Light, Look, Palette, PartReaders, Parts, Problem,
    Prototype, Reading, Sheet, Sources, StatName, Template, Terrain, inherit, tag,
};
use crate::data::{Name, NameMap, suggestion};
use crate::id::KindId;

const SECTIONS: [&str; 25] = [
    "game",
    "rules",
    "recall",
    "world",
    "light",
    "tags",
    "slots",
    "wording",
    "hints",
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

/// What a registry adds to the engine's reading of content.
pub(crate) struct Schema<'a> {
    pub parts: &'a PartReaders,
    pub settings: &'a PartReaders,
    pub defaults: &'a Node,
}

impl Content {
    /// The result is only fit for use if `reading` ends up with no problems.
    pub(crate) fn load(tree: &Node, schema: Schema<'_>, reading: &Reading) -> (Self, Specs) {
        let Schema { parts, settings, defaults } = schema;
        let loader = Loader { tree, parts, reading };
        let sections = || SECTIONS.into_iter().chain(settings.keys().copied());
        for (key, node) in tree.entries().into_iter().flatten() {
            if !sections().any(|section| key == section) {
                loader
                    .note(node, format!("unknown section {key:?}{}", suggestion(key, sections())));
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
        let mut tags: NameMap<Name, String> = loader.settings("tags");
        for name in tag::ALL {
            tags.get_or_default(name.into());
        }
        let prototypes = loader.prototypes(&stats);
        let names = |specs: &[(Name, Node)]| specs.iter().map(|(name, _)| name.clone()).collect();
        let description = |node: &Node| reading.read(node.get("description")?);
        let rules: Rules = loader.settings("rules");
        let diagonals = rules.diagonals;
        let has_light = tree.get("light").is_some_and(|it| !it.is_false());
        let light: Option<Box<Light>> = has_light.then(|| loader.settings("light"));
        let mut content = Self {
            tree: tree.clone(),
            rules,
            recall: loader.settings("recall"),
            blank: loader.settings("world"),
            showing: loader.settings("game"),
            palette: Arc::new(Palette {
                terrains: loader.terrains(light.as_deref()),
                fixtures: fixtures(&prototypes),
                hints: Hints { tags: loader.settings("hints"), ..Hints::default() },
                diagonals,
            }),
            light,
            void: Terrain::void(),
            kinds: prototypes.iter().map(|it| (it.key().clone(), it.id)).collect(),
            prototypes,
            conditions: loader.conditions(),
            tables: (loader.entries("table").into_iter())
                .filter_map(|(name, node)| Some((name, Table::read(&node, reading)?)))
                .collect(),
            stats,
            tags,
            slots: loader.settings("slots"),
            sides: loader.section("side"),
            enmities: Vec::new(),
            kits: loader.section("kit"),
            endings: loader.section("ending"),
            verbs: (specs.verbs.iter())
                .map(|(name, node)| (name.clone(), description(node).unwrap_or_default()))
                .collect(),
            strategies: names(&specs.strategies),
            subsystems: names(&specs.subsystems),
            wording: loader.wording(defaults),
            settings: Parts::read(&tree.over(Some(defaults)), settings, reading),
        };
        if content.rules.fallen.is_none() {
            content.endings.get_or_default(content.rules.fallen().into());
        }
        content.number_names();
        loader.check(&content);
        (content, specs)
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
    fn section<K, T>(&self, section: &str) -> NameMap<K, T>
    where
        K: Borrow<str> + for<'a> From<&'a str>,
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

    fn terrains(&self, light: Option<&Light>) -> Vec<Terrain> {
        let read = |(place, (kind, node)): (usize, (Name, Node))| {
            let (look, keys, parts) = self.described(&kind, &node, &["underfoot"]);
            let underfoot = node.get("underfoot").and_then(|node| self.reading.read(node));
            let (underfoot, number) = (underfoot.unwrap_or_default(), (place + 1) as u8);
            let glow = light.map_or(0, |it| it.radius_of(&kind));
            Terrain { kind, look, keys, parts, underfoot, number, glow, settles: None }
        };
        self.entries("terrain").into_iter().enumerate().map(read).collect()
    }

    fn conditions(&self) -> NameMap<Name, Condition> {
        let read = |(kind, node): (Name, Node)| {
            let (look, keys, parts) = self.described(&kind, &node, &[]);
            (kind.clone(), Condition { kind, look: Arc::new(look), keys, parts })
        };
        self.entries("condition").into_iter().map(read).collect()
    }

    fn prototypes(&self, stats: &NameMap<StatName, Stat>) -> Vec<Prototype> {
        let mut written: BTreeMap<Name, (Class, Node)> = BTreeMap::new();
        for class in Class::ALL {
            for (kind, node) in self.entries(class.section()) {
                match written.get(&kind) {
                    Some((other, first)) => {
                        let (blamed, class) =
                            if node.origin.built_in { (first, class) } else { (&node, *other) };
                        let cause = format!("there is already a [{}.{kind}]", class.section());
                        self.note(blamed, cause);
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
                let defaults =
                    stats.iter().map(|(name, it)| (name.clone(), it.default.unwrap_or(0)));
                base.stats.merge(defaults, |given, _| given);
                sheet = base.clone().limited(stats);
            }
            let (look, sheet) = (Arc::new(look), Arc::new(sheet));
            let (id, side_number, strategy_number) = (KindId(id), None, None);
            Prototype {
                id,
                kind,
                class,
                look,
                base,
                sheet,
                keys,
                parts,
                side_number,
                strategy_number,
            }
        };
        (0..u16::MAX).zip(written).map(read).collect()
    }

    fn wording(&self, defaults: &Node) -> NameMap<Name, Template> {
        let built_in = Sources::new().with("", include_str!("wording.toml")).merged().ok();
        if let Some(node) = self.tree.get("wording").filter(|node| node.entries().is_none()) {
            self.note(node, "write sentences under [wording]".into());
        }
        [built_in.as_ref(), Some(defaults), Some(self.tree)]
            .into_iter()
            .filter_map(|tree| tree?.get("wording")?.entries())
            .flatten()
            .filter_map(|(key, node)| Some((key.clone(), Template::read(node, self.reading)?)))
            .collect()
    }

    /// What no single entry can tell.
    fn check(&self, content: &Content) {
        // Of the places that could be changed to mend it, a user's is blamed first.
        let demand = |holds: bool, paths: &[&[&str]], cause: String| {
            let reach = |path: &&[&str]| {
                path.iter().fold(self.tree, |node, key| node.get(key).unwrap_or(node))
            };
            let blamed = paths.iter().map(reach).min_by_key(|it| !it.origin.is_users());
            if let Some(node) = blamed.filter(|_| !holds) {
                self.note(node, cause);
            }
        };
        let Content { rules, recall, .. } = content;
        let is = |kind: &str, class| content.prototype(kind).map(|it| it.class() == class);
        let is_broken = |section| self.tree.get(section).is_some_and(|it| it.entries().is_none());
        let hero = rules.hero();
        demand(
            is(hero, Class::Creature).unwrap_or(rules.hero.is_some() || is_broken("creature")),
            &[&["rules", "hero"], &["creature", hero]],
            format!("heroes need a [creature.{hero}]"),
        );
        let terrains = content.palette.terrains.len();
        demand(
            (1..=255).contains(&terrains) || is_broken("terrain"),
            &[&["terrain"]],
            format!("there must be 1 to 255 kinds of [terrain.NAME], not {terrains}"),
        );
        demand(
            (1..=Rules::MOST_NESTING).contains(&rules.nesting),
            &[&["rules", "nesting"]],
            format!("nesting runs from 1 to {}", Rules::MOST_NESTING),
        );
        demand(
            recall.turns <= Recall::MOST_TURNS,
            &[&["recall", "turns"]],
            format!("history holds at most {} turns", Recall::MOST_TURNS),
        );
        for verb in content.showing.key.keys() {
            let known = suggestion(verb, content.verbs.keys().map(Name::as_str));
            let cause = format!("there is no [verb.{verb}] for this key{known}");
            demand(content.verbs.contains_key(verb), &[&["game", "key", verb]], cause);
        }
        demand(
            !content.blank.endless || content.blank.size.is_none_or(|it| it.layers() > 1),
            &[&["world", "size"], &["world", "endless"]],
            "an endless world holds at least 2 layers".into(),
        );
        let sealed = content.blank.sealed.as_ref().and_then(|it| content.terrain(it));
        demand(
            sealed.is_none_or(|it| !it.is_solid()),
            &[&["world", "sealed"]],
            "someone may be standing on the stairs, so they cannot become solid".into(),
        );
        let outfits = (content.prototypes())
            .map(|it| (it.class().section(), it.kind(), &it.keys.carries, &it.keys.wears))
            .chain(content.kits.iter().map(|(name, it)| ("kit", &**name, &it.carries, &it.wears)));
        for (section, name, carries, wears) in outfits {
            for item in carries.iter().chain(wears) {
                let fits = is(item, Class::Item) != Some(false);
                demand(
                    fits,
                    &[&[section, name]],
                    format!("{item} is not an item, so cannot be carried"),
                );
            }
            for item in wears {
                let fits = content.prototype(item).is_none_or(|it| it.slot().is_some());
                demand(
                    fits,
                    &[&[section, name, "wears"], &["item", item, "slot"]],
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
