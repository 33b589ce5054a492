//! Rules that run alongside the engine's.

use std::any::{Any, TypeId};
use std::num::NonZeroU32;

use super::{Context, Forecaster, PlainSteps, Recall, Senses, Witness};
use crate::action::{Action, Rejection};
use crate::content::{Class, Content, Hints, Review};
use crate::event::{Event, Happening};
use crate::view::{Facts, Sighting};
use crate::world::{Alarm, Fault, TURN, Thing};

/// A rule of the game's own: it alters or cancels attempts, reacts to events, wakes on a schedule,
/// and masks or adds to what is seen.
///
/// In the content, `[subsystem.NAME]` takes `use`, `order` (lowest first, then by name) and `dormant`
/// (it does nothing until a feature or another behaviour awakens it).
#[expect(unused_variables, reason = "the defaults do nothing")]
pub trait Subsystem: Any + Send + Sync + 'static {
    /// Which attempts, events and sightings it is called for, and how often it ticks. Asked once.
    fn interests(&self) -> Interests;

    /// Which plain steps it minds, if its interests take in [`Act`](crate::attempt::Act),
    /// [`Enter`](crate::attempt::Enter) or [`Moved`](crate::event::Moved). It must do nothing about
    /// any other, since it may or may not be called for those. Asked once.
    fn plain_steps(&self, content: &Content) -> PlainSteps {
        PlainSteps::all()
    }

    /// Refuses an action, gives another to take in its place, or leaves it be with `Ok(None)`. It is
    /// called for every creature's actions, the game's verbs included, if [`Interests::actions`] asks.
    ///
    /// It has only [`Senses`], so a refusal gives nothing away and costs a hero no time, and legal
    /// actions, steps and routes all follow it. Later subsystems see the replacement. Asked from here,
    /// the senses answer by the engine's rules alone.
    ///
    /// # Errors
    /// The refusal.
    fn interpret(&self, senses: &Senses<'_>, action: &Action) -> Result<Option<Action>, Rejection> {
        Ok(None)
    }

    /// Alters or cancels something that is about to happen.
    ///
    /// # Errors
    ///
    /// A fault is reported as an event, and what was changed before it stays.
    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// Reacts to an event. Reactions queue in order until the deed that caused them is complete, so
    /// those it names may have moved or died since.
    ///
    /// # Errors
    ///
    /// A fault is reported as an event, and what was changed before it stays.
    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        Ok(())
    }

    /// Runs at each multiple of [`Interests::every`].
    ///
    /// # Errors
    ///
    /// A fault is reported as an event, and what was changed before it stays.
    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        Ok(())
    }

    /// Runs when an alarm that was set for it rings.
    ///
    /// # Errors
    ///
    /// A fault is reported as an event, and what was changed before it stays.
    fn wake(&self, cx: &mut Context<'_>, alarm: &Alarm) -> Result<(), Fault> {
        Ok(())
    }

    /// How many turns a hero could [rewind](Action::Rewind) at this subsystem's expense. The engine
    /// allows no more than the history holds, and never past a hero's death.
    fn rewind_reach(&self, witness: &Witness<'_>) -> u32 {
        0
    }

    /// Declares what a recall or a rewind spends, and what outlasts it.
    fn recall(&self, recall: &mut Recall<'_>) {}

    /// Masks or adds to what someone knows of a thing, in views, senses and sentences alike. It is
    /// called for the classes given to [`Interests::sighting`].
    fn disguise(&self, witness: &Witness<'_>, thing: Thing<'_>, sighting: &mut Sighting) {}

    /// Adds facts to someone's view.
    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {}

    /// Warns of parameters that will not work as written.
    fn review(&self, review: &mut Review<'_>) {}

    /// Says what its rule means for players: which tags hinder, say. Asked once.
    fn hint(&self, forecaster: &Forecaster<'_>, hints: &mut Hints) {}
}

/// What a [`Subsystem`] subscribes to.
#[derive(Clone, Debug, Default)]
pub struct Interests {
    pub(crate) events: Vec<TypeId>,
    pub(crate) attempts: Vec<TypeId>,
    pub(crate) sightings: Vec<Class>,
    pub(crate) only_facts: bool,
    pub(crate) actions: bool,
    pub(crate) recalls: bool,
    pub(crate) period: Option<NonZeroU32>,
}

impl Interests {
    /// Nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reacts to events of this type.
    #[must_use]
    pub fn event<T: Happening>(mut self) -> Self {
        self.events.push(TypeId::of::<T>());
        self
    }

    /// Intervenes in attempts of this type: one of [`attempt`](crate::attempt), or a game's own.
    #[must_use]
    pub fn attempt<T: Any>(mut self) -> Self {
        self.attempts.push(TypeId::of::<T>());
        self
    }

    /// [Interprets](Subsystem::interpret) actions.
    #[must_use]
    pub fn actions(self) -> Self {
        Self { actions: true, ..self }
    }

    /// Has a say in [recalls](Subsystem::recall) and [rewinds](Subsystem::rewind_reach).
    #[must_use]
    pub fn recalls(self) -> Self {
        Self { recalls: true, ..self }
    }

    /// Disguises things of this class.
    #[must_use]
    pub fn sighting(mut self, class: Class) -> Self {
        self.sightings.push(class);
        self
    }

    /// Only adds facts to sightings, so need not be called when a thing is merely named.
    #[must_use]
    pub fn only_facts(self) -> Self {
        Self { only_facts: true, ..self }
    }

    /// Ticks once in this many turns; never, for 0.
    #[must_use]
    pub fn every(self, turns: u32) -> Self {
        Self { period: NonZeroU32::new(turns.saturating_mul(TURN)), ..self }
    }
}

/// Something that is about to happen, as subsystems see it one after another.
#[derive(Debug)]
pub struct Attempt<'a> {
    pub(crate) value: &'a mut dyn Any,
    pub(crate) cancelled: bool,
}

impl Attempt<'_> {
    /// The attempt as its own type, if it is of that type.
    pub fn get<T: Any>(&mut self) -> Option<&mut T> {
        self.value.downcast_mut()
    }

    /// Stops it. Later subsystems are not asked, and a creature that tried it still spends its turn.
    pub fn cancel(&mut self) {
        self.cancelled = true;
    }
}
