//! What a contender is known for.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use undelve_core::{Context, Fault, Memory, Name, Thing, ThingId, World, is_default};

/// The fame that wins, in percent.
pub(in super::super) const FULL: u32 = 100;

/// A rival's is kept on the rival. The heroes share one, which is kept on the world.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub(in super::super) struct Renown {
    /// Places in the atlas of the regions walked in.
    #[serde(skip_serializing_if = "is_default")]
    pub regions: BTreeSet<u32>,
    /// The feats that have been paid for, each of which pays once.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) feats: BTreeSet<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) from_surface: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub(super) from_below: u32,
    /// The highest milestone held, and the turn on which that was announced.
    #[serde(skip_serializing_if = "is_default")]
    pub(super) milestone: (u32, u64),
}

impl Memory for Renown {
    const NAME: &'static str = "renown";
}

static UNKNOWN: Renown = Renown {
    regions: BTreeSet::new(),
    feats: BTreeSet::new(),
    from_surface: 0,
    from_below: 0,
    milestone: (0, 0),
};

impl Renown {
    pub fn of<'a>(world: &'a World, who: Thing<'a>) -> &'a Self {
        if who.hero().is_some() { world.memory() } else { who.memory() }.unwrap_or(&UNKNOWN)
    }

    /// The fame from deeds alone.
    pub(super) fn earned(&self) -> u32 {
        self.from_surface.saturating_add(self.from_below).min(FULL)
    }

    /// The fame that counts in the race.
    pub(super) fn fame(&self, has_stone: bool) -> u32 {
        if has_stone { FULL } else { self.earned() }
    }

    pub(super) fn change<T>(
        cx: &mut Context<'_>,
        who: ThingId,
        change: impl FnOnce(&mut Self) -> T,
    ) -> Result<T, Fault> {
        let thing = cx.thing(who)?;
        let mut renown = Self::of(cx.world(), thing).clone();
        let result = change(&mut renown);
        if thing.hero().is_some() {
            cx.remember(renown);
        } else {
            cx.edit(who)?.remember(renown);
        }
        Ok(result)
    }
}

/// Whether two contenders share their fame.
pub(super) fn are_a_team(one: Thing<'_>, other: Thing<'_>) -> bool {
    one.id() == other.id() || (one.hero().is_some() && other.hero().is_some())
}
