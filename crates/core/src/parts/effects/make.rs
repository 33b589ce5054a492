//! Effects that bring things into being.

use serde::Deserialize;
use undelve_core::content::{
    Class, Consequence, Content, Footing, KindName, Prototype, Review, StatName, TableName,
    TagName, stat, tag,
};
use undelve_core::{
    Alarm, Context, Effect, Fault, Forecaster, Interests, Name, Point, Subsystem, TURN, Target,
    ThingId,
};

use super::super::amount::Amount;
use super::super::events::{Earned, Expired, Received};
use super::grades;
use super::subject;

/// The subsystem that removes what was spawned for a while.
pub(super) const EXPIRY: &str = "expiry";
/// The switch that raises what one `spawn` makes from 100 things to [`MOST_MADE`].
pub(super) const SPAWN_IN_FULL: &str = "spawn-in-full";
/// Each thing sets off several calls, and one deed has fuel for only so many.
const MOST_MADE: u32 = 1000;

fn most_made(content: &Content) -> u32 {
    if content.switch(SPAWN_IN_FULL) { MOST_MADE } else { 100 }
}

/// Warns unless exactly one of a kind and a table is named, and all that it gives can be made. Gives
/// what that is, with the most of each in one draw.
fn review_choice<'a>(
    review: &mut Review<'a>,
    kind: Option<&KindName>,
    table: Option<&TableName>,
) -> Vec<(&'a Prototype, u8)> {
    let content = review.content();
    match (kind, table) {
        (None, None) => review.warn("", "makes nothing without a kind or a table"),
        (Some(_), Some(_)) => review.warn("table", "is ignored, since there is a kind"),
        _ => {}
    }
    let named = kind.and_then(|kind| content.prototype(kind)).map(|it| vec![(it, 1)]);
    let kinds = named.or_else(|| table.map(|table| review.yields(table))).unwrap_or_default();
    for (it, _) in &kinds {
        if content.recall_cost().is_some_and(|tag| it.sheet().has(tag)) {
            review.warn("", format!("{} pays for recall, so cannot be made in play", it.kind()));
        }
    }
    kinds
}

/// A kind and how many: the one that is named, or else a draw from the table.
fn choose<'a, 'content: 'a>(
    cx: &mut Context<'content>,
    kind: Option<&'a KindName>,
    table: Option<&TableName>,
    at: Point,
) -> Result<Option<(&'a str, u32)>, Fault> {
    match (kind, table) {
        (Some(kind), _) => Ok(Some((kind, 1))),
        (None, Some(table)) => Ok(cx.content().draw(table, at.z, cx.dice())),
        (None, None) => Err(Fault::new("name a kind or a table to make things from")),
    }
}

/// Makes things on the square. Creatures appear as close to it as they can.
#[derive(Deserialize)]
pub(super) struct Spawn {
    kind: Option<KindName>,
    table: Option<TableName>,
    count: Option<Amount>,
    /// How long each lasts.
    turns: Option<u16>,
}

impl Effect for Spawn {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let content = cx.content();
        let drawn = choose(cx, self.kind.as_ref(), self.table.as_ref(), target.at)?;
        let Some((kind, each)) = drawn else { return Ok(()) };
        let creature = content.prototype(kind).is_some_and(|it| it.class() == Class::Creature);
        let count = self.count.unwrap_or(Amount::ONE).count(cx.dice()).saturating_mul(each);
        for _ in 0..count.min(most_made(content)) {
            let at = if creature {
                cx.world().nearest_vacant(target.at, |footing| footing == Footing::Firm)
            } else {
                cx.world().nearest(target.at, |_| true)
            };
            let Some(at) = at else { break };
            let thing = cx.spawn(kind, at)?;
            if let Some(turns) = self.turns {
                cx.set_alarm(u32::from(turns) * TURN, Alarm::new(EXPIRY).about(thing))?;
            }
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        if self.turns.is_some() {
            review.needs("subsystem", EXPIRY);
        }
        review.at_least("count", 0);
        review.at_least("turns", 1);
        let kinds = review_choice(review, self.kind.as_ref(), self.table.as_ref());
        let each = kinds.iter().map(|(_, each)| i64::from(*each)).max().unwrap_or(0);
        let (asked, most) =
            (each * i64::from(self.count.unwrap_or(Amount::ONE).most), most_made(review.content()));
        if asked > most.into() {
            review.warn(
                "count",
                format!("asks for {asked} things, but one spawn makes at most {most}"),
            );
        }
    }
}

