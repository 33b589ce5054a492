//! Building a world: from the content's features, or square by square.

use std::any::Any;

use crate::content::Content;
use crate::data::{Bag, Memory, Name};
use crate::dice::Dice;
use crate::extend::{BoundFeature, NewHero, Ruleset, WorldBuilder};
use crate::geometry::{Point, Size};
use crate::id::ThingId;
use crate::ledger::Ledger;
use crate::world::{Era, Fault, ThingMut, World};

/// The choices that make one game differ from another under the same ruleset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    seed: u64,
    size: Option<Size>,
    heroes: Vec<NewHero>,
    remembered: Bag,
    learned: Bag,
}

impl Setup {
    /// One hero with the usual kit, in the world that this seed gives.
    pub fn seed(seed: u64) -> Self {
        let (remembered, learned) = Default::default();
        Self { seed, size: None, heroes: vec![NewHero::default()], remembered, learned }
    }

    /// Another size than the content's.
    #[must_use]
    pub fn size(self, size: Size) -> Self {
        Self { size: Some(size), ..self }
    }

    /// Another kit for the hero added last.
    #[must_use]
    pub fn kit(mut self, kit: &str) -> Self {
        if let Some(hero) = self.heroes.last_mut() {
            hero.kit = Some(kit.into());
        }
        self
    }

    /// No heroes, until they are added or join. Time stands still without one.
    #[must_use]
    pub fn without_heroes(self) -> Self {
        Self { heroes: Vec::new(), ..self }
    }

    /// One more hero.
    #[must_use]
    pub fn hero(mut self, name: &str) -> Self {
        self.heroes.push(NewHero { name: Some(name.into()), ..NewHero::default() });
        self
    }

    /// Starts the world with a memory, which features can read.
    #[must_use]
    pub fn remember<T: Memory>(mut self, memory: T) -> Self {
        self.remembered.remember(memory);
        self
    }

    /// Starts the ledger with a memory.
    #[must_use]
    pub fn learn<T: Memory>(mut self, memory: T) -> Self {
        self.learned.remember(memory);
        self
    }
}

/// Why a game could not be started.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BuildError {
    /// A feature did not fit.
    #[error("the feature {feature:?} failed on layer {layer} of a {size} world: {cause}")]
    #[non_exhaustive]
    Feature {
        /// Its key in the content.
        feature: Name,
        /// The layer that it was building on.
        layer: i32,
        /// The size of the world.
        size: Size,
        /// What it said.
        cause: Fault,
    },
    /// A hero could not join.
    #[error("a hero cannot start: {0}")]
    Hero(crate::Rejection),
}

impl WorldBuilder {
    /// A world full of the content's `fill` terrain, with nothing in it. Its size is the setup's,
    /// or else the content's, or else 1 × 1 × 1.
    pub fn new(ruleset: &Ruleset, setup: Setup) -> Self {
        let content = &ruleset.0.content;
        let size = setup.size.or(content.blank.size).unwrap_or(Size::MIN).with_top(0);
        let mut world = World::blank(content, size, content.fill());
        world.seed = setup.seed;
        world.memory = setup.remembered.into();
        world.setting_mut().parameters = content.blank.parameters.clone();
        let kitted = |hero: NewHero| NewHero {
            kit: hero.kit.or(content.rules.kit.as_deref().cloned()),
            ..hero
        };
        Self {
            ruleset: ruleset.clone(),
            world,
            ledger: Ledger { memory: setup.learned, ..Ledger::default() },
            heroes: setup.heroes.into_iter().map(kitted).collect(),
            dice: Dice::new(setup.seed, 0, "builder"),
            layer: 0,
            era: Era::Creation,
            notes: Vec::new(),
        }
    }

    /// Builds the content's features, in their order.
    ///
    /// # Errors
    ///
    /// The first feature that does not fit, with its layer and the cause.
    pub fn generate(&mut self) -> Result<(), BuildError> {
        let (ruleset, size) = (self.ruleset.clone(), self.size());
        for bound in &ruleset.0.features {
            for layer in
                size.depths().filter(|layer| self.covers(bound, *layer)).collect::<Vec<_>>()
            {
                self.layer = layer;
                self.build_feature(bound, self.world.seed)?;
            }
        }
        self.layer = 0;
        Ok(())
    }

    /// For features to build on a layer inside a step. No one in its world sees anything.
    pub(crate) fn in_play(ruleset: &Ruleset, mut world: World, layer: i32) -> Self {
        world.suspend_sight();
        let (dice, era) = (Dice::new(world.seed, 0, "builder"), Era::Play);
        let (ledger, heroes, notes) = Default::default();
        Self { ruleset: ruleset.clone(), world, ledger, heroes, dice, layer, era, notes }
    }

    /// Builds the features that cover the present layer, in their order.
    pub(crate) fn generate_layer(&mut self, seed: u64) -> Result<(), BuildError> {
        for bound in &self.ruleset.clone().0.features {
            if self.covers(bound, self.layer) {
                self.build_feature(bound, seed)?;
            }
        }
        Ok(())
    }

    /// A world that goes on has no bottom to count from: `last` is then open, and `first` is counted
    /// in the layers that it began with.
    fn covers(&self, bound: &BoundFeature, layer: i32) -> bool {
        let [first, last] = bound.layers.map(|z| if z < 0 { self.size().layers() + z } else { z });
        let is_open = self.goes_on() && bound.layers[0] >= 0 && bound.layers[1] < 0;
        layer >= first && (is_open || layer <= last)
    }

