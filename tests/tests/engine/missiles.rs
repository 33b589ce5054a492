use undelve_core::event::Landed;
use undelve_core::testkit::{play, told};
use undelve_core::{GameState, Place};

use crate::game::*;

fn landing(state: &GameState) -> Option<undelve_core::Point> {
    state.report().all::<Landed>().next().map(|it| it.at)
}

#[test]
fn a_missile_strikes_the_first_creature_in_its_way() {
    let end = play(&draw("@.d.M").start(), r#"do shoot "dart" 4,0,0"#);
    assert_eq!(told(&end), ["The dart hits the dummy for 1."]);
    assert_eq!((count(&end, "dart"), count(&end, "miser")), (0, 1));
    let flight = view(&end)
        .notices()
        .iter()
        .filter(|it| it.missile().is_some())
        .map(|it| it.at())
        .collect::<Vec<_>>();
    assert_eq!(flight, [Some(at(1, 0)), Some(at(2, 0))]);
}

#[test]
fn a_missile_stops_at_bars_at_its_aim_and_at_its_range() {
    let lands =
        |drawing, x| landing(&play(&draw(drawing).start(), &format!("do shoot \"dart\" {x},0,0")));
    assert_eq!(lands("@..=.", 4), Some(at(2, 0)));
    assert_eq!(lands("@....", 3), Some(at(3, 0)));
    assert_eq!(lands("@.........", 9), Some(at(6, 0)));
}

#[test]
fn a_thrown_item_looks_like_itself_and_lands() {
    let end = play(&draw("@.d").carrying("apple").start(), r#"do shoot "dart" @0 2,0,0"#);
    assert_eq!(told(&end), ["The apple hits the dummy for 1."]);
    assert_eq!(find(&end, "apple").unwrap().place(), Place::Lying(at(2, 0)));
}

#[test]
fn a_slow_missile_travels_over_turns_and_follows_its_quarry() {
    let shot = play(&draw("@......\n.......\n...d...").start(), r#"do shoot "spark" 3,2,0"#);
    assert_eq!(view(&shot).things()[0].kind(), "spark");
    let moved = play(&shot, r#"host 3,2,0 {"effect":"push","way":"e","squares":2}"#);
    let end = play(&moved, "wait; wait; wait; wait");
    assert_eq!((find(&end, "dummy").unwrap().health(), count(&end, "spark")), (2, 0));
}

#[test]
fn a_missile_that_turns_slowly_can_be_dodged_and_expires() {
    let start =
        draw(".......\n.......\n.......\n@..d...\n.......\n.......\n.......\n.......").start();
    let close = play(
        &start,
        r#"do shoot "spark" 3,3,0; host 3,3,0 {"effect":"push","way":"nw","squares":2}"#,
    );
    let end = play(&close, r#"host 1,1,0 {"effect":"push","way":"sw","squares":1}; wait; wait"#);
    assert_eq!((find(&end, "dummy").unwrap().health(), count(&end, "spark")), (3, 1));
    assert_eq!(count(&play(&end, &"wait;".repeat(5)), "spark"), 0);
}
