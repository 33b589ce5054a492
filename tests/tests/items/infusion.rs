//! Gear with a potion in it.

use std::sync::LazyLock;

use undelve_core::testkit::{Scenario, play};
use undelve_core::{GameState, Point, Ruleset};

use crate::arena::*;

static RULES: LazyLock<Ruleset> = LazyLock::new(|| {
    ruleset_with(
        r#"
        subsystem = { identification = false, rest = false, hourglass.dormant = false }
        [item.potion-of-itching]
        extends = "potion"
        tags = ["attack"]
        potion.drink = { effect = "afflict", condition = "test-itch", turns = 20 }
        "#,
    )
});

/// The hero is beside a workbench, with the makings.
fn ready(drawing: &str, gear: &str, potion: &str) -> Scenario {
    let scene =
        arena_of(&RULES, drawing).key('"', "straw").key('w', "deep-water").key('S', "straw dummy");
    scene.wearing(gear).carrying(&format!("potion-of-{potion}")).carrying("red-catalyst")
}

fn infused(drawing: &str, gear: &str, potion: &str) -> GameState {
    play(&ready(drawing, gear, potion).start(), "do infuse @1 @0")
}

fn ground(state: &GameState, x: i32) -> &str {
    state.world().terrain(Point::new(x, 0, 0)).kind()
}

#[test]
fn it_uses_up_a_potion_and_a_catalyst_and_names_the_gear() {
    let state = infused("W@", "sword", "fire");
    assert_eq!(listed(&state), ["a sword of fire"]);
    assert_told(&state, "You work the potion in, and have a sword of fire.");
}

#[test]
fn each_lack_is_named() {
    let refused = |scene: Scenario| refusal(&scene.start(), "do infuse @1 @0");
    assert_eq!(refused(ready("W.@", "sword", "fire")), "You must stand at a workbench for that.");
    assert_eq!(refused(ready("W@", "sword", "strength")), "That would not take.");
    assert_eq!(refused(ready("W@", "ring-of-might", "fire")), "That cannot be infused.");
    let unknown = arena("W@").wearing("sword").carrying("potion-of-acid");
    assert_eq!(refused(unknown.clone()), "You have no catalyst.");
    assert_eq!(refused(unknown.carrying("red-catalyst")), "You must know what it is first.");
    let twice =
        ready("W@", "sword", "fire").carrying("potion-of-acid").carrying("red-catalyst").start();
    assert_eq!(
        refusal(&play(&twice, "do infuse @1 @0"), "do infuse @1 @0"),
        "That is infused already."
    );
}

#[test]
fn a_blade_of_fire_lights_the_grass_and_spares_its_wielder() {
    let state = play(&infused("W@S\"", "sword", "fire"), "e");
    assert!(the(&state, "dummy").is("burning"));
    assert_eq!(
        (ground(&state, 3), wounds(hero(&state)), hero(&state).is("burning")),
        ("flames", 0, false)
    );
    assert_ne!(ground(&state, 2), "oil-fire", "only a whole potion spills burning oil");
}

#[test]
fn a_blow_lets_out_no_gas_that_would_drift_over_the_wielder() {
    let state = play(&infused("W@S.", "sword", "poison"), "e");
    assert!(the(&state, "dummy").is("badly-poisoned"));
    assert_eq!(state.world().clouds().count(), 0);
}

#[test]
fn boots_of_slowness_freeze_a_way_over_water() {
    let state = play(&infused("W@.wwww.", "boots", "slowness"), &"e;".repeat(6));
    assert_eq!(
        (hero(&state).position().x, ground(&state, 5), hero(&state).doses().len()),
        (7, "thin-ice", 0)
    );
}

#[test]
fn a_cloak_of_blindness_trails_smoke_only_from_a_foe() {
    let smoke = |drawing| {
        play(&infused(drawing, "cloak", "blindness"), "e")
            .world()
            .cloud_at(Point::new(1, 0, 0))
            .is_some()
    };
    assert_eq!([smoke("W@...\nd...."), smoke("W@...")], [true, false]);
}

#[test]
fn a_modders_potion_works_weakened_and_then_rests() {
    let mut state = infused("W@d", "sword", "itching");
    let mut doses = Vec::new();
    for _ in 0..7 {
        state = play(&state, "e");
        doses.push(the(&state, "dummy").doses().first().and_then(|it| it.turns_left()));
    }
    assert_eq!(doses, [Some(2), Some(1), None, None, None, Some(2), Some(1)]);
}

#[test]
fn armour_of_healing_mends_its_wearer_when_hit() {
    let mut state = hurt(&infused("W@.B", "mail-shirt", "healing"), 20);
    let healed = |state: &GameState| {
        state.report().all::<undelve_core::event::Healed>().map(|it| (it.who, it.amount)).next()
    };
    while healed(&state).is_none() {
        state = play(&state, "wait");
    }
    // 15% of 10 and three tenths of 40, rounded up.
    assert_eq!((healed(&state), hits(&state).len()), (Some((hero(&state).id(), 4)), 1));
}

#[test]
fn gear_that_amber_keeps_does_not_give_back_what_went_into_it() {
    let start = ready("W@.", "sword", "fire").carrying("bead-of-amber").start();
    let dropped = play(&start, "do infuse @1 @0; drop @0; e");
    let back = play(&throw_at(&dropped, "bead-of-amber", Point::new(1, 0, 0)), "rewind 4");
    assert_eq!(the(&back, "sword").look().name(), "sword of fire");
    assert_eq!([count(&back, "red-catalyst"), count(&back, "potion-of-fire")], [0, 0]);
}
