//! What is built into the ground, or grows in it, stays there however hard it is hit.

use serde::Deserialize;
use undelve_core::attempt::Enter;
use undelve_core::content::{Content, TagName};
use undelve_core::event::Manner;
use undelve_core::{Attempt, Context, Fault, Interests, PlainSteps, Subsystem};

#[derive(Deserialize)]
pub(super) struct Anchors {
    tag: TagName,
}

impl Subsystem for Anchors {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Enter>()
    }

    fn plain_steps(&self, _: &Content) -> PlainSteps {
        PlainSteps::none()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        if let Some(&mut Enter { who, manner: Manner::Forced, .. }) = attempt.get()
            && cx.thing(who)?.has(&self.tag)
        {
            attempt.cancel();
        }
        Ok(())
    }
}
