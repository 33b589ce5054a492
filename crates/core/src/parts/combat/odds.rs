//! What a contender can expect of a fight.

use serde::{Deserialize, Serialize};
use undelve_core::Fact;

/// The odds of a melee blow, both ways: a fact on the sighting of each other creature.
///
/// They rest on what the observer knows, and are exact when nothing that bears on them is hidden.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Odds {
    /// The observer's blow at the creature.
    pub yours: Prospect,
    /// The creature's blow at the observer.
    pub theirs: Prospect,
}

impl Fact for Odds {
    const NAME: &'static str = "odds";
}

/// What may come of one blow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Prospect {
    /// The percent chance that the defender steps aside first, from where it stands.
    #[serde(default, skip_serializing_if = "undelve_core::is_default")]
    pub sidestep: u8,
    /// How many of the ways that the dice can fall are hits.
    pub hits: u64,
    /// How many ways they can fall.
    pub out_of: u64,
    /// The least and the most that a hit does.
    pub damage: [i32; 2],
}

impl Prospect {
    /// Counts the rolls in which `edge + roll(0..=attacker) >= roll(0..=defender)`.
    pub(super) fn new(sidestep: u8, edge: i32, speeds: [i32; 2], damage: [i32; 2]) -> Self {
        let [attacks, defences] = speeds.map(|speed| i64::from(speed.max(0)) + 1);
        // A total of t beats min(t + 1, defences) rolls. This sums that for every total below n.
        let beaten_below = |n: i64| {
            let rising = n.clamp(0, defences);
            rising * (rising + 1) / 2 + (n - defences).max(0) * defences
        };
        let hits = beaten_below(i64::from(edge) + attacks) - beaten_below(edge.into());
        let [hits, out_of] = [hits, attacks * defences].map(i64::unsigned_abs);
        Self { sidestep, hits, out_of, damage }
    }

    /// The chance that the blow lands, sidesteps counted, to the nearest percent.
    pub fn percent(&self) -> u32 {
        let (hits, out_of) = (u128::from(self.hits), u128::from(self.out_of.max(1)));
        let faced = u128::from(100_u8.saturating_sub(self.sidestep));
        ((hits * faced + out_of / 2) / out_of).min(100) as u32
    }
}
