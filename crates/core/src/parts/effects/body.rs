//! Effects on a creature's health, conditions and stats.

use serde::Deserialize;
use undelve_core::content::{ConditionName, Consequence, Review, StatName, TagName, stat};
use undelve_core::{Cause, Context, Effect, Fault, Forecaster, Name, Target, ThingId};

use super::super::amount::Amount;
use super::super::events::Gained;
use super::subject;

fn cause(how: Option<&Name>, usual: &str, target: Target) -> Cause {
    Cause::new(how.map_or(usual, Name::as_str)).by(target.by).with(target.with)
}

/// An amount, and a percentage of a creature's full health on top.
fn roll_with_share(
    cx: &mut Context<'_>,
    who: ThingId,
    amount: Amount,
    percent: u8,
) -> Result<i32, Fault> {
    Ok(cx.thing(who)?.max_health() * i32::from(percent) / 100 + amount.roll(cx.dice()))
}

/// Takes an amount of health and a share of the maximum, with no roll to hit and whatever the armour.
#[derive(Deserialize)]
pub(super) struct Harm {
    amount: Amount,
    /// In percent. Under `heal`'s name for it, a change from healing to harm would keep it unseen.
    #[serde(default)]
    share: u8,
    /// The variant of the wording, and what resists it.
    how: Option<Name>,
}

impl Effect for Harm {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = subject(cx, target) else { return Ok(()) };
        let amount = roll_with_share(cx, who, self.amount, self.share)?;
        cx.harm(who, amount, cause(self.how.as_ref(), "injury", target)).map(|_| ())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("amount", 0);
        review.percent("share");
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        let (most, how) = (self.amount.most.max(0).unsigned_abs(), self.how.as_deref());
        vec![Consequence::Harm { most, percent: self.share, how: how.unwrap_or("injury").into() }]
    }
}

/// Gives back an amount of health, and a share of the maximum.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Heal {
    amount: Amount,
    percent: u8,
    how: Option<Name>,
}

impl Effect for Heal {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = subject(cx, target) else { return Ok(()) };
        let amount = roll_with_share(cx, who, self.amount, self.percent)?;
        cx.heal(who, amount, cause(self.how.as_ref(), "remedy", target)).map(|_| ())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("amount", 0);
        review.percent("percent");
        if self.amount.most == 0 && self.percent == 0 {
            review.warn("", "heals nothing without an amount or a percent");
        }
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        vec![Consequence::Heal]
    }
}

/// Gives a condition for some turns, or for good.
#[derive(Deserialize)]
pub(super) struct Afflict {
    condition: ConditionName,
    turns: Option<Amount>,
}

impl Effect for Afflict {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = subject(cx, target) else { return Ok(()) };
        let turns = self.turns.map(|turns| turns.count(cx.dice()));
        cx.afflict(who, &self.condition, turns, target.by).map(|_| ())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("turns", 0);
        if self.turns.is_some_and(|turns| turns.most == 0) {
            review.warn("turns", "0 gives nothing; leave it out for a condition that stays");
        }
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        vec![Consequence::Afflict { condition: Name::clone(&self.condition) }]
    }
}

/// Removes a condition, and all that have a tag.
#[derive(Deserialize)]
pub(super) struct Cure {
    condition: Option<ConditionName>,
    tag: Option<TagName>,
}

impl Effect for Cure {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = subject(cx, target) else { return Ok(()) };
        let conditions = cx.thing(who)?.conditions();
        let tagged = conditions.filter(|it| self.tag.as_ref().is_some_and(|tag| it.has(tag)));
        let mut cured: Vec<Name> = tagged.map(|it| it.kind().into()).collect();
        cured.extend(self.condition.as_deref().cloned());
        cured.iter().try_for_each(|condition| cx.cure(who, condition).map(|_| ()))
    }

    fn review(&self, review: &mut Review<'_>) {
        if self.condition.is_none() && self.tag.is_none() {
            review.warn("", "cures nothing without a condition or a tag");
        }
    }

    fn forecast(&self, forecaster: &Forecaster<'_>) -> Vec<Consequence> {
        let all = forecaster.content().conditions();
        let tagged = all.filter(|it| self.tag.as_ref().is_some_and(|tag| it.has(tag)));
        let conditions =
            tagged.map(|it| it.kind().into()).chain(self.condition.as_deref().cloned());
        vec![Consequence::Cure { conditions: conditions.collect() }]
    }
}

/// Changes a stat for good. New health comes filled.
#[derive(Deserialize)]
pub(super) struct Adjust {
    stat: StatName,
    by: Amount,
}

impl Effect for Adjust {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = subject(cx, target) else { return Ok(()) };
        let (amount, health) = (self.by.roll(cx.dice()), cx.thing(who)?.health());
        cx.edit(who)?.adjust(&self.stat, amount)?;
        if *self.stat == stat::HEALTH && amount > 0 {
            cx.edit(who)?.set_health(health + amount);
        }
        cx.emit(Gained { who, stat: Name::clone(&self.stat), amount });
        Ok(())
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        if self.by.least < 0 { vec![Consequence::Unknown] } else { Vec::new() }
    }
}
