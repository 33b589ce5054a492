//! A stat that runs down, the conditions that come of it, and food.

use serde::{Deserialize, Serialize};
use undelve_core::content::{ConditionName, Consequence, Review, StatName, TagName};
use undelve_core::{
    Attempt, Context, Effect, Fault, Forecaster, Happening, Interests, Name, Registry, Scene,
    Subsystem, Target, ThingId,
};

use super::Amount;
use super::stats::shift;

pub(super) fn register(registry: Registry) -> Registry {
    registry.subsystem::<Hunger>("hunger").effect::<Feed>("feed").event::<Fed>()
}

/// A hero was fed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Fed {
    /// The hero.
    pub who: ThingId,
    /// The stat that rose.
    pub stat: Name,
    /// How far it rose.
    pub amount: i32,
    /// Whether it can rise no further, which makes the variant `full`.
    pub full: bool,
}

impl Happening for Fed {
    const KIND: &'static str = "fed";
    const FIELDS: Option<&[&str]> = Some(&["who", "stat", "amount", "full"]);

    fn scene(&self) -> Scene {
        let scene = Scene::new().by(self.who).private();
        if self.full { scene.variant("full") } else { scene }
    }
}

#[derive(Deserialize)]
struct Hunger {
    stat: StatName,
    /// The turns that each point lasts.
    #[serde(default = "one")]
    every: u32,
    stages: Vec<Stage>,
    /// Those with this tag do not grow hungrier.
    unless: Option<TagName>,
}

fn one() -> u32 {
    1
}

/// A condition that lasts while the stat is below a mark.
#[derive(Deserialize)]
struct Stage {
    below: i32,
    condition: ConditionName,
}

/// The effect's request to the subsystem, which knows the stat.
struct Meal {
    who: ThingId,
    amount: i32,
    stat: Option<StatName>,
}

impl Hunger {
    fn is_fed_by(&self, stat: Option<&StatName>) -> bool {
        stat.is_none_or(|stat| *stat == self.stat)
    }

    /// Changes the stat, to no less than 0. Returns how far it moved.
    fn change(&self, cx: &mut Context<'_>, who: ThingId, by: i32) -> Result<i32, Fault> {
        let left = cx.thing(who)?.stat(&self.stat).max(0);
        shift(cx, who, &self.stat, by.max(-left))
    }

    fn update_stages(&self, cx: &mut Context<'_>, who: ThingId) -> Result<(), Fault> {
        for Stage { below, condition } in &self.stages {
            let Some(hero) = cx.living(who) else { break };
            match (hero.stat(&self.stat) < *below, hero.is(condition)) {
                (true, false) => _ = cx.afflict(who, condition, None, None)?,
                (false, true) => _ = cx.cure(who, condition)?,
                _ => {}
            }
        }
        Ok(())
    }
}

impl Subsystem for Hunger {
    fn interests(&self) -> Interests {
        Interests::new().every(self.every).attempt::<Meal>()
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let heroes: Vec<_> = (cx.world().contenders())
            .filter(|it| it.hero().is_some() && it.is_standing() && !it.is_passing())
            .map(|it| (it.id(), self.unless.as_ref().is_some_and(|tag| it.has(tag))))
            .collect();
        for (who, sustained) in heroes {
            if !sustained {
                self.change(cx, who, -1)?;
            }
            self.update_stages(cx, who)?;
        }
        Ok(())
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let Some(Meal { who, amount: offered, stat }) = attempt.get() else { return Ok(()) };
        if !self.is_fed_by(stat.as_ref()) {
            return Ok(());
        }
        let amount = self.change(cx, *who, *offered)?;
        cx.emit(Fed { who: *who, stat: Name::clone(&self.stat), amount, full: amount < *offered });
        self.update_stages(cx, *who)
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("every", 1);
        if self.stages.iter().any(|it| it.below < 1) {
            review.warn("stages", "the stat stops at 0, so a stage below less than 1 never comes");
        }
    }
}

/// Raises the stat of `hunger`. Where there are several, `stat` says which.
#[derive(Deserialize)]
struct Feed {
    amount: Amount,
    stat: Option<StatName>,
}

impl Effect for Feed {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let hero = target.who.and_then(|who| cx.living(who)).filter(|it| it.hero().is_some());
        let Some(who) = hero.map(|it| it.id()) else { return Ok(()) };
        let amount = self.amount.roll(cx.dice()).max(0);
        cx.attempt(Meal { who, amount, stat: self.stat.clone() }).map(|_| ())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("amount", 1);
    }

    fn forecast(&self, forecaster: &Forecaster<'_>) -> Vec<Consequence> {
        let fed = forecaster.subsystems::<Hunger>().filter(|it| it.is_fed_by(self.stat.as_ref()));
        let conditions = fed.flat_map(|it| &it.stages).map(|it| Name::clone(&it.condition));
        vec![Consequence::Cure { conditions: conditions.collect() }]
    }
}
