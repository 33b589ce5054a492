//! Effects that decide where, or whether, other effects apply.

use serde::Deserialize;
use undelve_core::content::{Consequence, Effects, Review};
use undelve_core::{Context, Effect, Fault, Forecaster, Target, Thing, sight};

/// Applies effects to the creatures around a square. Anything solid gives shelter.
#[derive(Deserialize)]
pub(super) struct Area {
    radius: u8,
    #[serde(default)]
    whom: Whom,
    then: Effects,
}

/// As seen by whoever is responsible.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Whom {
    #[default]
    All,
    Others,
    Foes,
    Friends,
}

impl Effect for Area {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let world = cx.world();
        let by = target.by.and_then(|by| world.thing(by));
        let chosen = |it: &Thing<'_>| match self.whom {
            Whom::All => true,
            Whom::Others => Some(it.id()) != target.by,
            Whom::Foes => by.is_some_and(|by| by.is_foe_of(*it)),
            Whom::Friends => by.is_some_and(|by| by.id() != it.id() && by.side() == it.side()),
        };
        let mut caught: Vec<_> = (world.creatures_near(target.at, self.radius.into()))
            .filter(chosen)
            .filter(|it| sight::sees(target.at, it.position(), |at| !world.terrain(at).is_solid()))
            .map(|it| Target::thing(it).by(target.by).with(target.with))
            .collect();
        // The outermost go first, so that those pushed make way for the rest.
        caught.sort_by_key(|it| (std::cmp::Reverse(it.at.distance(target.at)), it.at));
        caught.into_iter().try_for_each(|it| cx.apply(self.then, it))
    }

    fn review(&self, review: &mut Review<'_>) {
        review.needs_effects("then", self.then);
    }

    fn forecast(&self, forecaster: &Forecaster<'_>) -> Vec<Consequence> {
        vec![Consequence::Burst {
            radius: self.radius.into(),
            spares_user: !matches!(self.whom, Whom::All),
            spares_friends: matches!(self.whom, Whom::Foes),
            then: forecaster.of(self.then),
        }]
    }
}

/// Applies one list of effects or the other.
#[derive(Deserialize)]
pub(super) struct Chance {
    percent: u8,
    then: Effects,
    #[serde(default)]
    otherwise: Effects,
}

impl Effect for Chance {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let lucky = cx.dice().chance(self.percent.into());
        cx.apply(if lucky { self.then } else { self.otherwise }, target)
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("percent");
    }

    fn forecast(&self, forecaster: &Forecaster<'_>) -> Vec<Consequence> {
        [forecaster.of(self.then), forecaster.of(self.otherwise)].concat()
    }
}

/// Applies effects to whoever is responsible.
#[derive(Deserialize)]
pub(super) struct OnSelf {
    then: Effects,
}

impl Effect for OnSelf {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(me) = target.by.and_then(|by| cx.living(by)) else { return Ok(()) };
        cx.apply(self.then, Target::thing(me).by(target.by).with(target.with))
    }

    fn review(&self, review: &mut Review<'_>) {
        review.needs_effects("then", self.then);
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        Vec::new()
    }
}
