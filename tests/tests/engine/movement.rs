use undelve_core::testkit::{play, told};
use undelve_core::{Action, Direction, Rejection, step};

use crate::game::*;

#[test]
fn a_hero_steps_in_eight_directions() {
    let start = draw("...\n.@.\n...").start();
    for way in Direction::ALL {
        let next = step(&start, Action::Move(way));
        assert_eq!((hero(&next).position(), next.turn()), (at(1, 1).step(way), 1));
    }
}

#[test]
fn walls_corners_and_the_edge_refuse_a_step_and_take_no_time() {
    let start = draw("@#\n..").start();
    assert_eq!(refusal(&start, "e"), Rejection::Blocked);
    assert_eq!(refusal(&start, "w"), Rejection::Blocked);
    assert_eq!(refusal(&start, "se"), Rejection::Corner);
    let refused = step(&start, Action::Move(Direction::East));
    assert_eq!((&refused, refused.report().rejection()), (&start, Some(&Rejection::Blocked)));
}

#[test]
fn water_has_no_corners() {
    assert_eq!(hero(&play(&draw("@~\n~.").start(), "se")).position(), at(1, 1));
}

#[test]
fn no_one_strikes_past_a_corner() {
    let start = draw("@#\n#r").start();
    assert_eq!(refusal(&start, "se"), Rejection::Corner);
    assert_eq!(refusal(&start, "attack se"), Rejection::Corner);
    assert_eq!(hero(&play(&start, "wait; wait")).health(), 10);
}

#[test]
fn walking_into_a_foe_strikes_it_and_cause_comes_before_consequence() {
    let end = play(&draw("@d").start(), "e; e; e");
    assert_eq!(kinds(&end), ["hit", "harmed", "died"]);
    assert_eq!(told(&end), ["You hit the dummy for 1.", "The dummy dies."]);
    assert_eq!((hero(&end).position(), count(&end, "dummy")), (at(0, 0), 0));
}

#[test]
fn a_neutral_is_in_the_way_unless_it_yields() {
    let start = draw("p@c").start();
    assert_eq!(refusal(&start, "w"), Rejection::Occupied);
    assert_eq!(find(&play(&start, "attack w"), "pacer").unwrap().health(), 9);
    let swapped = play(&start, "e");
    assert_eq!(hero(&swapped).position(), at(2, 0));
    assert_eq!(find(&swapped, "cat").unwrap().position(), at(1, 0));
}

#[test]
fn bumping_into_something_unseen_costs_a_turn() {
    let bumped = play(&draw("@g").start(), "e");
    assert_eq!((hero(&bumped).position(), bumped.turn()), (at(0, 0), 1));
    assert_eq!(told(&bumped), ["You bump into something."]);
}

#[test]
fn doors_open_and_close_for_those_with_hands() {
    let opened = play(&draw("@+.").start(), "e");
    assert_eq!(
        (opened.world().terrain(at(1, 0)).kind(), hero(&opened).position()),
        ("doorway", at(0, 0))
    );
    assert_eq!(play(&opened, "close e").world().terrain(at(1, 0)).kind(), "door");
    assert_eq!(refusal(&play(&opened, "e; e"), "close e"), Rejection::NoDoor);
    let pawed = play(&draw("@p+").start(), "wait; wait");
    assert_eq!(pawed.world().terrain(at(2, 0)).kind(), "door");
}

#[test]
fn a_door_does_not_close_on_an_item() {
    let start = draw("@x").key('x', "doorway pebble").start();
    assert_eq!(refusal(&start, "close e"), Rejection::Blocked);
}

#[test]
fn a_lock_uses_up_a_key() {
    assert_eq!(refusal(&draw("@L").start(), "e"), Rejection::Locked);
    let opened = play(&draw("@L").carrying("key").carrying("key").start(), "e");
    assert_eq!((opened.world().terrain(at(1, 0)).kind(), count(&opened, "key")), ("doorway", 1));
    assert_eq!(told(&opened), ["You turn the key in the lock."]);
}

#[test]
fn a_hazard_takes_a_jump_and_hurts_on_every_turn_in_it() {
    let start = draw("@&&").start();
    assert_eq!(refusal(&start, "e"), Rejection::NoFooting);
    let healths =
        ["jump e", "jump e; wait", "jump e; e"].map(|it| hero(&play(&start, it)).health());
    assert_eq!(healths, [7, 4, 4]);
    assert_eq!(hero(&play(&afflicted(&start, "flying", 9), "e; e")).health(), 10);
}

#[test]
fn a_trap_is_set_off_by_anyone_who_enters() {
    let end = play(&draw("@^.\np^.").start(), "e; wait");
    assert_eq!((hero(&end).health(), find(&end, "pacer").unwrap().health()), (9, 9));
}

#[test]
fn a_chaser_goes_round_walls() {
    let end = play(&draw("@=r\n.=.\n...").start(), "wait; wait; wait; wait; wait; wait");
    assert_eq!((find(&end, "rat").unwrap().position(), hero(&end).health()), (at(0, 1), 9));
}

#[test]
fn a_push_stops_at_whatever_is_in_the_way() {
    let push = serde_json::json!({"effect": "push", "way": "e", "squares": 5});
    assert_eq!(hero(&upon_hero(&draw("@..d.").start(), push)).position(), at(2, 0));
}
