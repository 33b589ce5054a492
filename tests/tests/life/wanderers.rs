//! Wandering monsters.

use undelve_core::GameState;
use undelve_core::standard::Arrived;
use undelve_core::testkit::{Scenario, play};

use crate::lab::*;
use undelve_experiments::life::wanderers;

/// Three levels, each with a closed room, and a table with a kind for each depth.
fn dungeon(settings: &str, carrying: &str) -> GameState {
    let rules = rules(&format!(
        r#"
        creature.shallow.extends = "dummy"
        creature.deep.extends = "dummy"
        table.visitors = {{ shallow = {{ to = 1 }}, deep = {{ from = 2 }} }}
        subsystem.wanderers = {{ table = "visitors", every = 500, clear = 0, {settings} }}"#
    ));
    let level = |hall| format!("{hall}\n###########+\n............\n............");
    let drawn = Scenario::new(&rules, &level("@>..........")).above(&level(".<>........."));
    let drawn = drawn.above(&level("..<.........")).carrying(carrying);
    drawn.start_with(|site| site.awaken("wanderers"))
}

#[test]
fn arrivals_have_the_poisson_mean_and_variance_at_any_pace() {
    for pace in [50, 100, 200] {
        // Three standard errors each.
        let (mean, variance) = wanderers::mean_and_variance(pace, 200);
        assert!((mean - 2.0).abs() < 0.3 && (variance - 2.0).abs() < 0.67, "{mean}, {variance}");
    }
}

#[test]
fn they_come_unseen_to_the_heros_level_as_strong_as_the_deepest_reached() {
    let arrivals = |game: &GameState| {
        let (game, events) = repeat(game, "wait", 50);
        let arrivals: Vec<_> = all::<Arrived>(&events).cloned().collect();
        assert!(arrivals.len() > 3 && arrivals.iter().all(|it| !hero(&game).sees(it.at)));
        arrivals
    };
    let start = dungeon("most = 99", "bauble");
    assert!(arrivals(&start).iter().all(|it| it.kind == "shallow" && it.at.z > 0));
    let first = play(&start, "e; down");
    assert!(arrivals(&first).iter().all(|it| it.kind == "shallow" && it.at.z == 1));
    let back = play(&first, "e; down; up");
    assert!(arrivals(&back).iter().all(|it| it.kind == "deep" && it.at.z == 1));
}

#[test]
fn their_number_is_capped_and_yet_they_keep_coming() {
    let (game, events) = repeat(&play(&dungeon("most = 4", "bauble"), "e; down"), "wait", 200);
    assert!(all::<Arrived>(&events).count() > 20);
    assert_eq!(count(&game, "shallow"), 4);
}

#[test]
fn the_stone_draws_them() {
    let on_a_trail = |carrying| {
        let (game, events) = repeat(&play(&dungeon("most = 99", carrying), "e; down"), "wait", 30);
        let last = all::<Arrived>(&events).last().unwrap().who;
        thing(&game, last).memories().contains_key("trail")
    };
    assert_eq!(["bauble", "stone"].map(on_a_trail), [false, true]);
}
