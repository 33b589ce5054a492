//! Rage, and brawls in the wild.

use undelve_core::event::Hit;
use undelve_core::testkit::{play, told};

use crate::lab::*;

#[test]
fn an_attack_enrages_the_victim_and_only_its_kin_nearby() {
    let drawn = scenario("@m~b~k~~~~f").key('m', "grazer").key('k', "grazer").key('f', "grazer");
    let drawn = drawn.key('b', "browser");
    for (traits, expected) in
        [(&[][..], [true, true, false, false]), (&["social"], [true, true, true, false])]
    {
        let game = play(&cast(&drawn, "", traits).0, "attack e");
        let enraged = |symbol| game.world().creature_at(drawn.at(symbol)).unwrap().is("enraged");
        assert_eq!(['m', 'k', 'f', 'b'].map(enraged), expected);
    }
}

#[test]
fn rage_makes_a_foe_until_it_wears_off() {
    let (game, who) = cast(&scenario("@m").key('m', "grazer"), "", &[]);
    assert!(!seen(&game, who).unwrap().is_foe());
    assert_eq!(hits_by(&repeat(&game, "wait", 5).1, who), 0);

    let game = play(&game, "attack e");
    assert!(told(&game).contains(&"The grazer is enraged!".into()), "{:?}", told(&game));
    assert!(seen(&game, who).unwrap().is_foe() && mood(&game, who) == "enraged");
    let (game, events) = repeat(&game, "wait", 30);
    assert_eq!(hits_by(&events, who), 14);
    assert!(!seen(&game, who).unwrap().is_foe() && mood(&game, who) == "roaming");
}

#[test]
fn each_attack_renews_the_rage_without_announcing_it_again() {
    let (game, who) = cast(&scenario("@m").key('m', "grazer"), "", &[]);
    let game = play(&repeat(&play(&game, "attack e"), "wait", 10).0, "attack e");
    assert!(told(&game).iter().all(|line| !line.contains("enraged")));
    assert!(thing(&repeat(&game, "wait", 10).0, who).is("enraged"));
}

#[test]
fn an_enraged_calm_creature_fights_and_is_calm_again_afterwards() {
    let (game, who) = cast(&field(1, 1), "calm", &[]);
    let (game, events) = repeat(&play(&game, "se"), "wait", 20);
    assert_eq!(hits_by(&events, who), 14);
    assert_eq!((range(&game, who), mood(&game, who).as_str()), (3, "calm"));
}

#[test]
fn the_wild_attack_other_kinds_that_they_bump_into_but_not_kin_or_heroes() {
    let blows = |drawing| {
        let game = scenario(drawing).key('b', "browser").start();
        all::<Hit>(&repeat(&game, "wait", 10).1).count()
    };
    assert_eq!(blows("gb#@"), 20);
    assert_eq!(blows("gg#@"), 0);
    assert_eq!(blows("g@b"), 0);
}
