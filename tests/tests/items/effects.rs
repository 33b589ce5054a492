//! The general effects, poison, and missiles.

use undelve_core::standard::Resisted;
use undelve_core::testkit::{play, told};
use undelve_core::{GameState, Point, Setup};

use crate::arena::*;

const HERE: Point = Point::new(0, 0, 0);
const THERE: Point = Point::new(2, 0, 0);

#[test]
fn harm_and_healing_are_rolled_and_told() {
    let start = arena("@.d").start().with_rolls([5]);
    let harmed = decree(&start, HERE, r#"{"effect":"harm","amount":[2,9]}"#);
    assert_eq!(told(&harmed), ["You lose 5 health."]);
    let healed = decree(&hurt(&harmed, 20), HERE, r#"{"effect":"heal","amount":1,"percent":25}"#);
    assert_eq!(told(&healed), ["You regain 11 health."]);
    assert_eq!(wounds(hero(&healed)), 14);
}

#[test]
fn every_effect_is_harmless_on_an_empty_square() {
    let effects = [
        r#"{"effect":"harm","amount":1},{"effect":"heal"},{"effect":"cure"},"strike","dash""#,
        r#"{"effect":"afflict","condition":"hale"},{"effect":"adjust","stat":"speed","by":1}"#,
        r#"{"effect":"push","squares":1},{"effect":"blink","range":3},"identify","fester""#,
        r#"{"effect":"give","kind":"bag"},{"effect":"coins","amount":1},"shatter""#,
        r#"{"effect":"shoot","missile":"arrow"},{"effect":"self","then":"strike"}"#,
        r#"{"effect":"gather","who":"heroes"}"#,
    ];
    let after = decree(&arena("@..").start(), THERE, &format!("[{}]", effects.join(",")));
    assert!(after.report().events().is_empty(), "{:?}", after.report());
}

#[test]
fn a_condition_without_turns_stays_until_it_is_cured() {
    let start = decree(&arena("@").start(), HERE, r#"{"effect":"afflict","condition":"weakened"}"#);
    let later = afflict(&wait(&start, 60), HERE, "hasted", 9);
    assert_eq!(hero(&later).stat("strength"), -3);
    let cured = decree(&later, HERE, r#"{"effect":"cure","condition":"weakened"}"#);
    assert!(hero(&cured).stat("strength") == 0 && hero(&cured).is("hasted"));
}

#[test]
fn second_doses_renew_extend_or_count_twice() {
    let twice = |condition| {
        let state = afflict(&afflict(&arena("@").start(), HERE, condition, 5), HERE, condition, 3);
        view(&state).me().conditions().iter().map(|it| it.turns.unwrap()).collect::<Vec<_>>()
    };
    assert_eq!(["hasted", "mending", "mighty"].map(twice), [vec![5], vec![8], vec![5, 3]]);
}

#[test]
fn chance_takes_one_branch() {
    let effect = r#"{"effect":"chance","percent":30,"then":{"effect":"harm","amount":1},"otherwise":{"effect":"harm","amount":2}}"#;
    let lost = |roll| wounds(hero(&decree(&arena("@").start().with_rolls([roll]), HERE, effect)));
    assert_eq!([30, 31].map(lost), [1, 2]);
}

#[test]
fn an_area_has_its_radius_and_walls_give_shelter() {
    let start = arena("d#@.dd").start();
    let effect = r#"{"effect":"area","radius":2,"then":{"effect":"harm","amount":3}}"#;
    let after = decree(&start, THERE, effect);
    let lost =
        [0, 2, 4, 5].map(|x| wounds(after.world().creature_at(Point::new(x, 0, 0)).unwrap()));
    assert_eq!(lost, [0, 3, 3, 0]);
}

#[test]
fn what_is_spawned_finds_room_and_goes_when_its_time_is_up() {
    let effect = r#"{"effect":"spawn","kind":"bystander","count":5,"turns":3}"#;
    let start = decree(&arena("@.~.").start(), HERE, effect);
    assert_eq!([0, 2, 3].map(|turns| count(&wait(&start, turns), "bystander")), [2, 2, 0]);
}

#[test]
fn a_gift_goes_into_the_pack_or_at_the_feet_if_that_is_full() {
    let start = arena_of(&ruleset_with("creature.hero.stats.capacity = 1"), "@").start();
    let first = decree(&start, HERE, r#"{"effect":"give","kind":"axe"}"#);
    assert_eq!(told(&first), ["You receive an axe."]);
    let second = decree(&first, HERE, r#"{"effect":"give","kind":"club"}"#);
    assert_eq!(listed(&second), ["an axe"]);
    assert_eq!(view(&second).underfoot().count(), 1);
}

#[test]
fn a_blink_never_passes_a_wall_or_ends_on_a_hazard() {
    let after = decree(&arena("@..~.#..").start(), HERE, r#"{"effect":"blink","range":9}"#);
    assert_eq!(hero(&after).position(), THERE);
}

#[test]
fn poison_lasts_ten_turns_at_least_stops_mending_and_is_the_same_for_all() {
    let start = arena("@#d").start();
    let start = afflict(&afflict(&start, HERE, "poisoned", 1), THERE, "poisoned", 1);
    assert!(hero(&wait(&start, 9)).is("poisoned"));
    let after = wait(&start, 10);
    assert_eq!([hero(&after), the(&after, "dummy")].map(wounds), [5, 5]);
    assert_told(&after, "You are rid of the poison.");
}

#[test]
fn resting_heals_slowly_and_only_with_no_foe_in_sight() {
    let after = |drawing| wounds(hero(&wait(&hurt(&arena(drawing).start(), 20), 20)));
    assert_eq!(["@#d", "@.d"].map(after), [15, 20]);
}

#[test]
fn resistance_stops_both_the_condition_and_the_harm() {
    let start = afflict(&arena("@").start(), HERE, "fireproof", 9);
    let spared = afflict(&start, HERE, "burning", 3);
    assert!(!hero(&spared).is("burning") && spared.report().all::<Resisted>().count() == 1);
    assert_eq!(
        wounds(hero(&decree(&start, HERE, r#"{"effect":"harm","amount":5,"how":"fire"}"#))),
        0
    );
}

#[test]
fn a_game_plays_without_poison_or_identification() {
    let ruleset = ruleset_with("subsystem.poison = false\nsubsystem.identification = false");
    let start = arena_of(&ruleset, "@#").carrying("potion-of-poison").start();
    assert_eq!(listed(&start), ["a potion of poison"]);
    assert_eq!(wounds(hero(&wait(&play(&start, "do quaff @0"), 3))), 0);
    assert_eq!(wait(&GameState::new(&ruleset, Setup::seed(1)).unwrap(), 5).turn(), 5);
}

/// The first hero has just cast a hex at the second, who can be steered.
fn hexed(drawing: &str) -> GameState {
    let ruleset = ruleset_with(
        "[item.curse]\nactive = { text = '', aim.creature = 9, effects = { effect = 'shoot', missile = 'hex', homing = true } }",
    );
    let scenario = arena_of(&ruleset, drawing).carrying("curse");
    play(&scenario.start(), &format!("do use @0 {}; hero 2 wait", scenario.at('2')))
}

#[test]
fn a_hex_takes_turns_to_arrive_follows_its_prey_and_can_be_dodged() {
    let start = hexed(".........\n@......2.\n.........\n.........");
    let second = |state: &GameState| wounds(state.world().contenders().nth(1).unwrap());
    let flee = |moves: &str| {
        let moves = moves.split(' ').map(|it| format!("wait; hero 2 {it};"));
        play(&start, &moves.collect::<String>())
    };
    assert_eq!((count(&start, "hex"), second(&start)), (1, 0));
    assert!(second(&flee("s wait wait")) > 0);
    let dodged = flee("wait e sw wait wait");
    assert_eq!((count(&dodged, "hex"), second(&dodged)), (0, 0));
}
