//! Content bound to code.

use std::any::TypeId;
use std::fmt;
use std::sync::Arc;

use serde::Deserialize;
use serde::de::Error;

use super::bind::{Binder, BoundFeature, BoundSubsystem, EffectList};
use super::{Forecaster, Interests, PlainSteps, Registry, Strategy, Subsystem, Verb};
use crate::attempt::{Act, Enter};
use crate::content::{
    Catalogue, Class, Content, ContentError, Effects, Node, Problem, Reading, Schema, Sources,
    check_references,
};
use crate::data::{Json, Name, NameMap};
use crate::event::Moved;
use crate::world::{Thing, World};

/// A game: its content, checked and bound to the code that it names. Cloning shares it.
#[derive(Clone)]
pub struct Ruleset(pub(crate) Arc<Bound>);

pub(crate) struct Bound {
    pub content: Arc<Content>,
    /// None, if it came from a save.
    pub sources: Sources,
    pub registry: Registry,
    defaults: Node,
    pub features: Vec<BoundFeature>,
    pub strategies: NameMap<Name, Box<dyn Strategy>>,
    pub verbs: NameMap<Name, Box<dyn Verb>>,
    pub subsystems: Vec<BoundSubsystem>,
    pub effects: Vec<EffectList>,
    /// The places of the subsystems that interpret actions.
    pub interpreting: Vec<usize>,
    /// Those that tick, each with the ticks between.
    pub ticking: Vec<(usize, u64)>,
    /// The places of those that a step calls, once for each call.
    pub stepping: Vec<usize>,
    /// Those that any subsystem minds.
    pub plain_steps: PlainSteps,
    recalling: Vec<usize>,
    reacting: Subscribers<TypeId>,
    intervening: Subscribers<TypeId>,
    disguising: Subscribers<Class>,
}

/// Places in the list of subsystems, by what they subscribe to. There are few enough of those that a
/// list is quicker than a map.
struct Subscribers<T>(Vec<(T, Vec<usize>)>);

impl Ruleset {
    /// Reads and checks content. What loads but will not play as written is in
    /// [`Ruleset::warnings`].
    ///
    /// # Errors
    ///
    /// Lists every mistake that keeps the content from loading, each with its file and line.
    pub fn new(sources: &Sources, registry: &Registry) -> Result<Self, ContentError> {
        Self::checked(&sources.merged().map_err(ContentError::new)?, sources, registry)
    }

    /// The content.
    pub fn content(&self) -> &Content {
        &self.0.content
    }

    /// The code that the content was bound to.
    pub fn registry(&self) -> &Registry {
        &self.0.registry
    }

    /// Help for everything in the content.
    pub fn catalogue(&self) -> Catalogue {
        self.content().catalogue()
    }

    pub(crate) fn from_tree(tree: &Node, registry: &Registry) -> Result<Self, ContentError> {
        Self::checked(tree, &Sources::new(), registry)
    }

    fn checked(tree: &Node, sources: &Sources, registry: &Registry) -> Result<Self, ContentError> {
        let reading = Reading::default();
        let mut bound = Bound::new(tree, sources, registry, &reading);
        finish(&bound.content, reading)?;
        bound.ask_about_steps();
        let hints = Forecaster::gather(&bound);
        // Nothing else shares the content yet.
        let content = Arc::get_mut(&mut bound.content);
        if let Some(palette) = content.and_then(|it| Arc::get_mut(&mut it.palette)) {
            palette.set_hints(hints);
        }
        Ok(Self(Arc::new(bound)))
    }

    /// Binds a host action's effects, which are numbered on from this ruleset's own.
    pub(crate) fn decree(
        &self,
        effects: &Json,
    ) -> Result<(Effects, Vec<EffectList>), ContentError> {
        let reading = Reading { first_effects: self.0.effects.len(), ..Reading::default() };
        let unfit = |why: serde_json::Error| ContentError::new(vec![Problem::custom(why)]);
        let first = reading.read(&Node::deserialize(effects).map_err(unfit)?).unwrap_or_default();
        let lists =
            Binder { registry: self.registry(), defaults: &self.0.defaults, reading: &reading }
                .effects();
        finish(self.content(), reading).map(|()| (first, lists))
    }

    /// The strategy that a creature follows, with its name.
    #[inline]
    pub(crate) fn strategy_of(&self, creature: Thing<'_>) -> Option<(&Name, &dyn Strategy)> {
        self.0.strategies.nth(creature.strategy_number()?).map(|(name, it)| (name, &**it))
    }

    #[inline]
    pub(crate) fn reacting_to(&self, event: TypeId) -> &[usize] {
        self.0.reacting.to(event)
    }

    #[inline]
    pub(crate) fn intervening_in(&self, attempt: TypeId) -> &[usize] {
        self.0.intervening.to(attempt)
    }

