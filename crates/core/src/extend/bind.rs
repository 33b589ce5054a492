//! Turns the content's entries into behaviours.

use serde::de::DeserializeOwned;

use super::registry::Makers;
use super::{Effect, Feature, Interests, Registry, Strategy, Subsystem, Verb};
use crate::action::is_verb;
use crate::content::{Node, Problem, Reading, Shape};
use crate::data::{Name, NameHash, NameMap, suggestion};

pub(crate) type EffectList = Vec<(Name, Box<dyn Effect>)>;

pub(crate) struct BoundFeature {
    pub name: Name,
    pub layers: [i32; 2],
    pub feature: Box<dyn Feature>,
}

pub(crate) struct BoundSubsystem {
    pub name: Name,
    /// The hash of its name, if it does nothing until it is awakened.
    pub dormant: Option<NameHash>,
    pub interests: Interests,
    pub subsystem: Box<dyn Subsystem>,
}

type Entries = Vec<(Name, Node)>;

pub(super) struct Binder<'a> {
    pub registry: &'a Registry,
    pub defaults: &'a Node,
    pub reading: &'a Reading,
}

impl Binder<'_> {
    pub fn features(&self, entries: Entries) -> Vec<BoundFeature> {
        let bind = |(name, node): (Name, Node)| {
            let beside = ["use", "order", "layers"];
            let feature = self.make(&self.registry.features, "feature", &name, &node, &beside)?;
            Some(BoundFeature { name, layers: self.key(&node, "layers"), feature })
        };
        self.ordered(entries).filter_map(bind).collect()
    }

    pub fn subsystems(&self, entries: Entries) -> Vec<BoundSubsystem> {
        let bind = |(name, node): (Name, Node)| {
            let beside = ["use", "order", "dormant"];
            let subsystem =
                self.make(&self.registry.subsystems, "subsystem", &name, &node, &beside)?;
            let dormant = self.key::<bool>(&node, "dormant").then(|| NameHash::of(&name));
            let interests = subsystem.interests();
            Some(BoundSubsystem { name, dormant, interests, subsystem })
        };
        self.ordered(entries).filter_map(bind).collect()
    }

    pub fn strategies(&self, entries: Entries) -> NameMap<Name, Box<dyn Strategy>> {
        let bind = |(name, node): (Name, Node)| {
            let strategy =
                self.make(&self.registry.strategies, "strategy", &name, &node, &["use"])?;
            Some((name, strategy))
        };
        entries.into_iter().filter_map(bind).collect()
    }

    pub fn verbs(&self, entries: Entries) -> NameMap<Name, Box<dyn Verb>> {
        let bind = |(name, node): (Name, Node)| {
            if !is_verb(&name) {
                self.note(&node, "a verb's name is made of a-z, 0-9, - and _".into());
            }
            let verb =
                self.make(&self.registry.verbs, "verb", &name, &node, &["use", "description"])?;
            Some((name, verb))
        };
        entries.into_iter().filter_map(bind).collect()
    }

    /// Binds every list of effects read so far, and the lists that those turn out to hold.
    pub fn effects(&self) -> Vec<EffectList> {
        let bind = |node: &Node| {
            let bare = Node::table(node.origin.clone());
            let (name, parameters): (Name, _) = match (&node.shape, node.get("effect")) {
                (Shape::Text(name), _) => (name.clone(), &bare),
                (_, Some(name)) => (self.reading.read(name)?, node),
                _ => {
                    self.note(node, "write an effect as { effect = \"NAME\", ... }".into());
                    return None;
                }
            };
            let effect =
                self.make(&self.registry.effects, "effect", &name, parameters, &["effect"])?;
            Some((name, effect))
        };
        let next = |index: usize| self.reading.effects.borrow().get(index).cloned();
        (0..).map_while(next).map(|list| list.items().iter().filter_map(bind).collect()).collect()
    }

    /// Notes wording for events, and switches, that the registry does not have.
    pub fn check_names(&self, tree: &Node) {
        let kinds = || self.registry.event_kinds();
        for (key, node) in tree.get("wording").and_then(Node::entries).into_iter().flatten() {
            let kind = key.split_once('.').map_or(key.as_str(), |(kind, _)| kind);
            if !kinds().any(|known| known == kind) {
                self.note(
                    node,
                    format!("no event {kind:?} is registered{}", suggestion(kind, kinds())),
                );
            }
        }
        let switches = tree.get("rules").and_then(|rules| rules.get("switches"));
        for node in switches.map_or(&[][..], Node::items) {
            if let Shape::Text(name) = &node.shape
                && !self.registry.switches().any(|it| name == it)
            {
                self.note(
                    node,
                    format!("the rule switch {name:?} is unknown; a later release may have it"),
                );
            }
        }
    }

    fn make<T: ?Sized>(
        &self,
        makers: &Makers<T>,
        what: &str,
        key: &Name,
        node: &Node,
        beside: &[&str],
    ) -> Option<Box<T>> {
        let used = node.get("use").filter(|_| beside.contains(&"use"));
        let name = used.map_or(Some(key.clone()), |name| self.reading.read(name))?;
        let Some(make) = makers.get(name.as_str()) else {
            if let Shape::List(_) = node.shape {
                self.note(node, node.not_a_table().into());
                return None;
            }
            let hint = suggestion(&name, makers.keys().copied());
            self.note(used.unwrap_or(node), format!("no {what} {name:?} is registered{hint}"));
            return None;
        };
        make(&node.over(self.defaults.get(what).and_then(|it| it.get(&name))), beside, self.reading)
    }

    fn ordered(&self, mut entries: Entries) -> impl Iterator<Item = (Name, Node)> {
        entries.sort_by_cached_key(|(_, node)| self.key::<i32>(node, "order"));
        entries.into_iter()
    }

    fn key<T: DeserializeOwned + Default>(&self, node: &Node, key: &str) -> T {
        node.get(key).and_then(|node| self.reading.read(node)).unwrap_or_default()
    }

    fn note(&self, node: &Node, cause: String) {
        self.reading.note(Problem::new(&node.origin, cause));
    }
}
