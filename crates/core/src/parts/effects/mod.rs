//! The general effects, which potions, gear, traits and traps are all made of.

mod body;
mod compose;
mod force;
pub(super) mod grades;
pub(super) mod make;

use undelve_core::{Context, Registry, Target, ThingId};

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .effect::<body::Harm>("harm")
        .effect::<body::Heal>("heal")
        .effect::<body::Afflict>("afflict")
        .effect::<body::Cure>("cure")
        .effect::<body::Adjust>("adjust")
        .effect::<compose::Area>("area")
        .effect::<compose::Chance>("chance")
        .effect::<compose::OnSelf>("self")
        .effect::<force::Blink>("blink")
        .effect::<force::Dash>("dash")
        .effect::<force::Push>("push")
        .effect::<force::Shoot>("shoot")
        .effect::<force::Strike>("strike")
        .effect::<grades::Graded>("graded")
        .part::<grades::Grades>()
        .memory::<grades::Grade>()
        .effect::<make::Coins>("coins")
        .effect::<make::Give>("give")
        .effect::<make::Remove>("remove")
        .effect::<make::Spawn>("spawn")
        .subsystem::<make::Expiry>(make::EXPIRY)
        .switch(make::SPAWN_IN_FULL)
}

/// The creature that an effect falls on, if it is still alive.
fn subject(cx: &Context<'_>, target: Target) -> Option<ThingId> {
    target.who.filter(|who| cx.living(*who).is_some())
}
