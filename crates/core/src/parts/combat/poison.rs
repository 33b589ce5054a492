//! Poison: it hurts, it lingers, and it keeps wounds from mending.

use serde::Deserialize;
use undelve_core::attempt::{Afflict, Heal};
use undelve_core::content::{Consequence, TagName};
use undelve_core::{
    Attempt, Cause, Context, Effect, Fault, Forecaster, Interests, Subsystem, Target,
};

use super::ailments::Rest;

#[derive(Deserialize)]
pub(super) struct Poison {
    /// The tag of the conditions that are poisons, and the name of the harm that they do.
    tag: TagName,
    /// For each pulse.
    damage: i32,
    #[serde(default)]
    least_turns: u32,
}

/// A poison's pulse. What it does is up to [`Poison`], so without that it does nothing.
#[derive(Deserialize)]
pub(super) struct Fester {}

struct Festering(Target);

impl Effect for Fester {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        cx.attempt(Festering(target)).map(|_| ())
    }

    fn forecast(&self, forecaster: &Forecaster<'_>) -> Vec<Consequence> {
        forecaster.subsystems::<Poison>().map(|it| Consequence::harm(it.damage, &it.tag)).collect()
    }
}

impl Subsystem for Poison {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Festering>().attempt::<Afflict>().attempt::<Heal>()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        if let Some(&mut Festering(Target { who: Some(who), by, .. })) = attempt.get() {
            cx.harm(who, self.damage, Cause::new(&self.tag).by(by))?;
        } else if let Some(Afflict { condition, turns: Some(turns), .. }) = attempt.get() {
            if cx.content().condition(condition).is_some_and(|it| it.has(&self.tag)) {
                *turns = self.least_turns.max(*turns);
            }
        } else if let Some(Heal { who, cause, .. }) = attempt.get()
            && cause.how == Rest::HOW
            && cx.thing(*who)?.conditions().any(|it| it.has(&self.tag))
        {
            attempt.cancel();
        }
        Ok(())
    }
}