    /// The subsystems of a world that have a say in recalls.
    pub(crate) fn recalling<'a>(
        &'a self,
        world: &'a World,
    ) -> impl Iterator<Item = &'a dyn Subsystem> {
        let all = self.0.recalling.iter().map(|place| &self.0.subsystems[*place]);
        all.filter(|it| it.runs_in(world)).map(|it| &*it.subsystem)
    }

    pub(crate) fn disguising(&self, class: Class) -> impl Iterator<Item = &BoundSubsystem> {
        self.0.disguising.to(class).iter().map(|place| &self.0.subsystems[*place])
    }
}

impl Bound {
    /// It is only fit for use if `reading` ends up with no problems.
    pub(super) fn new(
        tree: &Node,
        sources: &Sources,
        registry: &Registry,
        reading: &Reading,
    ) -> Self {
        let defaults = registry.defaults.merged().unwrap_or_else(|problems| {
            problems.into_iter().for_each(|problem| reading.note(problem));
            Node::table(Default::default())
        });
        let schema =
            Schema { parts: &registry.parts, settings: &registry.settings, defaults: &defaults };
        let (content, specs) = Content::load(tree, schema, reading);
        let binder = Binder { registry, defaults: &defaults, reading };
        let subsystems = binder.subsystems(specs.subsystems);
        let bound = Bound {
            content: Arc::new(content),
            sources: sources.clone(),
            defaults: defaults.clone(),
            registry: registry.clone(),
            features: binder.features(specs.features),
            strategies: binder.strategies(specs.strategies),
            verbs: binder.verbs(specs.verbs),
            interpreting: (0..subsystems.len())
                .filter(|it| subsystems[*it].interests.actions)
                .collect(),
            ticking: (subsystems.iter().enumerate())
                .filter_map(|(place, it)| Some((place, it.interests.period?.get().into())))
                .collect(),
            stepping: Vec::new(),
            plain_steps: PlainSteps::all(),
            recalling: (0..subsystems.len())
                .filter(|it| subsystems[*it].interests.recalls)
                .collect(),
            reacting: Subscribers::of(&subsystems, |it| &it.events, &[TypeId::of::<Moved>()]),
            intervening: Subscribers::of(
                &subsystems,
                |it| &it.attempts,
                &[TypeId::of::<Act>(), TypeId::of::<Enter>()],
            ),
            disguising: Subscribers::of(&subsystems, |it| &it.sightings, &[]),
            subsystems,
            // Last, since any of the others may hold effects.
            effects: binder.effects(),
        };
        binder.check_names(tree);
        bound
    }

    fn ask_about_steps(&mut self) {
        let [act, enter] =
            [TypeId::of::<Act>(), TypeId::of::<Enter>()].map(|it| self.intervening.to(it));
        self.stepping = [act, enter, self.reacting.to(TypeId::of::<Moved>())].concat();
        if self.interpreting.is_empty() {
            let minded =
                |place: &usize| self.subsystems[*place].subsystem.plain_steps(&self.content);
            self.plain_steps =
                self.stepping.iter().map(minded).fold(PlainSteps::none(), PlainSteps::and);
        }
    }
}

impl BoundSubsystem {
    #[inline]
    pub fn runs_in(&self, world: &World) -> bool {
        self.dormant.is_none_or(|hash| world.setting.awakened.contains_hashed(&self.name, hash))
    }
}

fn finish(content: &Content, reading: Reading) -> Result<(), ContentError> {
    check_references(content, &reading);
    let problems = reading.problems.into_inner();
    if problems.is_empty() { Ok(()) } else { Err(ContentError::new(problems)) }
}

impl<T: Copy + Eq> Subscribers<T> {
    /// The `commonest` come first.
    fn of(
        subsystems: &[BoundSubsystem],
        types: fn(&Interests) -> &Vec<T>,
        commonest: &[T],
    ) -> Self {
        let wanted = subsystems.iter().flat_map(|it| types(&it.interests));
        let mut subscribers = Vec::new();
        for id in commonest.iter().chain(wanted) {
            if subscribers.iter().all(|(listed, _)| listed != id) {
                let wants = |place: &usize| types(&subsystems[*place].interests).contains(id);
                subscribers.push((*id, (0..subsystems.len()).filter(wants).collect()));
            }
        }
        Self(subscribers)
    }

    #[inline]
    fn to(&self, wanted: T) -> &[usize] {
        self.0.iter().find(|(id, _)| *id == wanted).map_or(&[], |(_, places)| places)
    }
}

/// Rulesets are equal if their content is.
impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        self.content().tree == other.content().tree
    }
}

impl Eq for Ruleset {}

impl fmt::Debug for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Ruleset").field(self.content()).finish()
    }
}
