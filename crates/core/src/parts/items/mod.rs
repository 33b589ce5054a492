//! Carried things: finding them, picking them up, using them and throwing them.

pub(super) mod abilities;
mod aim;
mod barriers;
mod drops;
mod pickups;
mod potions;
mod throw;

use undelve_core::{Arg, Context, Fault, Name, Registry, Senses, Sighting, Slot, ThingId};

pub(super) use potions::Potion;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .verb::<abilities::Use>("use")
        .subsystem::<abilities::Labels>("abilities")
        .part::<abilities::Active>()
        .memory::<abilities::Resting>()
        .part::<abilities::Passive>()
        .part::<potions::Potion>()
        .verb::<potions::Quaff>("quaff")
        .effect::<potions::Shatter>("shatter")
        .verb::<throw::Throw>("throw")
        .subsystem::<barriers::Barriers>("barriers")
        .subsystem::<drops::Spoils>("drops")
        .part::<drops::Drops>()
        .subsystem::<pickups::Pickups>("pickups")
        .effect::<pickups::Gather>("gather")
        .part::<pickups::Instant>()
}

/// The item that a command's first argument names, and its true kind.
pub(super) fn held(cx: &Context<'_>, who: ThingId, args: &[Arg]) -> Result<(ThingId, Name), Fault> {
    let item = match args.first() {
        Some(Arg::Slot(slot)) => cx.thing(who)?.item(*slot),
        _ => None,
    };
    item.map(|it| (it.id(), it.kind().into())).ok_or_else(|| Fault::new("no such item is held"))
}

/// The slot of each stack that is `wanted`.
pub(super) fn first_of_each<'a>(
    senses: &'a Senses<'_>,
    wanted: impl Fn(&Sighting) -> bool + 'a,
) -> impl Iterator<Item = Slot> + 'a {
    senses.stacks().into_iter().filter(move |stack| wanted(stack.item)).map(|stack| stack.slot)
}

pub(super) fn pays_for_recall(senses: &Senses<'_>, item: &Sighting) -> bool {
    senses.content().recall_cost().is_some_and(|tag| item.has(tag))
}
