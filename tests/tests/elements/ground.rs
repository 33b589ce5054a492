//! What fire, water, cold, oil, footsteps and time do to terrain.

use undelve_core::Setup;
use undelve_core::testkit::{play, told};

use crate::*;

#[test]
fn fire_runs_along_its_fuel_stops_at_bare_stone_and_leaves_ash() {
    let lit = expose(&scene("@..%%%%.%").start(), at(3, 0), "fire");
    assert_eq!(told(&lit), ["The webs flare up."]);
    assert_eq!(history(&lit, at(6, 0), 25), ["webs", "flames", "dying-embers", "ash"]);
    assert_eq!(history(&lit, at(8, 0), 25), ["webs"]);
}

#[test]
fn each_fuel_burns_at_its_own_rate() {
    let burnt = |fuel: &str| -> usize {
        let field = scene(&format!("@#{}", "xxxxxxxxxxxxxxx\n##".repeat(9))).key('x', fuel);
        let count = |seed| {
            let start = field.clone().setup(Setup::seed(seed)).start();
            let end = waited(&expose(&start, at(9, 4), "fire"), 4);
            let squares = start.world().size().squares(0);
            squares.filter(|at| ground(&start, *at) != ground(&end, *at)).count()
        };
        (0..4).map(count).sum()
    };
    let counts = ["grass", "glowcaps", "ferns", "straw", "webs"].map(burnt);
    assert!(counts.is_sorted_by(|a, b| a < b), "{counts:?}");
}

#[test]
fn a_door_burns_through_and_gives_smoke() {
    let lit = expose(&scene("@..+.").start(), at(3, 0), "fire");
    assert_eq!(history(&lit, at(3, 0), 25), ["burning-timber", "dying-embers", "ash"]);
    assert!(waits(&lit, 8).iter().any(|it| air(it, at(3, 0)) == Some("smoke")));
}

#[test]
fn a_burnt_bridge_falls_in_and_becomes_a_ford() {
    let lit = expose(&scene("@..=.").start(), at(3, 0), "fire");
    assert_eq!(history(&lit, at(3, 0), 60), ["burning-bridge", "sunken-bridge", "ford"]);
    assert_eq!(history(&expose(&lit, at(3, 0), "water"), at(3, 0), 9), ["bridge"]);
}

#[test]
fn whoever_burns_lights_the_straw_and_water_puts_them_out() {
    let burning = afflict(&scene("\"@,").start(), at(1, 0), "burning", Some(9));
    assert_eq!(ground(&play(&burning, "w"), at(0, 0)), "flames");
    assert!(hero(&play(&burning, "wait")).is("burning"));
    assert!(!hero(&play(&burning, "e")).is("burning"));
}

#[test]
fn flames_set_alight_whoever_they_reach() {
    let lit = expose(&scene("@..ox").key('x', "oil dummy").start(), at(3, 0), "fire");
    assert!(!the(&lit, "dummy").is("burning") && the(&waited(&lit, 1), "dummy").is("burning"));
}

#[test]
fn fire_on_water_makes_steam_that_scalds() {
    let boiled = expose(&scene("@#x").key('x', "shallows dummy").start(), at(2, 0), "fire");
    assert_eq!((air(&boiled, at(2, 0)), ground(&boiled, at(2, 0))), (Some("steam"), "shallows"));
    assert!(wounds(the(&waited(&boiled, 1), "dummy")) > 0);
}

#[test]
fn ice_bears_a_walker_and_cracks_before_it_melts() {
    let start = scene("@~.").start();
    assert!(undelve_core::try_step(&start, "e".parse().unwrap()).is_err());
    let frozen = expose(&start, at(1, 0), "cold");
    assert_eq!(hero(&play(&frozen, "e; e")).position(), at(2, 0));
    assert_eq!(history(&frozen, at(1, 0), 45), ["thin-ice", "cracking-ice", "deep-water"]);
    assert_eq!(ground(&expose(&frozen, at(1, 0), "fire"), at(1, 0)), "deep-water");
}

#[test]
fn water_sets_lava_into_a_crust() {
    let set = waited(&expose(&scene("@.}").start(), at(2, 0), "water"), 5);
    let crossed = play(&set, "e; e");
    assert_eq!((hero(&crossed).position(), wounds(hero(&crossed))), (at(2, 0), 0));
}

#[test]
fn ferns_hide_until_they_are_trodden_and_grow_back() {
    let start = scene("@f..d").start();
    let sees = |state: &GameState| view(state).creature_at(at(4, 0)).is_some();
    let trodden = play(&start, "e; w");
    assert_eq!([&start, &trodden, &waited(&trodden, 185)].map(sees), [false, true, false]);
}

#[test]
fn webs_hold_once_and_are_then_torn() {
    let caught = play(&scene("@%.").start(), "e");
    assert_eq!((hero(&caught).is("entangled"), ground(&caught, at(1, 0))), (true, "torn-webs"));
}

#[test]
fn oil_runs_and_burns_longer_than_straw() {
    let start = scene("@#...\n##...\n##...").start();
    let spilt = waited(&expose(&start, at(3, 1), "oil"), 4);
    let oiled = spilt.world().size().squares(0).filter(|at| ground(&spilt, *at) == "oil");
    assert!(oiled.count() > 1);
    assert_eq!(history(&expose(&spilt, at(3, 1), "fire"), at(3, 1), 4), ["oil-fire"]);
}

#[test]
fn a_thrown_potion_acts_on_the_ground_and_two_of_them_meet() {
    let start = scene("@......").carrying("potion-of-tar").carrying("potion-of-fire").start();
    let oiled = waited(&play(&start, "do throw @0 5,0,0"), 1);
    assert_eq!(ground(&waited(&play(&oiled, "do throw @0 5,0,0"), 1), at(5, 0)), "oil-fire");
}

#[test]
fn flames_give_light_in_the_dark() {
    let dark = rules("light.layers = [0]");
    let start = scene_of(&dark, "@......\"d").start();
    assert!(view(&start).creatures().iter().all(|it| it.kind() != "dummy"));
    assert!(view(&expose(&start, at(7, 0), "fire")).creature_at(at(8, 0)).is_some());
}
