//! Summoning, wound-up blows and the other powers.

use undelve_core::event::Harmed;
use undelve_core::standard::{Summoned, Threat};
use undelve_core::testkit::play;
use undelve_core::{HeroId, Rejection, try_step};

use crate::lab::*;

#[test]
fn summoners_and_crypts_are_capped_and_replace_their_losses() {
    for (kind, most) in [("bone-caller", 2), ("crypt", 3)] {
        let (game, _) = cast(&field(5, 0).key('m', kind), "", &[]);
        let (game, events) = repeat(&game, "wait", 50);
        assert_eq!((count(&game, "skeleton"), all::<Summoned>(&events).count()), (most, most));
        let minion = all::<Summoned>(&events).next().unwrap().minion;
        assert!(thing(&game, minion).has("summoned"));
        let game = decree(&game, at(&game, minion), r#"{"effect":"harm","amount":999}"#);
        assert_eq!(count(&game, "skeleton"), most - 1);
        assert_eq!(count(&repeat(&game, "wait", 20).0, "skeleton"), most);
    }
}

#[test]
fn a_crypt_raises_the_dead_only_until_it_is_destroyed() {
    let (game, crypt) = cast(&field(5, 0).key('m', "crypt"), "", &[]);
    let game = play(&game, "wait");
    let game = decree(&game, at(&game, crypt), r#"{"effect":"harm","amount":999}"#);
    let view = game.view(HeroId::FIRST).unwrap();
    assert!(view.notices().iter().any(|it| it.text() == "The crypt collapses."), "{view:?}");
    assert_eq!(count(&repeat(&game, "wait", 30).0, "skeleton"), 1);
}

#[test]
fn a_wound_up_blow_shows_first_and_can_be_stepped_away_from() {
    let (game, ogre) = cast(&field(1, 0).key('m', "ogre"), "", &[]);
    let game = play(&game, "wait");
    let threat = seen(&game, ogre).unwrap().fact::<Threat>().unwrap();
    assert_eq!((threat.square(), mood(&game, ogre).as_str()), (hero(&game).position(), "poised"));
    assert!(play(&game, "wait").report().all::<Harmed>().any(|it| it.cause.how == "crush"));
    let dodged = play(&game, "ne");
    assert_eq!(hero(&dodged).health(), 1000);
    assert!(seen(&dodged, ogre).unwrap().fact::<Threat>().is_none());
}

#[test]
fn a_tongue_drags_you_in_but_never_over_a_drop() {
    let (game, who) = cast(&scenario("@...m").key('m', "angler"), "", &[]);
    assert_eq!(range(&play(&game, "wait"), who), 1);
    let (game, _) = cast(&scenario("@._.m").above(".....").key('m', "angler"), "", &[]);
    assert_eq!(hero(&play(&game, "wait")).position().to_string(), "1,0,0");
}

#[test]
fn a_stalker_springs_to_your_far_side() {
    let (game, who) = cast(&scenario("..@...m").key('m', "gloom-stalker"), "", &[]);
    assert_eq!(at(&play(&game, "wait"), who).x, 1);
}

#[test]
fn a_shaman_mends_its_friends_and_a_drummer_emboldens_them() {
    let (game, who) = cast(&scenario("@~~m.s").key('s', "hedge-shaman"), "rooted", &[]);
    let hurt = decree(&game, at(&game, who), r#"{"effect":"harm","amount":50}"#);
    assert!(thing(&play(&hurt, "wait"), who).health() > 50);

    let (game, who) = cast(&scenario("@~~m.s").key('s', "war-drummer"), "rooted", &[]);
    let game = play(&game, "wait");
    assert!(thing(&game, who).is("emboldened") && !hero(&game).is("emboldened"));
}

#[test]
fn a_web_entangles() {
    let (game, _) = cast(&scenario("@..m").key('m', "weaver"), "", &[]);
    assert!(hero(&play(&game, "wait")).is("entangled"));
}

#[test]
fn a_hero_has_no_monsters_powers() {
    let game = scenario("@.m").start();
    for line in ["do invoke \"spit\" 2,0,0", "do invoke", "do hurry e", "do hurry 3"] {
        assert!(
            matches!(try_step(&game, line.parse().unwrap()), Err(Rejection::Refused(_))),
            "{line}"
        );
    }
}
