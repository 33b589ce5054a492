//! How creatures choose what to do. Ranges are Manhattan.
//!
//! Each strategy is a [`Habit`], under the [`Instinct`] that all creatures share: rage, fear and
//! inborn traits come before habit, so none of them needs to swap a strategy out and back.

mod calm;
mod guide;
mod hunt;
mod peaceful;
mod skirmisher;
mod steering;
mod tactics;
mod territorial;
mod ways;

use serde::Deserialize;
use undelve_core::content::{Review, StrategyName};
use undelve_core::{
    Action, Context, Effect, Fault, Mind, Registry, Senses, Strategy, Target, Thing,
};

pub use hunt::Trail;
pub use steering::{step_away, step_towards};
pub use territorial::Post;

use super::roles::Roles;
use super::{elements, powers};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .strategy::<Instinct<calm::Calm>>("calm")
        .strategy::<Instinct<calm::Aloof>>("aloof")
        .strategy::<Instinct<hunt::Aggressive>>("aggressive")
        .strategy::<Instinct<peaceful::Roaming>>("roaming")
        .strategy::<Instinct<peaceful::Pacifist>>("pacifist")
        .strategy::<Instinct<skirmisher::Skirmisher>>("skirmisher")
        .strategy::<Instinct<skirmisher::Rooted>>("rooted")
        .strategy::<Instinct<territorial::Territorial>>("territorial")
        .strategy::<Instinct<guide::Guide>>("guide")
        .effect::<Adopt>("adopt")
        .memory::<calm::Boredom>()
        .memory::<Trail>()
        .memory::<Post>()
}

/// How far a creature minds others, unless its strategy says otherwise.
const RANGE: u32 = 10;
/// How far a creature goes after a beast that it is fighting.
const FEUD_RANGE: u32 = 5;

/// What a creature does when nothing has come over it.
trait Habit: Send + Sync + 'static {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action;

    /// What it does when it is out for any contender within `range`.
    fn provoked(&self, senses: &Senses<'_>, mind: &mut Mind<'_>, range: u32) -> Action {
        hunt::hunt(senses, mind, range).unwrap_or_else(|| tactics::wander(senses, mind.dice()))
    }

    /// What it does when it will not fight.
    fn frightened(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        peaceful::keep_away(senses, mind, RANGE / 2)
    }

    fn moves(&self) -> bool {
        true
    }

    /// Whether it goes after a beast that attacks it.
    fn feuds(&self) -> bool {
        true
    }

    fn review(&self, _: &mut Review<'_>) {}

    /// See [`Strategy::tolerance`].
    fn tolerance(&self) -> Option<u32> {
        None
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
struct Instinct<T>(T);

impl<T: Habit> Strategy for Instinct<T> {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let (Self(habit), roles) = (self, Roles::of(senses.content()));
        let action = if roles.asleep.is_on(senses) {
            Action::Wait
        } else if let Some(action) = powers::release(senses) {
            action
        } else if habit.moves()
            && let Some(action) = elements::get_clear(senses, mind.dice())
        {
            action
        } else if roles.meek.is_on(senses) {
            habit.frightened(senses, mind)
        } else if roles.raging.is_on(senses) {
            habit.provoked(senses, mind, u32::MAX)
        } else if habit.feuds()
            && let Some(action) = feud(senses, mind)
        {
            action
        } else if roles.fierce.is_on(senses) {
            habit.provoked(senses, mind, RANGE)
        } else {
            habit.choose(senses, mind)
        };
        powers::hurried(senses, action)
    }

    fn review(&self, review: &mut Review<'_>) {
        self.0.review(review);
    }

    fn is_idle(&self, me: Thing<'_>) -> bool {
        me.memory().is_none_or(|Trail(last_seen)| last_seen.is_none())
            && powers::threatened_by(me).is_none()
    }

    fn tolerance(&self) -> Option<u32> {
        self.0.tolerance()
    }
}

fn feud(senses: &Senses<'_>, mind: &mut Mind<'_>) -> Option<Action> {
    let enemy = Roles::of(senses.content())
        .feuding
        .is_on(senses)
        .then(|| tactics::prey(senses, senses.position(), FEUD_RANGE))??;
    hunt::engage(senses, mind, enemy)
}

/// Swaps a creature's strategy.
#[derive(Deserialize)]
struct Adopt {
    strategy: StrategyName,
}

impl Effect for Adopt {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = target.who.filter(|who| cx.living(*who).is_some()) else { return Ok(()) };
        cx.edit(who)?.set_strategy(&self.strategy).map(|_| ())
    }
}
