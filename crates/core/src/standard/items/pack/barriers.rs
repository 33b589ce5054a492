//! Barricades, which only contenders can climb over.

use serde::Deserialize;
use undelve_core::attempt::Enter;
use undelve_core::content::Hints;
use undelve_core::event::Manner;
use undelve_core::{Attempt, Context, Fault, Forecaster, Interests, Subsystem};

use super::super::tags::BARRIER;

#[derive(Deserialize)]
pub(super) struct Barriers {}

impl Subsystem for Barriers {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Enter>()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        if let Some(&mut Enter { who, to, manner, .. }) = attempt.get()
            && manner != Manner::Fall
            && cx.world().lying_at(to).any(|it| it.has(BARRIER))
            && !cx.thing(who)?.is_contender()
        {
            attempt.cancel();
        }
        Ok(())
    }

    fn hint(&self, _: &Forecaster<'_>, hints: &mut Hints) {
        hints.tags.barrier.push(BARRIER.into());
    }
}
