//! The five traits that a game's behaviour is written in, and what binds them to content.
//!
//! A behaviour is a value deserialised from its parameters in the content. It must not change: what
//! it needs to keep goes in a [`Memory`](crate::Memory).

pub mod attempt;
mod bind;
mod context;
mod forecast;
mod fuel;
mod mind;
mod plain_steps;
mod planned_verb;
mod recall;
mod registry;
mod ruleset;
mod senses;
mod subsystem;
mod warnings;
mod world_builder;

pub(crate) use bind::{BoundFeature, EffectList};
pub use context::{Context, Target};
pub use forecast::Forecaster;
pub(crate) use fuel::Fuel;
pub use mind::Mind;
pub use plain_steps::PlainSteps;
pub use planned_verb::PlannedVerb;
pub use recall::Recall;
pub use registry::Registry;
pub use ruleset::Ruleset;
pub(crate) use senses::Flows;
pub use senses::{Senses, Witness};
pub use subsystem::{Attempt, Interests, Subsystem};
pub(crate) use world_builder::NewHero;
pub use world_builder::WorldBuilder;

use crate::action::{Action, Arg, Rejection};
use crate::content::{Consequence, Hints, Review};
use crate::id::ThingId;
use crate::world::{Fault, Thing};

/// Adds something to a world being built.
///
/// In the content, `[feature.NAME]` takes `use` (the registered name, if it is not `NAME`), `order`
/// (lowest first, then by name) and `layers = [first, last]` (negative counts from the bottom; layer
/// 0 unless set). The feature is built once on each of those layers, each time with its own dice.
///
/// In an endless world, a `last` below 0 means every later level too. The feature then runs inside
/// [`step`](crate::step), and is a rule like any other: it may use no floats, and once released it may not
/// change what it builds.
pub trait Feature: Send + Sync + 'static {
    /// Builds on [`WorldBuilder::layer`]. A fault fails the whole world, naming this feature.
    ///
    /// # Errors
    ///
    /// If it cannot be built there.
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault>;

    /// Warns of parameters that will not work as written.
    fn review(&self, review: &mut Review<'_>) {
        let _ = review;
    }
}

/// Chooses a creature's action from what it knows. In the content: `[strategy.NAME]`.
pub trait Strategy: Send + Sync + 'static {
    /// The same actions as a hero's. If it is refused, the creature waits.
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action;

    /// Warns of parameters that will not work as written.
    fn review(&self, review: &mut Review<'_>) {
        let _ = review;
    }

    /// Whether it has nothing to do but pass the time. Under `[rules.idle]`, such a creature acts
    /// seldom or never while it is far from every contender.
    fn is_idle(&self, me: Thing<'_>) -> bool {
        let _ = me;
        false
    }

    /// If it starts no fight with those who keep their distance: how near, in columns plus rows,
    /// is too near. See [`Witness::tolerance`].
    fn tolerance(&self) -> Option<u32> {
        None
    }
}

/// An action of the game's own, written `do NAME ARGUMENTS`. In the content: `[verb.NAME]`, with a
/// `description` for help. [`PlannedVerb`] spares one with arguments from reading them twice.
pub trait Verb: Send + Sync + 'static {
    /// The arguments worth listing among the legal actions. Those that [`Verb::check`] refuses are
    /// left out. By default, the verb with no arguments.
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        let _ = senses;
        vec![Vec::new()]
    }

    /// Whether the actor may try. Having only [`Senses`], a refusal can give nothing away.
    ///
    /// # Errors
    ///
    /// The reason that the actor is given for not trying.
    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection>;

    /// Does it, with arguments that passed the check. Returns the ticks that it takes at normal
    /// pace, which is usually [`TURN`](crate::TURN).
    ///
    /// # Errors
    ///
    /// A fault is reported as an event, and what was changed before it stays.
    fn perform(&self, cx: &mut Context<'_>, actor: ThingId, args: &[Arg]) -> Result<u32, Fault>;

    /// Warns of parameters that will not work as written.
    fn review(&self, review: &mut Review<'_>) {
        let _ = review;
    }

    /// Says what it does under its `name` in the content, so that players can aim it and be
    /// warned. Asked once.
    fn hint(&self, name: &str, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        let _ = (name, forecaster, hints);
    }
}

/// Changes things. In the content, wherever [`Effects`](crate::content::Effects) go.
pub trait Effect: Send + Sync + 'static {
    /// Applies it once.
    ///
    /// # Errors
    ///
    /// A fault is reported as an event, and what was changed before it stays.
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault>;

    /// Warns of parameters that will not work as written.
    fn review(&self, review: &mut Review<'_>) {
        let _ = review;
    }

    /// What may come of it that a player would want to foresee. Unless this says otherwise,
    /// exploring keeps off terrain that has it underfoot.
    fn forecast(&self, forecaster: &Forecaster<'_>) -> Vec<Consequence> {
        let _ = forecaster;
        vec![Consequence::Unknown]
    }
}
