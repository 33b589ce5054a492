//! Barricades, which only contenders can climb over.

use serde::Deserialize;
use undelve_core::attempt::Enter;
use undelve_core::content::{Content, Hints, Review};
use undelve_core::event::Manner;
use undelve_core::{Attempt, Context, Fault, Forecaster, Interests, PlainSteps, Subsystem};

use crate::parts::roles::Roles;

#[derive(Deserialize)]
pub(super) struct Barriers {}

impl Subsystem for Barriers {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Enter>()
    }

    fn plain_steps(&self, _: &Content) -> PlainSteps {
        PlainSteps::none()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        if let Some(&mut Enter { who, to, manner, .. }) = attempt.get()
            && manner != Manner::Fall
            && cx.world().lying_at(to).any(|it| Roles::of(cx.content()).barrier.is_on(&it))
            && !cx.thing(who)?.is_contender()
        {
            attempt.cancel();
        }
        Ok(())
    }

    fn hint(&self, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        hints.tags.barrier.extend(Roles::of(forecaster.content()).barrier.get().cloned());
    }

    fn review(&self, review: &mut Review<'_>) {
        if Roles::of(review.content()).barrier.get().is_none() {
            review.warn("", "does nothing without roles.barrier");
        }
    }
}
