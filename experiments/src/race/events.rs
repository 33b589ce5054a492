//! Whether every kind of event comes up in bots' games.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use undelve_core::{Ruleset, Setup};

use super::game::{Fallible, LONGEST, play_out};

/// The kinds that one bot playing alone does not bring about, and why.
const EXCUSED: &[(&str, &str)] = &[
    ("advanced", "the race has no levels of experience"),
    ("chose", "the race has no levels of experience"),
    ("faulted", "it reports a bug, and fails the sweep"),
    ("fed", "the race has no hunger"),
    ("gave", "it takes a second hero"),
    ("left", "only a host sends it"),
    ("passed", "only a host sends it"),
    ("pressed", "no bot goes to a plate"),
    ("returned", "only a host sends it"),
    ("sealed", "no bot throws amber"),
    ("stowed", "the careful bot has no use for a bag, and the random one seldom finds one"),
];

/// The kinds that are neither seen nor excused. It stops as soon as there are none.
pub fn missing(ruleset: &Ruleset, seeds: RangeInclusive<u64>) -> Fallible<BTreeSet<&'static str>> {
    let mut missing: BTreeSet<_> = ruleset.registry().event_kinds().collect();
    missing.retain(|kind| EXCUSED.iter().all(|(excused, _)| excused != kind));
    for seed in seeds {
        for (bot, turns) in [("careful", LONGEST), ("random", 300)] {
            play_out(ruleset, Setup::seed(seed), bot, turns, |state| {
                state.report().events().iter().for_each(|it| _ = missing.remove(it.kind()));
            })?;
        }
        if missing.is_empty() {
            break;
        }
    }
    Ok(missing)
}
