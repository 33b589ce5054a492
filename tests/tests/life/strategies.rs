//! Each strategy's table.

use std::collections::BTreeSet;

use undelve_core::event::Launched;
use undelve_core::testkit::play;
use undelve_core::{GameState, ThingId};

use crate::lab::*;

/// Every square, relative to the hero, that a creature could be on after one turn.
fn outcomes(strategy: &str, dx: i32, dy: i32) -> BTreeSet<(i32, i32)> {
    let (game, who) = cast(&field(dx, dy), strategy, &[]);
    let centre = hero(&game).position();
    let after = (0..8).map(|roll| at(&play(&game.with_rolls([roll]), "wait"), who));
    after.map(|at| (at.x - centre.x, at.y - centre.y)).collect()
}

fn around(dx: i32, dy: i32, keep: impl Fn(i32) -> bool) -> BTreeSet<(i32, i32)> {
    let squares = (-1..=1).flat_map(|y| (-1..=1).map(move |x| (dx + x, dy + y)));
    squares
        .filter(|&(x, y)| ![(dx, dy), (0, 0)].contains(&(x, y)) && keep(x.abs() + y.abs()))
        .collect()
}

fn strategy(game: &GameState, who: ThingId) -> &str {
    thing(game, who).strategy().unwrap()
}

#[test]
fn calm_follows_its_table_at_every_range() {
    for range in 1..=12 {
        for dy in [0, range / 2] {
            let dx = range - dy;
            let expected = match range {
                11.. => around(dx, dy, |_| true),
                4..=10 => around(dx, dy, |then| then < range),
                3 => around(dx, dy, |then| then == 3),
                2 => around(dx, dy, |then| then > 2),
                _ => BTreeSet::from([(dx, dy)]),
            };
            assert_eq!(outcomes("calm", dx, dy), expected, "from {dx}, {dy}");
        }
    }
    let (game, who) = cast(&field(1, 0), "calm", &[]);
    assert_eq!(hits_by(&repeat(&game, "wait", 3).1, who), 3);
}

#[test]
fn calm_retreats_at_range_zero() {
    let drawn = scenario("...\n.m.\n...").above("...\n.@.\n...").key('m', "chasm subject");
    let (game, who) = cast(&drawn, "calm", &["flier"]);
    assert_eq!(range(&game, who), 0);
    assert!(range(&play(&game, "wait"), who) > 0);
}

#[test]
fn the_sixteenth_dull_move_is_calm_and_then_it_turns_aloof() {
    let (game, who) = cast(&field(3, 0), "calm", &[]);
    let (game, _) = repeat(&game, "wait", 15);
    assert_eq!((strategy(&game, who), mood(&game, who).as_str()), ("calm", "calm"));
    let bored = play(&game, "wait");
    assert_eq!((strategy(&bored, who), range(&bored, who)), ("aloof", 3));
    assert_ne!(at(&bored, who), at(&game, who));
    assert!(range(&play(&bored, "wait"), who) > 3);
}

#[test]
fn boredom_counts_at_ranges_two_to_four_and_resets_at_any_other() {
    // Water pens it in, so the range is the hero's to choose.
    let pen = scenario("~m~\n~~~\n.@.\n...\n...\n...");
    let (game, who) = cast(&pen, "calm", &[]);
    let dull =
        play(&repeat(&game, "wait", 5).0, "s; wait; wait; wait; wait; s; wait; wait; wait; wait");
    assert_eq!((range(&dull, who), strategy(&dull, who)), (4, "calm"));
    assert_eq!(strategy(&play(&dull, "wait"), who), "aloof");

    let (reset, _) = repeat(&play(&dull, "s; n"), "wait", 14);
    assert_eq!(strategy(&reset, who), "calm");
    assert_eq!(strategy(&play(&reset, "wait"), who), "aloof");
}

#[test]
fn aloof_always_retreats_and_turns_calm_from_range_ten() {
    for range in 1..=11 {
        assert_eq!(outcomes("aloof", range, 0), around(range, 0, |then| then > range));
        let (game, who) = cast(&field(range, 0), "aloof", &[]);
        assert_eq!(strategy(&play(&game, "wait"), who), if range < 10 { "aloof" } else { "calm" });
    }
}

#[test]
fn aggressive_wanders_beyond_ten_and_otherwise_closes_in() {
    assert_eq!(outcomes("aggressive", 6, 5), around(6, 5, |_| true));
    assert_eq!(outcomes("aggressive", 5, 5), BTreeSet::from([(4, 4)]));
    assert_eq!(outcomes("aggressive", 10, 0), BTreeSet::from([(9, 0)]));
    let (game, who) = cast(&field(4, 4), "aggressive", &[]);
    assert_eq!(hits_by(&repeat(&game, "wait", 5).1, who), 2);
}

#[test]
fn a_hunter_goes_round_what_it_cannot_cross() {
    let (game, who) = cast(&scenario("m~@\n.~.\n.~.\n..."), "", &[]);
    assert_eq!(hits_by(&repeat(&game, "wait", 6).1, who), 1);
}

