//! Blows and what follows from them: the rolls, sidesteps, passive abilities and ailments.

mod ailments;
mod evasion;
mod melee;
pub(super) mod odds;
mod poison;
mod triggers;

use undelve_core::content::Part;
use undelve_core::{Context, Registry, ThingId};

pub(super) use ailments::resists;
pub(super) use melee::Impact;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .subsystem::<melee::Melee>("melee")
        .part::<melee::Impact>()
        .subsystem::<triggers::Passives>("triggers")
        .part::<triggers::Triggers>()
        .subsystem::<poison::Poison>("poison")
        .effect::<poison::Fester>("fester")
        .subsystem::<ailments::Hindrance>("hindrance")
        .switch(ailments::ROOTED_SWAPS)
        .subsystem::<ailments::Resistance>("resistance")
        .part::<ailments::Resists>()
        .subsystem::<ailments::Rest>("rest")
}

/// A part that a creature has, and where from.
struct Borne<'a, T> {
    part: &'a T,
    /// The key of the kind or the condition.
    source: &'a str,
    /// The gear, if it is from gear.
    item: Option<ThingId>,
}

/// Every part of one type on a creature's kind, its conditions and its gear, in that order.
fn borne<'a, T: Part>(cx: &Context<'a>, who: ThingId) -> Vec<Borne<'a, T>> {
    let content = cx.content();
    let Some(me) = cx.world().thing(who) else { return Vec::new() };
    let of_kind = |kind, item| {
        let prototype = content.prototype(kind)?;
        Some(Borne { part: prototype.part()?, source: prototype.kind(), item })
    };
    let mut found = Vec::new();
    found.extend(me.part::<T>().and_then(|_| of_kind(me.kind(), None)));
    for condition in me.doses().iter().filter_map(|dose| content.condition(dose.condition())) {
        let source = condition.kind();
        found.extend(condition.part().map(|part| Borne { part, source, item: None }));
    }
    let gear = me.gear().filter(|it| it.part::<T>().is_some());
    found.extend(gear.filter_map(|it| of_kind(it.kind(), Some(it.id()))));
    found
}
