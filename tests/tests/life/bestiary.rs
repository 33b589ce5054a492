//! The dungeon's creatures as a whole.

use std::collections::BTreeSet;

use undelve_core::content::Class;
use undelve_core::testkit::Walk;
use undelve_core::{Dice, GameState, Setup, standard};

use crate::lab::*;

fn drawn_at(depth: i32) -> Vec<String> {
    let (rules, mut dice) = (standard::ruleset(), Dice::new(0, 0, "test"));
    (0..1500)
        .map(|_| rules.content().draw("monsters", depth, &mut dice).unwrap().0.into())
        .collect()
}

#[test]
fn there_are_at_least_thirty_kinds_and_they_toughen_with_depth() {
    let rules = standard::ruleset();
    let levels: Vec<_> = (1..=10).map(drawn_at).collect();
    assert!(levels.iter().flatten().collect::<BTreeSet<_>>().len() >= 30);
    let health = |kind: &String| rules.content().prototype(kind).unwrap().sheet().stat("health");
    let means: Vec<_> =
        levels.iter().map(|it| 10 * it.iter().map(health).sum::<i32>() / it.len() as i32).collect();
    assert!(
        means.is_sorted() && levels.iter().all(|it| it.iter().collect::<BTreeSet<_>>().len() >= 6),
        "{means:?}"
    );
}

#[test]
fn every_creature_is_described_and_fights_without_a_fault() {
    let rules = standard::ruleset();
    let ours = |side: Option<&str>| matches!(side, Some("monsters" | "wildlife"));
    for kind in rules.content().prototypes().filter(|it| it.class() == Class::Creature) {
        let arena = scenario("......\n@~..m.\n.....>").key('m', kind.kind());
        let (game, who) = cast(&arena, "", &[]);
        if ours(thing(&game, who).side()) {
            assert!(!kind.description().is_empty(), "{}", kind.kind());
            repeat(&repeat(&game, "wait", 10).0, "attack se", 10);
        }
    }
}

#[test]
fn minibosses_sit_on_treasure_and_none_is_met_twice() {
    let mut total = 0;
    for seed in 0..4 {
        let game = GameState::new(&standard::ruleset(), Setup::seed(seed)).unwrap();
        let bosses: Vec<_> = game.world().things().filter(|it| it.has("miniboss")).collect();
        assert_eq!(bosses.iter().map(|it| it.kind()).collect::<BTreeSet<_>>().len(), bosses.len());
        for boss in &bosses {
            assert!(game.world().lying_at(boss.position()).any(|it| it.class() == Class::Item));
        }
        total += bosses.len();
    }
    assert!(total >= 12, "{total}");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_menagerie_keeps_the_engines_laws() {
    let drawing = "
        a..b..c...e
        ..~~.....f.
        h...@..+..>
        .i...j..k.l";
    let kinds = "ooze pilferer crypt chimera ogre lurer goblin-camp mantis gloom-stalker hexer";
    let keyed = "abcefhijkl".chars().zip(kinds.split(' '));
    let drawn = keyed.fold(scenario(drawing), |drawn, (symbol, kind)| drawn.key(symbol, kind));
    let drawn = drawn.above("...........\n...........\n..........<\n...........");
    Walk::new(drawn.carrying("potion-of-recall").carrying("bauble").start())
        .runs(6)
        .check_laws()
        .unwrap();
}
