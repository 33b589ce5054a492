use undelve_core::testkit::{play, told};
use undelve_core::{GameState, Place, Rejection};

use crate::game::*;

fn listed(state: &GameState) -> Vec<String> {
    view(state).stacks().iter().map(|it| it.item.look().counted(it.count)).collect()
}

#[test]
fn like_items_stack_in_the_view_and_keep_their_identity() {
    let start = draw("@*").carrying("pebble").carrying("apple").start();
    let lying = start.world().lying_at(at(1, 0)).next().unwrap().id();
    let took = play(&start, "e; take");
    assert_eq!(told(&took), ["You pick up a pebble."]);
    assert_eq!(listed(&took), ["2 pebbles", "an apple"]);
    assert_eq!(
        play(&took, "w; drop @2").world().get(lying).unwrap().place(),
        Place::Lying(at(0, 0))
    );
}

#[test]
fn a_full_pack_takes_only_what_stacks_or_weighs_nothing() {
    let start = draw("@")
        .key('@', "apple pebble coin")
        .carrying("pebble")
        .carrying("key")
        .carrying("ring")
        .start();
    assert_eq!(refusal(&start, "take"), Rejection::NoRoom);
    assert_eq!(refusal(&start, "take 3"), Rejection::NothingHere);
    assert_eq!(listed(&play(&start, "take 2; take 1")), ["2 pebbles", "a key", "a ring", "a coin"]);
}

#[test]
fn containers_nest_to_a_limit_and_never_in_themselves() {
    let start = draw("@").carrying("bag").carrying("bag").carrying("apple").start();
    assert_eq!(refusal(&start, "stow @0 @0"), Rejection::NoRoom);
    assert_eq!(refusal(&start, "stow @0 @2"), Rejection::NoRoom);
    let stowed = play(&start, "stow @2 @0");
    assert_eq!(view(&stowed).pack()[1].inside(), Some(undelve_core::Slot::new(0)));
    assert_eq!(refusal(&stowed, "stow @0 @2"), Rejection::NoRoom);
    assert_eq!(listed(&play(&stowed, "drop @0")), ["a bag"]);
    assert_eq!(listed(&play(&stowed, "stow @1; drop @0")), ["a bag", "an apple"]);
}

#[test]
fn gear_grants_while_worn_and_a_full_slot_gives_up_its_oldest() {
    let start = draw("@").wearing("sword").carrying("axe").wearing("ring").carrying("ring").start();
    let might = |actions| hero(&play(&start, actions)).stat("might");
    assert_eq!(["", "equip @1", "equip @3", "unequip @0", "drop @0"].map(might), [3, 4, 4, 1, 1]);
    assert_eq!(told(&play(&start, "equip @1")), ["You put away the sword.", "You ready an axe."]);
    assert_eq!(refusal(&start, "equip @0"), Rejection::CannotEquip);
    assert_eq!(refusal(&start, "unequip @1"), Rejection::NotEquipped);
    assert_eq!(refusal(&start, "drop @4"), Rejection::NoSuchItem);
}

#[test]
fn health_never_exceeds_a_maximum_that_has_fallen() {
    let ruleset = changed("creature.hero.wears = ['axe']", &registry());
    let start = draw_in(&ruleset, "@").start();
    assert_eq!([hero(&start).health(), hero(&play(&start, "unequip @0")).health()], [15, 10]);
}

#[test]
fn the_dead_drop_all_they_had_and_only_their_gear_showed() {
    let start = draw("@M").start();
    assert_eq!(view(&start).creatures()[0].gear().len(), 1);
    let lying: Vec<_> =
        play(&start, "e").world().lying_at(at(1, 0)).map(|it| it.kind().to_owned()).collect();
    assert_eq!(lying, ["sword", "pebble"]);
}

#[test]
fn an_item_rolls_out_from_under_a_new_wall() {
    let end = play(&draw("@.*#").start(), r#"host 2,0,0 {"effect":"reshape","to":"wall"}"#);
    assert_eq!(find(&end, "pebble").unwrap().position(), at(1, 0));
}

#[test]
fn readying_what_is_already_carried_keeps_its_place_in_the_pack() {
    let start = draw("@").carrying("sword").carrying("apple").start();
    assert_eq!(listed(&play(&start, "equip @0")), ["a sword", "an apple"]);
}
