use serde_json::json;
use undelve_core::testkit::{play, told};
use undelve_core::{Point, Rejection};

use crate::game::*;

#[test]
fn stairs_lead_to_the_same_square_of_the_next_layer_or_beside_it() {
    let start = draw("@>.").above(".<.").start();
    assert_eq!(refusal(&start, "down"), Rejection::NoStairs);
    let below = play(&start, "e; down");
    assert_eq!(hero(&below).position(), Point::new(1, 0, 1));
    assert_eq!(hero(&play(&below, "up")).position(), at(1, 0));
    let crowded = draw("@>.").above("#x.").key('x', "stairs-up dummy").start();
    assert_eq!(hero(&play(&crowded, "e; down")).position(), Point::new(2, 0, 1));
}

#[test]
fn a_deliberate_fall_takes_a_jump_and_hurts_for_each_layer() {
    let start = draw("@:").above("#:").above("..").start();
    assert_eq!(refusal(&start, "e"), Rejection::WouldFall);
    let fallen = play(&start, "jump e");
    assert_eq!((hero(&fallen).position(), hero(&fallen).health()), (Point::new(1, 0, 2), 6));
    assert_eq!(told(&fallen)[..2], ["You fall!", "The fall costs you 2 health."]);
}

#[test]
fn a_creature_can_be_knocked_in_and_goes_no_further() {
    let start = draw("@d:..").above(".....").start();
    let end = play(&start, r#"host 1,0,0 {"effect":"push","way":"e","squares":3}"#);
    let dummy = find(&end, "dummy").unwrap();
    assert_eq!((dummy.position(), dummy.health()), (Point::new(2, 0, 1), 1));
}

#[test]
fn a_flier_crosses_and_falls_when_its_flight_ends() {
    let over = play(&afflicted(&draw("@::.").above("....").start(), "flying", 3), "e; e");
    assert_eq!(hero(&over).position(), at(2, 0));
    assert_eq!(hero(&play(&over, "wait")).position(), Point::new(2, 0, 1));
    let dropped = play(
        &afflicted(&draw("@:").above("..").carrying("apple").start(), "flying", 9),
        "e; drop @0",
    );
    assert_eq!(find(&dropped, "apple").unwrap().position(), Point::new(1, 0, 1));
}

#[test]
fn what_stands_on_a_floor_that_gives_way_falls() {
    let start = draw("@").key('@', "pebble").above(".").start();
    let end = upon_hero(&start, json!({"effect": "reshape", "to": "chasm"}));
    assert_eq!([hero(&end), find(&end, "pebble").unwrap()].map(|it| it.position().z), [1, 1]);
}

#[test]
fn sight_through_a_drop_goes_both_ways_and_only_through_it() {
    let scenario = draw("@.:.").above("..dM");
    let start = scenario.start();
    let seen: Vec<_> = view(&start).creatures().iter().map(|it| it.kind().to_owned()).collect();
    assert_eq!(seen, ["dummy"]);
    assert!(find(&start, "dummy").unwrap().notices(hero(&start)));
    assert!(!find(&start, "miser").unwrap().notices(hero(&start)));

    let looking_up = draw("d.:.").above("..@.").start();
    assert_eq!(view(&looking_up).creatures()[0].position(), at(0, 0));
    assert!(view(&play(&looking_up, "e")).creatures().is_empty());
}

#[test]
fn shots_go_through_a_drop_both_ways() {
    let down = play(&draw("@.:").above("..d").start(), r#"do shoot "dart" 2,0,1"#);
    let up = play(&draw("d.:").above("..@").start(), r#"do shoot "dart" 0,0,0"#);
    assert_eq!([down, up].map(|end| find(&end, "dummy").unwrap().health()), [2, 2]);
}

#[test]
fn an_item_comes_to_rest_on_the_first_floor_under_it() {
    let start = draw("@.:").above("...").above("...").start();
    let spawn = |x| play(&start, &format!(r#"host {x},0,0 {{"effect":"spawn","kind":"apple"}}"#));
    assert_eq!([1, 2].map(|x| find(&spawn(x), "apple").unwrap().position().z), [0, 1]);
}
