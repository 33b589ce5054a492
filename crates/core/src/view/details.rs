//! The parts of a view that cost most and are read least, worked out when first asked for.

use std::fmt;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Sighting;
use crate::action::Action;
use crate::data::Bag;
use crate::id::{Slot, ThingId};

/// A pack by slot, worked out once however many actions are checked against it.
#[derive(Debug, Default)]
pub(crate) struct Pack {
    /// None, if it came over the wire.
    pub ids: Vec<ThingId>,
    pub items: Vec<Sighting>,
    /// The first slot of each stack, and its count.
    pub stacks: OnceLock<Vec<(Slot, usize)>>,
}

/// Where details come from. It gives the same answers whenever it is asked.
pub(crate) trait Source: Send + Sync {
    fn pack(&self) -> Arc<Pack>;
    fn facts(&self) -> Bag;
    fn actions(&self, pack: &Arc<Pack>) -> Vec<Action>;
    fn accepts(&self, action: &Action) -> bool;
}

#[derive(Clone, Default)]
pub(crate) struct Details {
    source: Option<Arc<dyn Source>>,
    pack: OnceLock<Arc<Pack>>,
    facts: OnceLock<Bag>,
    actions: OnceLock<Vec<Action>>,
}

/// All of them, as they are compared and sent.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Whole<P, F, A> {
    pack: P,
    facts: F,
    actions: A,
}

impl Details {
    pub fn from_source(source: Arc<dyn Source>) -> Self {
        Self { source: Some(source), ..Self::default() }
    }

    pub fn pack(&self) -> &Arc<Pack> {
        self.pack.get_or_init(|| self.ask(|it| it.pack()))
    }

    pub fn facts(&self) -> &Bag {
        self.facts.get_or_init(|| self.ask(|it| it.facts()))
    }

    pub fn actions(&self) -> &[Action] {
        self.actions.get_or_init(|| self.ask(|it| it.actions(self.pack())))
    }

    pub fn lists(&self, action: &Action) -> bool {
        match (&self.source, self.actions.get(), action) {
            // These are listed whenever they would be accepted, so the list can wait.
            (
                Some(source),
                None,
                Action::Wait | Action::Move(_) | Action::Ascend | Action::Descend,
            ) => source.accepts(action),
            _ => self.actions().contains(action),
        }
    }

    /// Lists a rewind among the actions of a view that was received, if it has any.
    pub fn with_rewind(mut self, reach: u32) -> Self {
        if let Some(actions) = self.actions.get_mut().filter(|it| reach > 0 && !it.is_empty()) {
            actions.push(Action::Rewind(reach));
        }
        self
    }

    fn ask<T: Default>(&self, question: impl FnOnce(&dyn Source) -> T) -> T {
        self.source.as_deref().map(question).unwrap_or_default()
    }

    fn whole(&self) -> Whole<&[Sighting], &Bag, &[Action]> {
        Whole { pack: &self.pack().items, facts: self.facts(), actions: self.actions() }
    }
}

impl PartialEq for Details {
    fn eq(&self, other: &Self) -> bool {
        self.whole() == other.whole()
    }
}

impl Eq for Details {}

impl fmt::Debug for Details {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.whole().fmt(f)
    }
}

impl Serialize for Details {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        // The wire's first version has no word for a rewind, so the view's reach stands for it.
        let whole = self.whole();
        let listed = whole.actions.iter().filter(|it| !matches!(it, Action::Rewind(_)));
        Whole { pack: whole.pack, facts: whole.facts, actions: listed.collect::<Vec<_>>() }
            .serialize(out)
    }
}

impl<'de> Deserialize<'de> for Details {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let Whole { pack, facts, actions } = Whole::<_, Bag, Vec<Action>>::deserialize(input)?;
        let pack = Arc::new(Pack { items: pack, ..Pack::default() });
        Ok(Self { source: None, pack: pack.into(), facts: facts.into(), actions: actions.into() })
    }
}
