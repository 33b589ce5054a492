//! Whether experienced rivals take less damage than new ones.

use std::fmt;
use std::ops::RangeInclusive;

use undelve_core::event::Harmed;
use undelve_core::standard::Experience;
use undelve_core::{Ruleset, Setup};

use super::game::{Fallible, play_out};

/// The games that the experienced have behind them, on seeds that no trial uses.
const SCHOOLING: RangeInclusive<u64> = 1_000_001..=1_000_003;
const TURNS: u64 = 2_500;

/// The health that the rivals lost on each seed, first when new and then when experienced.
#[derive(Debug)]
pub struct Trial(pub Vec<[u64; 2]>);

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

/// The health that the rivals lose while the hero waits in town, and what they know by the end.
fn race(ruleset: &Ruleset, setup: Setup) -> Fallible<(u64, Experience)> {
    let mut lost = 0;
    let end = play_out(ruleset, setup, "idle", TURNS, |state| {
        let is_rival = |it: &&Harmed| state.world().thing(it.who).is_some_and(|it| it.has("rival"));
        let harms = state.report().all::<Harmed>().filter(is_rival);
        lost += harms.map(|it| u64::from(it.amount.unsigned_abs())).sum::<u64>();
    })?;
    Ok((lost, Experience::of(&end)))
}

impl fmt::Display for Trial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [new, taught] = [0, 1].map(|arm| self.0.iter().map(|it| it[arm]).sum::<u64>());
        let fewer = self.0.iter().filter(|[new, taught]| taught < new).count();
        write!(f, "health lost: new {new}, experienced {taught}; ")?;
        write!(f, "the experienced lost less on {fewer} of {} seeds", self.0.len())
    }
}
