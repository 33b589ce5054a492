//! Whether experienced rivals fare better than new ones.

use std::fmt;
use std::ops::RangeInclusive;

use undelve_core::event::Harmed;
use undelve_core::standard::{Experience, RivalBeaten};
use undelve_core::{Ruleset, Setup};

use super::game::{Fallible, play_out};

/// The games that the experienced have behind them, on seeds that no trial uses.
const SCHOOLING: RangeInclusive<u64> = 1_000_001..=1_000_003;
const TURNS: u64 = 2_500;

/// What each seed cost the rivals, first when new and then when experienced.
#[derive(Debug)]
pub struct Trial(pub Vec<[Cost; 2]>);

#[derive(Clone, Copy, Debug, Default)]
pub struct Cost {
    pub health: u64,
    pub defeats: u64,
}

impl Trial {
    pub fn run(ruleset: &Ruleset, seeds: RangeInclusive<u64>) -> Fallible<Self> {
        let mut experience = Experience::default();
        for seed in SCHOOLING {
            (_, experience) = race(ruleset, experience.teach(Setup::seed(seed)))?;
        }
        let pair = |seed| -> Fallible<_> {
            let (new, taught) = (Setup::seed(seed), experience.teach(Setup::seed(seed)));
            Ok([race(ruleset, new)?.0, race(ruleset, taught)?.0])
        };
        seeds.map(pair).collect::<Fallible<_>>().map(Self)
    }
}

/// What the rivals lose while the hero waits in town, and what they know by the end.
fn race(ruleset: &Ruleset, setup: Setup) -> Fallible<(Cost, Experience)> {
    let mut lost = Cost::default();
    let end = play_out(ruleset, setup, "idle", TURNS, |state| {
        let is_rival = |it: &&Harmed| state.world().thing(it.who).is_some_and(|it| it.has("rival"));
        let harms = state.report().all::<Harmed>().filter(is_rival);
        lost.health += harms.map(|it| u64::from(it.amount.unsigned_abs())).sum::<u64>();
        lost.defeats += state.report().all::<RivalBeaten>().count() as u64;
    })?;
    Ok((lost, Experience::of(&end)))
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sums = |of: fn(Cost) -> u64| {
            [0, 1].map(|arm| self.0.iter().map(|it| of(it[arm])).sum::<u64>())
        };
        let [new, taught] = sums(|it| it.health);
        write!(f, "health lost: new {new}, experienced {taught}; ")?;
        let [new, taught] = sums(|it| it.defeats);
        write!(f, "defeats: new {new}, experienced {taught}; ")?;
        let fewer = self.0.iter().filter(|[new, taught]| taught.health < new.health).count();
        write!(f, "the experienced lost less health on {fewer} of {} seeds", self.0.len())
    }
}
