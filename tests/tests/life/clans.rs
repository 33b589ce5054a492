//! Goblin clans.

use undelve_core::standard::Armed;
use undelve_core::testkit::Scenario;
use undelve_core::{GameState, Setup, standard};

use crate::lab::*;
use undelve_experiments::life::clans;

fn mean(experiment: fn(u64, bool) -> [f64; 2], learns: bool) -> [f64; 2] {
    let runs: Vec<_> = (0..3).map(|seed| experiment(seed, learns)).collect();
    [0, 1].map(|it| runs.iter().map(|run| run[it]).sum::<f64>() / 3.0)
}

#[test]
fn a_clan_converges_on_the_better_weapon_and_follows_when_the_hero_changes() {
    let [plate, silks] = mean(clans::against_a_hero, true);
    assert!(plate > 75.0 && silks < 25.0, "{plate} then {silks}");
    assert!(plate < 100.0 && silks > 0.0, "it never experiments");
    let control = mean(clans::against_a_hero, false);
    assert!(control.iter().all(|it| (30.0..70.0).contains(it)), "{control:?}");
}

#[test]
fn clans_in_different_surroundings_diverge() {
    let [shelled, soft] = mean(clans::in_two_homes, true);
    assert!(shelled > 75.0 && soft < 25.0, "{shelled} and {soft}");
}

#[test]
fn a_clan_keeps_to_its_camp_shows_its_gear_and_replaces_its_dead() {
    let rules = rules("subsystem.clans = { every = 20, salvage = 0 }");
    let drawn = Scenario::new(&rules, "..............~.\n..c...........~@\n..............~.");
    let drawn = drawn.key('c', "goblin-camp").key('~', "deep-water");
    let (game, events) = repeat(&drawn.start(), "wait", 45);
    let goblins: Vec<_> = game.world().things().filter(|it| it.kind() == "goblin").collect();
    assert_eq!((goblins.len(), all::<Armed>(&events).count()), (3, 0));
    for goblin in &goblins {
        assert!(goblin.position().manhattan(drawn.at('c')) <= 4);
        let sighting = seen(&game, goblin.id()).unwrap();
        assert!(sighting.gear().len() == 2 && sighting.look().name().ends_with(" goblin"));
    }
    let before = game.world().things().filter(|it| it.has("gear")).count();
    let game = decree(&game, goblins[0].position(), r#"{"effect":"harm","amount":999}"#);
    assert_eq!(game.world().things().filter(|it| it.has("gear")).count(), before - 2);
    assert_eq!(count(&repeat(&game, "wait", 20).0, "goblin"), 3);
}

#[test]
fn a_world_has_clans_and_nothing_hostile_near_the_start() {
    for seed in 0..4 {
        let game = GameState::new(&standard::ruleset(), Setup::seed(seed)).unwrap();
        assert!(count(&game, "goblin-camp") >= 2);
        let mut near = game.world().creatures_near(game.world().start(), 15);
        assert!(near.all(|it| it.side() != Some("monsters")));
    }
}