#[test]
fn a_hunter_goes_to_where_it_last_saw_you_and_no_further() {
    let bend = scenario(
        "m.......@#####
         ########.#####
         ########.#####
         ########......",
    );
    let (game, who) = cast(&bend, "lurking", &["aggressive"]);
    let gone = play(&game, "wait; s; s; s; e; e; e");
    assert!(seen(&gone, who).is_none() && at(&gone, who).x == 7, "{gone:?}");
    let (later, events) = repeat(&gone, "wait", 10);
    assert!((8..=9).contains(&at(&later, who).x) && at(&later, who).y <= 1, "{later:?}");
    assert_eq!(hits_by(&events, who), 0);
}

#[test]
fn a_hunter_follows_down_the_stairs_and_up_again() {
    let floors = scenario("m..@>...").above("....<...");
    let (game, who) = cast(&floors, "", &[]);
    let (below, events) = repeat(&play(&game, "e; down; e; e"), "wait", 4);
    assert!(at(&below, who).z == 1 && hits_by(&events, who) > 0, "{below:?}");

    let floors = scenario("....>...").above("m..@<...");
    let (game, who) = cast(&floors, "", &[]);
    assert_eq!(at(&repeat(&play(&game, "e; up; e; e"), "wait", 2).0, who).z, 0);
}

#[test]
fn a_hunter_that_sees_you_through_a_drop_takes_the_stairs() {
    let floors = scenario(">m._.").above("<..@.");
    let (game, who) = cast(&floors, "", &[]);
    assert!(hits_by(&repeat(&game, "wait", 6).1, who) > 0);
}

#[test]
fn nothing_hostile_or_wild_enters_town_or_strikes_into_it() {
    let town = scenario("..:::\nm.@::\n..:::").key('@', "street");
    for strategy in ["aggressive", "calm", "roaming", "territorial", "archer", "pacifist"] {
        let (mut game, who) = cast(&town, strategy, &["spitter"]);
        for _ in 0..30 {
            game = play(&game, "wait");
            assert!(at(&game, who).x < 2 && hero(&game).health() == 1000, "{strategy}");
        }
    }
}

#[test]
fn a_strategy_can_be_swapped_at_any_time() {
    let (game, who) = cast(&field(3, 0), "aggressive", &[]);
    let game = play(&game, "wait");
    let game = decree(&game, at(&game, who), r#"{"effect":"adopt","strategy":"aloof"}"#);
    assert!(range(&play(&game, "wait"), who) > 2);
}

#[test]
fn a_pacifist_runs_and_never_strikes_even_when_cornered() {
    for (strategy, traits) in [("pacifist", &[][..]), ("aggressive", &["pacifist"])] {
        let (game, who) = cast(&field(2, 0), strategy, traits);
        assert!(range(&play(&game, "wait"), who) > 2);
        let (game, who) = cast(&scenario("@m"), strategy, traits);
        assert_eq!(hits_by(&repeat(&game, "attack e", 8).1, who), 0);
    }
}

#[test]
fn a_guard_defends_its_ground_and_goes_back_to_its_post() {
    let hall = scenario("m.....@......");
    let (game, who) = cast(&hall, "guarding", &[]);
    assert_eq!(at(&repeat(&game, "wait", 5).0, who), hall.at('m'));
    let trespass = play(&game, "w; wait");
    assert_eq!((at(&trespass, who).x, mood(&trespass, who).as_str()), (2, "hunting"));
    let left = play(&trespass, "e; e; e");
    assert_eq!((at(&left, who), mood(&left, who).as_str()), (hall.at('m'), "guarding"));
}

#[test]
fn an_archer_keeps_its_range_and_rests_between_shots() {
    for dx in [1, 5, 10] {
        let (game, who) = cast(&field(dx, 0).key('m', "bowman"), "", &[]);
        let (game, _) = repeat(&game, "wait", 8);
        let (game, events) = repeat(&game, "wait", 12);
        assert!((3..=6).contains(&range(&game, who)), "{game:?}");
        assert_eq!(all::<Launched>(&events).count(), 4);
    }
}

#[test]
fn an_archer_does_not_shoot_through_its_friends() {
    let passage = scenario("@.d.m").key('m', "bowman");
    assert_eq!(all::<Launched>(&repeat(&passage.start(), "wait", 6).1).count(), 0);
    let room = scenario(".....\n.....\n@.d.m\n.....\n.....").key('m', "bowman");
    assert!(all::<Launched>(&repeat(&room.start(), "wait", 6).1).count() > 0);
}

#[test]
fn a_pack_hunter_circles_until_its_kin_come() {
    let (game, who) = cast(&field(4, 0), "pack", &[]);
    assert_eq!(hits_by(&repeat(&game, "wait", 10).1, who), 0);
    let (game, who) = cast(&scenario("k.....@...m").key('k', "subject"), "pack", &[]);
    assert!(hits_by(&repeat(&game, "wait", 10).1, who) > 0);
}

#[test]
fn a_coward_runs_when_hurt_and_a_lurker_waits() {
    let (game, who) = cast(&field(2, 0), "cowardly", &[]);
    assert_eq!(range(&play(&game, "wait"), who), 1);
    let hurt = decree(&game, at(&game, who), r#"{"effect":"harm","amount":61}"#);
    assert!(range(&play(&hurt, "wait"), who) > 2);
    assert_eq!(outcomes("lurking", 4, 0), BTreeSet::from([(4, 0)]));
    assert_eq!(outcomes("lurking", 3, 0), BTreeSet::from([(2, 0)]));
}
