//! Sleepers, the unaware, and what gives a hero away.

use undelve_core::event::Hit;
use undelve_core::parts::Noticeability;
use undelve_core::testkit::{play, told};

use crate::*;

fn range(state: &GameState) -> u32 {
    view(state).fact::<Noticeability>().unwrap().range
}

#[test]
fn the_range_follows_light_and_ground() {
    let dark = rules("light.layers = [0]");
    let start = |ruleset| scene_of(ruleset, "x@,").key('x', "trodden-ferns").start();
    let lit = start(&RULES);
    assert_eq!([&play(&lit, "w"), &lit, &play(&lit, "e")].map(range), [5, 7, 9]);
    assert_eq!(range(&start(&dark)), 2);
    assert!(range(&afflict(&start(&dark), at(1, 0), "burning", Some(3))) > 5);
}

#[test]
fn a_sleeper_notices_only_within_half_the_range_and_the_view_says_which_have() {
    let start = afflict(&scene("@....z").start(), at(5, 0), "asleep", None);
    let later = waited(&start, 30);
    let sleeps =
        |state: &GameState| view(state).creature_at(at(5, 0)).is_some_and(|it| it.has("asleep"));
    assert!(sleeps(&later));
    let states = waits(&play(&later, "e"), 20);
    let woken = states.iter().find(|it| !sleeps(it)).unwrap();
    assert!(told(woken).contains(&"The skeleton notices you.".into()), "{:?}", told(woken));
}

#[test]
fn a_blow_on_the_unaware_cannot_miss_is_heavy_and_rouses() {
    let sure = rules(
        "subsystem.melee.damage = 4\ncreature.dummy.stats.speed = 1000\ncreature.hero.stats.strength = 0\nrules.kit = false",
    );
    let start = scene_of(&sure, "@d").start();
    assert_eq!(play(&start, "e").report().all::<Hit>().count(), 0);
    let struck = play(&afflict(&start, at(1, 0), "asleep", None), "e");
    assert_eq!((wounds(the(&struck, "dummy")), the(&struck, "dummy").has("unaware")), (10, false));
}

#[test]
fn a_thrown_thing_draws_the_unaware_to_look() {
    let start = scene("@.......\n#######.\n#######.\n#######.\n#######z").carrying("sword").start();
    let thrown = play(&afflict(&start, at(7, 4), "unaware", None), "do throw @0 7,0,0");
    let trail: Vec<_> = waits(&thrown, 5).iter().map(|it| the(it, "skeleton").position()).collect();
    assert!(trail.contains(&at(7, 0)), "{trail:?}");
}

#[test]
fn a_monster_that_has_lost_its_quarry_is_unaware_again() {
    let start = afflict(&scene("@#z").start(), at(2, 0), "asleep", None);
    let roused = play(&start, r#"host 2,0,0 {"effect":"harm","amount":1}"#);
    let unaware = |turns| the(&waited(&roused, turns), "skeleton").is("unaware");
    assert_eq!([30, 45].map(unaware), [false, true]);
}