    fn build_feature(&mut self, bound: &BoundFeature, seed: u64) -> Result<(), BuildError> {
        let (layer, size) = (self.layer, self.size());
        self.dice = Dice::new(seed, layer as u64, &format!("feature {}", bound.name));
        let failed =
            |cause| BuildError::Feature { feature: bound.name.clone(), layer, size, cause };
        bound.feature.build(self).map_err(failed)
    }

    /// Whether this is inside a step, where every result has to be the same on every machine and in
    /// every release. The layer above is then finished and lived in, and has left no notes.
    pub fn is_in_play(&self) -> bool {
        self.era == Era::Play
    }

    /// Whether more levels may come below those that are held.
    pub fn goes_on(&self) -> bool {
        self.is_in_play() || self.content().blank.endless
    }

    /// Whether a kind may be made now. What pays for a recall is made only with the world.
    pub fn can_make(&self, kind: &str) -> bool {
        let (content, prototype) = (self.content(), self.content().prototype(kind));
        let pays =
            prototype.zip(content.recall_cost()).is_some_and(|(it, tag)| it.sheet().has(tag));
        !(pays && self.is_in_play())
    }

    /// The world so far.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The ruleset. A clone of it lets the content stay borrowed while the world changes.
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// The content.
    pub fn content(&self) -> &Content {
        self.ruleset.content()
    }

    /// The size of the world.
    pub fn size(&self) -> Size {
        self.world.size()
    }

    /// The layer that the present feature is to build on.
    pub fn layer(&self) -> i32 {
        self.layer
    }

    /// The present feature's own dice for this layer.
    pub fn dice(&mut self) -> &mut Dice {
        &mut self.dice
    }

    /// The world and the dice at once, to pick among its squares.
    pub fn world_and_dice(&mut self) -> (&World, &mut Dice) {
        (&self.world, &mut self.dice)
    }

    /// A value that features leave for later ones, such as a list of rooms. It is not part of the
    /// finished world.
    #[expect(clippy::expect_used, reason = "it was just added")]
    pub fn note<T: Any + Default + Send>(&mut self) -> &mut T {
        if !self.notes.iter().any(|note| note.is::<T>()) {
            self.notes.push(Box::new(T::default()));
        }
        self.notes.iter_mut().find_map(|note| note.downcast_mut()).expect("a note of this type")
    }

    /// Changes a square's terrain. It cannot become solid under a creature.
    ///
    /// # Errors
    ///
    /// If the terrain is unknown, or a square is outside the world or would be solid under a
    /// creature.
    pub fn set_terrain(&mut self, at: Point, terrain: &str) -> Result<(), Fault> {
        self.world.set_terrain(at, terrain)
    }

    /// Changes many squares, looking the terrain up once.
    ///
    /// # Errors
    ///
    /// If the terrain is unknown, or a square is outside the world or would be solid under a
    /// creature.
    pub fn fill(
        &mut self,
        squares: impl IntoIterator<Item = Point>,
        terrain: &str,
    ) -> Result<(), Fault> {
        let id = self.world.terrain_id(terrain)?;
        squares.into_iter().try_for_each(|at| self.world.set_terrain_id(at, id))
    }

    /// Says where heroes join.
    ///
    /// # Errors
    ///
    /// If the square is outside the world.
    pub fn set_start(&mut self, at: Point) -> Result<(), Fault> {
        self.world.inside(at).map(|()| self.world.setting_mut().start = at)
    }

    /// Makes a thing on a square. A creature needs it vacant.
    ///
    /// # Errors
    ///
    /// If the kind is unknown, the square is outside the world or cannot take a creature, or the
    /// world has too many things.
    pub fn spawn(&mut self, kind: &str, at: Point) -> Result<ThingId, Fault> {
        self.world.spawn(kind, at, self.era)
    }

    /// Makes an item in a pack or a container.
    ///
    /// # Errors
    ///
    /// If the kind is no item, or the holder is gone, full or nested too deep.
    pub fn spawn_in(&mut self, kind: &str, holder: ThingId) -> Result<ThingId, Fault> {
        self.world.spawn_in(kind, holder, self.era)
    }

    /// An item's holder wears or wields it.
    ///
    /// # Errors
    ///
    /// If no creature holds it that has room for it in a slot.
    pub fn equip(&mut self, item: ThingId) -> Result<(), Fault> {
        self.world.wear(item)
    }

    /// Removes a thing that is no contender, with all that it holds.
    ///
    /// # Errors
    ///
    /// If there is no such thing, or it is a contender.
    pub fn remove(&mut self, thing: ThingId) -> Result<(), Fault> {
        if self.world.get(thing)?.is_contender() {
            return Err(Fault::new(format!("{thing} is a contender, so cannot be removed")));
        }
        self.world.erase(thing);
        Ok(())
    }

    /// Changes a thing.
    ///
    /// # Errors
    ///
    /// If there is no such thing.
    pub fn edit(&mut self, thing: ThingId) -> Result<ThingMut<'_>, Fault> {
        self.world.edit(thing)
    }

    /// Makes a creature a contender, as [`Context::enlist`](crate::Context::enlist) does.
    ///
    /// # Errors
    ///
    /// If it is not a creature, or there are too many contenders.
    pub fn enlist(&mut self, who: ThingId) -> Result<(), Fault> {
        self.world.enlist(who, None)
    }

    /// Keeps a memory on the world.
    pub fn remember<T: Memory>(&mut self, memory: T) {
        self.world.remember(memory);
    }

    /// Changes one of the world's parameters.
    pub fn set_parameter(&mut self, name: &str, value: i32) {
        self.world.set_parameter(name, value);
    }

    /// Turns on a dormant subsystem.
    ///
    /// # Errors
    ///
    /// If the content has no such subsystem.
    pub fn awaken(&mut self, subsystem: &str) -> Result<(), Fault> {
        self.world.awaken(subsystem)
    }
}
