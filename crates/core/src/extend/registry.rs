//! The code that content may name.

use std::collections::BTreeSet;
use std::fmt;

use serde::de::DeserializeOwned;

use super::{Effect, Feature, Strategy, Subsystem, Verb};
use crate::content::{Node, Part, PartReaders, Parts, Reading, Sources, switch};
use crate::data::{Erased, Json, Memory, Name, NameMap};
use crate::event::{ENGINE_KINDS, Happening};

/// Reads a behaviour from an entry, of which the engine takes the given keys.
pub(super) type Makers<T> = NameMap<&'static str, fn(&Node, &[&str], &Reading) -> Option<Box<T>>>;
type MemoryReader = fn(&Json) -> Result<Erased, serde_json::Error>;

/// A game's code, by name. Content picks from it and gives parameters; a save needs the registry
/// that its game was made with, or a later one.
///
/// Registering a name again replaces what had it.
#[derive(Clone, Default)]
pub struct Registry {
    name: Option<Name>,
    pub(super) features: Makers<dyn Feature>,
    pub(super) strategies: Makers<dyn Strategy>,
    pub(super) verbs: Makers<dyn Verb>,
    pub(super) effects: Makers<dyn Effect>,
    pub(super) subsystems: Makers<dyn Subsystem>,
    pub(super) parts: PartReaders,
    pub(super) settings: PartReaders,
    pub(super) defaults: Sources,
    pub(crate) memories: NameMap<&'static str, MemoryReader>,
    switches: BTreeSet<&'static str>,
    events: NameMap<&'static str, Option<&'static [&'static str]>>,
}

macro_rules! register {
    ($($method:ident: $trait:ident in $makers:ident;)*) => {$(
        #[doc = concat!("Registers a [`", stringify!($trait), "`], to be read from its parameters.")]
        #[must_use]
        pub fn $method<T: $trait + DeserializeOwned>(mut self, name: &'static str) -> Self {
            self.$makers.insert(name, |node, beside, reading| {
                Some(Box::new(reading.read_beside::<T>(node, beside)?))
            });
            self
        }
    )*};
}

impl Registry {
    /// The engine alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says which game this is the code of. New logs note it, so that another game can tell whose
    /// they are. It is no part of a state or a save.
    #[must_use]
    pub fn named(self, game: &str) -> Self {
        Self { name: Some(game.into()), ..self }
    }

    /// The game's name, if it was [given](Registry::named).
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    register! {
        feature: Feature in features;
        strategy: Strategy in strategies;
        verb: Verb in verbs;
        effect: Effect in effects;
        subsystem: Subsystem in subsystems;
    }

    /// Registers a key for prototypes, terrain and conditions.
    #[must_use]
    pub fn part<T: Part>(mut self) -> Self {
        self.parts.insert(T::NAME, Parts::add::<T>);
        self
    }

    /// Registers a section of the content's own, `[NAME]`, for values that several behaviours share.
    /// They read it with [`Content::settings`](crate::content::Content::settings).
    #[must_use]
    pub fn settings<T: Part>(mut self) -> Self {
        self.settings.insert(T::NAME, Parts::add::<T>);
        self
    }

    /// Gives values for what the content leaves out: a behaviour's parameters under its trait and
    /// registered name, as in `[effect.coins]`; registered [settings](Registry::settings); and
    /// `[wording]`.
    ///
    /// They turn nothing on, and are no part of a save, so changing one changes what old logs mean.
    /// The names in them need not exist in the content.
    #[must_use]
    pub fn defaults(self, toml: &str) -> Self {
        Self { defaults: self.defaults.with("", toml).built_in(), ..self }
    }

    /// Registers a memory, so that saves that hold one can be loaded.
    #[must_use]
    pub fn memory<T: Memory>(mut self) -> Self {
        self.memories.insert(T::NAME, |json| T::deserialize(json).map(Erased::memory));
        self
    }

    /// Registers an event, so that content can word it and tools can search for it.
    #[must_use]
    pub fn event<T: Happening>(mut self) -> Self {
        self.events.insert(T::KIND, T::FIELDS);
        self
    }

    /// Registers a change to what a step computes, such as a bug fix, that old logs must not get.
    ///
    /// List it under `switches` in the content's `[rules]`, and read it in one place with
    /// [`Content::switch`](crate::content::Content::switch). Old logs carry their own content,
    /// without it.
    #[must_use]
    pub fn switch(mut self, name: &'static str) -> Self {
        self.switches.insert(name);
        self
    }

    /// Every behaviour: its trait in lower case, such as `effect`, and its name.
    pub fn behaviours(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        fn named<T: ?Sized>(
            what: &'static str,
            makers: &Makers<T>,
        ) -> impl Iterator<Item = (&'static str, &'static str)> {
            makers.keys().map(move |name| (what, *name))
        }
        (named("feature", &self.features).chain(named("strategy", &self.strategies)))
            .chain(named("verb", &self.verbs))
            .chain(named("effect", &self.effects))
            .chain(named("subsystem", &self.subsystems))
    }

    /// The engine's [own switches](switch), and then the registered ones.
    pub fn switches(&self) -> impl Iterator<Item = &'static str> {
        switch::ALL.iter().chain(&self.switches).copied()
    }

    /// The engine's kinds of event, and then the registered ones.
    pub fn event_kinds(&self) -> impl Iterator<Item = &'static str> {
        ENGINE_KINDS.iter().map(|(kind, _)| *kind).chain(self.events.keys().copied())
    }

    /// The [fields](Happening::FIELDS) of a kind of event. `None` if the kind is unknown, or does
    /// not declare them.
    pub fn event_fields(&self, kind: &str) -> Option<&'static [&'static str]> {
        let engine = ENGINE_KINDS.iter().find(|it| it.0 == kind).map(|it| it.1);
        engine.or_else(|| self.events.get(kind).copied())?
    }
}

impl fmt::Debug for Registry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry")
            .field("features", &Vec::from_iter(self.features.keys()))
            .field("strategies", &Vec::from_iter(self.strategies.keys()))
            .field("verbs", &Vec::from_iter(self.verbs.keys()))
            .field("effects", &Vec::from_iter(self.effects.keys()))
            .field("subsystems", &Vec::from_iter(self.subsystems.keys()))
            .finish_non_exhaustive()
    }
}
