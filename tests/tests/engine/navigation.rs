use undelve_core::testkit::play;
use undelve_core::{GameState, Journey, Navigator, Point};

use crate::game::*;

/// Plans afresh before each action, until there is no journey or nothing left of it.
fn travel(mut state: GameState, plan: impl Fn(Navigator<'_>) -> Option<Journey>) -> GameState {
    for _ in 0..200 {
        let view = view(&state);
        match plan(Navigator::new(&view)).and_then(|journey| journey.follow(&view)) {
            Some(action) => state = play(&state, &action.to_string()),
            None => return state,
        }
    }
    panic!("still travelling: {state:?}")
}

#[test]
fn exploring_opens_doors_and_finds_everything_that_can_be_reached() {
    let drawing = "#########
                   #@.+..#.#
                   #..#..+.#
                   ##+######
                   #...L...#
                   #########";
    let end = travel(draw(drawing).start(), |navigator| navigator.explore());
    assert_eq!(
        [(7, 1), (1, 4), (6, 4)].map(|(x, y)| view(&end).map().is_discovered(at(x, y))),
        [true, true, false]
    );
    let with_key = travel(draw(drawing).carrying("key").start(), |navigator| navigator.explore());
    assert!(view(&with_key).map().is_discovered(at(6, 4)));
}

#[test]
fn a_route_avoids_known_traps_unless_there_is_no_other_way() {
    let health = |drawing| hero(&travel(draw(drawing).start(), |it| it.to(at(2, 0)))).health();
    assert_eq!([health("@^.\n.~.\n..."), health("@^.")], [10, 9]);
    assert_eq!(Navigator::new(&view(&draw("@^.").start())).avoiding([at(1, 0)]).to(at(2, 0)), None);
}

#[test]
fn a_route_uses_only_what_is_known() {
    assert_eq!(Navigator::new(&view(&draw("@+.").start())).to(at(2, 0)), None);
}

#[test]
fn a_navigator_kept_within_a_distance_takes_no_long_way_round() {
    let pond = view(&draw("@~.\n.~.\n.~.\n...").start());
    let reaches = |distance| Navigator::new(&pond).within(distance).to(at(2, 0)).is_some();
    assert_eq!([2, 3].map(reaches), [false, true]);

    let walked = view(&play(&draw("@>#>.").above(".<.<.").start(), "e; down; e; e; up; e"));
    assert_eq!(Navigator::new(&walked).within(9).to(at(0, 0)), None);
    assert_eq!(Navigator::new(&walked).within(9).search(|it| it == at(0, 0)), None);
}

#[test]
fn a_journey_goes_under_a_wall_by_known_stairs() {
    let walked = play(&draw("@>#>.").above(".<.<.").start(), "e; down; e; e; up; e");
    let home = travel(walked, |navigator| navigator.to(at(0, 0)));
    assert_eq!((hero(&home).position(), home.turn()), (Point::default(), 12));
}
