//! The bots, in whole games.

use std::collections::BTreeSet;

use undelve_core::standard;
use undelve_core::{HeroId, Setup};

use crate::fixtures;
use undelve_experiments::race::balance::{DEEDS, Record};
use undelve_experiments::race::game::{LONGEST, play_out};

/// It plays only as many games as that takes, so it rests on no one seed.
#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_careful_bot_uses_the_whole_game_and_wins_some() {
    let mut unseen: BTreeSet<_> = DEEDS.into_iter().chain(["won"]).collect();
    for seed in 1..=30 {
        let game = Record::play(&standard::ruleset(), "careful", "normal", seed).unwrap();
        assert_ne!(game.ending, "playing", "stuck on seed {seed}");
        let done = DEEDS.into_iter().zip(game.deeds).filter(|(_, count)| *count > 0);
        done.map(|(deed, _)| deed).chain([&*game.ending]).for_each(|it| _ = unseen.remove(it));
        if unseen.is_empty() {
            return;
        }
    }
    panic!("never seen: {unseen:?}");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_hero_who_waits_in_town_is_outraced() {
    let end = play_out(&standard::ruleset(), Setup::seed(1), "idle", LONGEST, |_| ()).unwrap();
    assert_eq!(end.outcome().name(), "outraced");
}

#[test]
fn the_reckless_bot_dives_and_uses_no_item() {
    let (mut deepest, mut used) = (0, 0);
    // The stage's hero is too sturdy to die on the way.
    play_out(&fixtures::ruleset(""), Setup::seed(1), "reckless", 600, |state| {
        let hero = state.world().hero(HeroId::FIRST).unwrap();
        let own = state.report().events().iter().filter(|it| it.scene().involves(hero.id()));
        used += own.filter(|it| ["drank", "used", "recalled"].contains(&it.kind())).count();
        deepest = deepest.max(hero.position().z);
    })
    .unwrap();
    assert!(deepest >= 2 && used == 0, "level {deepest}, {used} items");
}
