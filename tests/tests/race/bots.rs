//! The bots, in whole games.

use undelve_core::{HeroId, Setup, standard};

use crate::experiments::game::{LONGEST, play_out};

#[test]
fn the_careful_bot_wins_some_games() {
    let ruleset = standard::ruleset();
    let game = |seed| play_out(&ruleset, Setup::seed(seed), "careful", LONGEST, |_| ()).unwrap();
    assert!((1..=30).any(|seed| game(seed).outcome().name() == "won"));
}

#[test]
fn a_hero_who_waits_in_town_is_outraced() {
    let end = play_out(&standard::ruleset(), Setup::seed(1), "idle", LONGEST, |_| ()).unwrap();
    assert_eq!(end.outcome().name(), "outraced");
}

#[test]
fn the_reckless_bot_dives_and_uses_no_item() {
    let (mut deepest, mut used) = (0, 0);
    play_out(&standard::ruleset(), Setup::seed(1), "reckless", 600, |state| {
        let hero = state.world().hero(HeroId::FIRST).unwrap();
        let own = state.report().events().iter().filter(|it| it.scene().involves(hero.id()));
        used += own.filter(|it| ["drank", "used", "recalled"].contains(&it.kind())).count();
        deepest = deepest.max(hero.position().z);
    })
    .unwrap();
    assert!(deepest >= 2 && used == 0, "level {deepest}, {used} items");
}
