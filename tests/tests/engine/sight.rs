use undelve_core::testkit::{play, told};
use undelve_core::{Seen, View};

use crate::game::*;

fn picture(view: &View) -> Vec<String> {
    (0..view.map().size().height()).map(|y| view.row(y, 0).trim_end().to_owned()).collect()
}

#[test]
fn a_shut_door_hides_what_a_gate_shows() {
    assert_eq!(picture(&view(&draw("@.+.d").start())), ["@.+"]);
    assert_eq!(picture(&view(&draw("@.=.d").start())), ["@.=.d"]);
    assert_eq!(picture(&view(&play(&draw("@+.d").start(), "e"))), ["@'.d"]);
}

#[test]
fn a_square_round_the_corner_is_visible_but_cannot_be_aimed_at() {
    let start = draw("@....\n####d\n####.").start();
    let (map, lurker) = (view(&start).map().clone(), at(4, 1));
    assert!(map.is_visible(lurker) && !map.is_in_line(lurker) && !map.is_visible(at(4, 2)));
    assert_eq!(view(&start).creatures().len(), 1);
    assert_eq!(
        refusal(&start, r#"do shoot "dart" 4,1,0"#).to_string(),
        "You have no line on that."
    );
}

#[test]
fn sight_ends_at_its_radius_and_the_blind_feel_their_neighbours() {
    let start = draw("@..............").start();
    assert_eq!(view(&start).map().visible().count(), 11);
    assert_eq!(view(&afflicted(&start, "blind", 5)).map().visible().count(), 2);
}

#[test]
fn memory_keeps_scenery_but_never_creatures_or_items() {
    let start = draw("@+>S^*d").start();
    assert_eq!(picture(&view(&play(&start, "e"))), ["@'>Sspd"]);
    let after = view(&play(&start, "e; close e"));
    assert_eq!(picture(&after), ["@+>Ss.."]);
    assert_eq!(
        [1, 3].map(|x| after.map().seen(at(x, 0))),
        [Some(Seen::Visible), Some(Seen::Remembered)]
    );
}

#[test]
fn memory_keeps_what_was_last_seen_until_it_is_seen_again() {
    let changed =
        play(&draw("@+..").start(), r#"e; close e; host 3,0,0 {"effect":"reshape","to":"water"}"#);
    assert_eq!(picture(&view(&changed)), ["@+.."]);
    assert_eq!(picture(&view(&play(&changed, "e"))), ["@'.~"]);
}

#[test]
fn camouflage_hides_a_creature_until_it_is_close() {
    let start = draw("@..m").start();
    assert!(view(&start).creatures().is_empty());
    assert_eq!(view(&play(&start, "e")).creatures().len(), 1);
}

#[test]
fn only_witnesses_are_told_and_the_report_knows_all() {
    let end = play(&draw("@#p^").start(), "wait");
    assert_eq!(kinds(&end), ["moved", "harmed"]);
    assert!(view(&end).notices().is_empty());
    assert_eq!(end.report().events()[0].witnesses(end.world()).count(), 0);

    let seen = play(&draw("@.p.").start(), "wait");
    let notice = view(&seen).notices()[0].clone();
    assert_eq!(
        (notice.kind(), notice.from(), notice.at()),
        ("moved", Some(at(2, 0)), Some(at(3, 0)))
    );
    assert_eq!(
        seen.report().events()[0].witnesses(seen.world()).collect::<Vec<_>>(),
        [hero(&seen).id()]
    );
}

#[test]
fn an_unseen_attacker_is_something_from_nowhere() {
    let ruleset = changed("creature.ghost.strategy = 'chase'", &registry());
    let end = play(&draw_in(&ruleset, "@g").start(), "wait");
    assert_eq!(told(&end), ["Something hits you for 1."]);
    assert_eq!(view(&end).notices()[0].from(), None);
}

#[test]
fn one_thing_shows_on_a_square_in_a_fixed_order() {
    let start = draw("@1abz")
        .key('1', "statue spikes pebble dummy")
        .key('a', "statue pebble spikes")
        .key('b', "statue spikes")
        .key('z', "statue")
        .start();
    let names = [1, 2, 3, 4].map(|x| view(&start).top(at(x, 0)).unwrap().name().to_owned());
    assert_eq!(names, ["dummy", "pebble", "spikes", "statue"]);
}

#[test]
fn an_overview_hides_nothing() {
    let overview = draw("@#*d").start().overview(at(0, 0));
    assert_eq!(picture(&overview), ["@#pd"]);
    assert!(overview.legal_actions().is_empty());
}

#[test]
fn changes_name_the_squares_that_were_discovered() {
    let start = draw("@+..").start();
    let (before, after) = (view(&start), view(&play(&start, "e")));
    assert_eq!(after.changes_since(&before).squares(), [at(1, 0), at(2, 0), at(3, 0)]);
    assert!(after.changes_since(&after).is_empty());
}

#[test]
fn a_view_shows_exactly_the_squares_that_its_hero_sees() {
    let agrees = |_: &_, _: &_, after: &undelve_core::GameState| {
        let (view, me) = (view(after), hero(after));
        (0..2).flat_map(|z| after.world().size().squares(z)).all(|at| {
            (view.map().is_visible(at), view.map().is_in_line(at))
                == (me.sees(at), me.has_in_line(at))
        })
    };
    // The fallen see nothing, but their last view shows what befell them.
    let lives = |_: &_, _: &_, after: &undelve_core::GameState| hero(after).is_standing();
    undelve_core::testkit::Walk::new(playground().start()).check(lives, agrees).unwrap();
}
