//! Creatures that shun hazards, and those that make them.

use undelve_core::testkit::play;

use crate::*;

/// Flames that stay where they are put.
static LASTING: LazyLock<Ruleset> =
    LazyLock::new(|| rules("subsystem.elements.reactions.flames-die.after = 99"));

#[test]
fn a_monster_goes_round_flames_unless_it_is_proof_against_them() {
    let trail = |kind: &str| {
        let start = scene_of(&LASTING, "@.\"\".m\n......").key('m', kind).start();
        let lit = expose(&expose(&start, at(2, 0), "fire"), at(3, 0), "fire");
        waits(&lit, 8).iter().map(|it| the(it, kind).position()).collect::<Vec<_>>()
    };
    let skeleton = trail("skeleton");
    assert!(!skeleton.contains(&at(2, 0)) && !skeleton.contains(&at(3, 0)), "{skeleton:?}");
    assert_eq!(skeleton[8].distance(at(0, 0)), 1);
}

#[test]
fn a_shy_beast_is_kept_off_by_a_fire_at_ones_back() {
    let start = scene_of(&LASTING, "\"@.....m").key('m', "skeleton").start();
    let shy = afflict(&start, at(7, 0), "fire-shy", None);
    let nearest = |state: &GameState| {
        waits(state, 9).iter().map(|it| the(it, "skeleton").position().x).collect::<Vec<_>>()
    };
    assert_eq!(nearest(&shy)[7..], [2; 3]);
    let trail = nearest(&expose(&shy, at(0, 0), "fire"));
    assert!(trail.windows(2).all(|it| it != [2, 2]), "{trail:?}");
}

#[test]
fn a_burning_monster_makes_for_water() {
    let burning = afflict(&scene("@..z,").start(), at(3, 0), "burning", Some(9));
    let after = play(&burning, "wait");
    assert_eq!(
        (the(&after, "skeleton").position(), the(&after, "skeleton").is("burning")),
        (at(4, 0), false)
    );
}

#[test]
fn traits_burn_freeze_and_leak() {
    let start = scene("@x~").key('x', "straw dummy").start();
    let with = |name| afflict(&start, at(1, 0), name, None);
    assert_eq!(ground(&waited(&with("smouldering"), 1), at(1, 0)), "flames");
    assert_eq!(ground(&waited(&with("freezing"), 1), at(2, 0)), "thin-ice");
    assert_eq!(air(&play(&with("leaking"), "e"), at(1, 0)), Some("marsh-gas"));
}

#[test]
fn a_broken_cask_spills_its_oil() {
    let start = scene("@..x.").key('x', "oil-cask").start();
    let broken = play(&start, r#"host 3,0,0 {"effect":"harm","amount":5}"#);
    assert_eq!(
        [1, 2, 3, 4].map(|x| ground(&broken, at(x, 0))),
        ["floor", "spilt-oil", "spilt-oil", "spilt-oil"]
    );
}