/// Removes what was spawned to last a while.
#[derive(Deserialize)]
pub(super) struct Expiry {}

impl Subsystem for Expiry {
    fn interests(&self) -> Interests {
        Interests::new()
    }

    fn wake(&self, cx: &mut Context<'_>, alarm: &Alarm) -> Result<(), Fault> {
        let Some(it) = alarm.thing().and_then(|id| cx.world().thing(id)) else { return Ok(()) };
        let (thing, kind) = (it.id(), it.kind().into());
        cx.emit(Expired { thing, kind });
        cx.destroy(thing).map(|_| ())
    }
}

/// Makes an item in a creature's pack.
#[derive(Deserialize)]
pub(super) struct Give {
    kind: Option<KindName>,
    table: Option<TableName>,
}

impl Effect for Give {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = subject(cx, target) else { return Ok(()) };
        let drawn = choose(cx, self.kind.as_ref(), self.table.as_ref(), target.at)?;
        let Some((kind, count)) = drawn else { return Ok(()) };
        (0..count).try_for_each(|_| receive(cx, who, kind))
    }

    fn review(&self, review: &mut Review<'_>) {
        for (it, _) in review_choice(review, self.kind.as_ref(), self.table.as_ref()) {
            if it.class() != Class::Item {
                review.warn("", format!("{} is not an item, so cannot be given", it.kind()));
            }
        }
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        Vec::new()
    }
}

/// Makes an item in a creature's pack, or at its feet if that is full.
pub(in super::super) fn receive(
    cx: &mut Context<'_>,
    who: ThingId,
    kind: &str,
) -> Result<(), Fault> {
    let item = cx.spawn_in(kind, who)?;
    grades::roll(cx, item)?;
    let senses = cx.senses(who)?;
    let mut stacks = senses.stacks();
    stacks.retain(|it| it.item.inside().is_none() && !it.item.has(tag::WEIGHTLESS));
    let overfull = i32::try_from(stacks.len()).is_ok_and(|held| held > senses.stat(stat::CAPACITY));
    let (dropped, at) = (overfull && !cx.thing(item)?.has(tag::WEIGHTLESS), senses.position());
    cx.emit(Received { who, item, dropped });
    if dropped {
        cx.put(item, at)?;
    }
    Ok(())
}

/// Gives a creature coins.
#[derive(Deserialize)]
pub(super) struct Coins {
    amount: Amount,
    /// What counts them.
    stat: StatName,
}

impl Effect for Coins {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(who) = subject(cx, target) else { return Ok(()) };
        let amount = self.amount.roll(cx.dice()).max(0);
        cx.edit(who)?.adjust(&self.stat, amount)?;
        cx.emit(Earned { who, amount, stat: Name::clone(&self.stat) });
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("amount", 0);
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        Vec::new()
    }
}

/// Takes away what lies near the square and has a tag, such as the gifts that were not chosen.
#[derive(Deserialize)]
pub(super) struct Remove {
    tag: TagName,
    radius: u8,
}

impl Effect for Remove {
    fn apply(&self, cx: &mut Context<'_>, Target { at, .. }: Target) -> Result<(), Fault> {
        let near =
            cx.world().lying_on(at.z).filter(|it| it.position().distance(at) <= self.radius.into());
        let doomed: Vec<_> = near.filter(|it| it.has(&self.tag)).map(|it| it.id()).collect();
        doomed.into_iter().try_for_each(|thing| cx.destroy(thing).map(drop))
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        Vec::new()
    }
}
