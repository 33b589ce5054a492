//! Where each contender's knowledge is kept.
//!
//! A hero's is in the ledger, so recall keeps it. A rival's is on the rival, who forgets the erased
//! time like everyone else. Whoever has learned nothing has the common knowledge, on the world.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use undelve_core::{Context, Fault, Ledger, Memory, Thing, ThingId, World};

/// A sort of knowledge.
pub(super) trait Lore: Memory + Default {
    /// The name that the heroes' is saved under.
    const PARTY: &'static str;
}

/// What each hero knows, by seat.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Party<T>(BTreeMap<u8, T>);

impl<T: Lore> Memory for Party<T> {
    const NAME: &'static str = T::PARTY;
}

pub(super) fn known<'a, T: Lore>(
    world: &'a World,
    ledger: &'a Ledger,
    who: Thing<'a>,
) -> Option<&'a T> {
    let own = match who.hero() {
        Some(hero) => ledger.memory::<Party<T>>().and_then(|party| party.0.get(&hero.number())),
        None => who.memory(),
    };
    own.or_else(|| world.memory())
}

/// Adds to what someone knows. `add` says whether it was news, and so does this.
pub(super) fn learn<T: Lore>(
    cx: &mut Context<'_>,
    who: ThingId,
    add: impl FnOnce(&mut T) -> bool,
) -> Result<bool, Fault> {
    let me = cx.thing(who)?;
    let mut lore: T = known(cx.world(), cx.ledger(), me).cloned().unwrap_or_default();
    if !add(&mut lore) {
        return Ok(false);
    }
    if let Some(hero) = me.hero() {
        let mut party = cx.ledger().memory::<Party<T>>().cloned().unwrap_or_default();
        party.0.insert(hero.number(), lore);
        cx.learn(party);
    } else {
        cx.edit(who)?.remember(lore);
    }
    Ok(true)
}
