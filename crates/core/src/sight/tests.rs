//! Sight on drawn maps, and the agreement of its forms on random ones.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::bits::Bits;
use crate::geometry::{Point, Size};

type Squares = BTreeSet<Point>;

fn cast_set(origin: Point, radius: u32, clear: impl Fn(Point) -> bool) -> Squares {
    let mut seen = Squares::new();
    cast(origin, radius, clear, |at| _ = seen.insert(at));
    seen
}

/// Checks that `@` sees the floor `.` and walls `#`, but not the floor `-` and walls `=`.
#[track_caller]
fn assert_sight(radius: u32, rows: &[&str]) {
    let size = Size::new(rows[0].len() as u32, rows.len() as u32, 1).unwrap();
    let glyph = |at: Point| rows[at.y as usize].as_bytes()[at.x as usize];
    let origin = size.squares(0).find(|&at| glyph(at) == b'@').unwrap();
    let seen = cast_set(origin, radius, |at| size.contains(at) && !b"#=".contains(&glyph(at)));
    for at in size.squares(0) {
        assert_eq!(seen.contains(&at), !b"-=".contains(&glyph(at)), "at {at}");
    }
}

#[test]
#[rustfmt::skip]
fn a_pillar_casts_a_widening_shadow() {
    assert_sight(20, &[
        ".........-",
        ".....-----",
        "@.#------=",
        ".....-----",
        ".........-",
    ]);
}

#[test]
#[rustfmt::skip]
fn every_wall_of_a_room_is_seen_and_nothing_behind() {
    assert_sight(20, &[
        "#########-",
        "#@......#-",
        "#.......#=",
        "#########-",
    ]);
}

#[test]
#[rustfmt::skip]
fn the_rim_of_the_circle_is_out_of_sight() {
    assert_sight(5, &[
        "@....-",
        ".....-",
        ".....-",
        "....--",
        "...---",
        "------",
    ]);
    assert_sight(0, &["-@="]);
}

#[test]
fn light_grazes_walls_on_one_side_but_not_both() {
    let (from, to) = (Point::new(0, 0, 0), Point::new(4, 2, 0));
    let past = |walls: [(i32, i32); 2]| sees(from, to, |at| !walls.contains(&(at.x, at.y)));
    assert!(past([(1, 0), (3, 1)]) && past([(1, 1), (3, 2)]));
    assert!(!past([(1, 0), (3, 2)]));
    assert!(!sees(from, to.below(), |_| true));
}

#[test]
fn a_long_corridor_needs_no_stack() {
    let mut farthest = 0;
    let clear = |at: Point| at.y == 0 && (0..200_000).contains(&at.x);
    cast(Point::default(), u32::MAX, clear, |at| farthest = at.x.max(farthest));
    assert_eq!(farthest, 200_000);
}

#[test]
fn sight_stops_where_coordinates_end() {
    let (low, high) = (Point::new(i32::MIN, i32::MIN, 0), Point::new(i32::MAX, i32::MAX, 0));
    for (corner, opposite) in [(low, high), (high, low)] {
        let field = Field::in_line(corner, 2, |_| true);
        assert_eq!(field.iter().count(), 4);
        assert!(field.iter().eq(cast_set(corner, 2, |_| true)));
        assert_eq!(field.with_fringe(|_| true).iter().count(), 9);
        assert_eq!(Field::in_line_of(corner, u32::MAX, &Bits::new(Size::MAX, true)), field);
        assert_eq!(field.iter_without(&Field::in_line(opposite, 2, |_| true)).count(), 4);
        assert!(!field.contains(opposite) && !sees(corner, opposite, |_| false));
        assert_eq!(line(corner, opposite, |_| true).len(), MAX_LINE);
    }
}

#[test]
fn fringes_start_at_the_origin_and_end_at_the_window() {
    assert_eq!(Field::default().with_fringe(|_| true), Field::default());
    let origin = Point::new(5, 5, 1);
    let mut field = Field::in_line(origin, 9, |_| true).filter(|_| false);
    assert!(field.is_empty());
    for reach in 1..40 {
        field = field.with_fringe(|_| true);
        assert_eq!(field.iter().count(), (2 * reach.min(31) + 1usize).pow(2));
    }
}

/// A map wider than a word, from bare to crowded.
fn maps() -> impl Strategy<Value = Bits> {
    prop::collection::vec((0..70, 0..40), 0..900).prop_map(|walls| {
        let mut clear = Bits::new(Size::new(70, 40, 1).unwrap(), true);
        walls.into_iter().for_each(|(x, y)| clear.set(Point::new(x, y, 0), false));
        clear
    })
}

fn points() -> impl Strategy<Value = Point> {
    (-1..71, -1..41).prop_map(|(x, y)| Point::new(x, y, 3))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 128,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn rays_agree_with_the_cast_both_ways(map in maps(), from in points(), radius in 1..90u32) {
        let clear = |at| map.get(at);
        let seen = cast_set(from, radius, clear);
        for to in Size::new(70, 40, 1).unwrap().squares(from.z).filter(|&to| clear(to)) {
            let visible = sees(from, to, clear);
            prop_assert_eq!(visible && from.within(to, radius), seen.contains(&to), "to {}", to);
            prop_assert_eq!(visible, sees(to, from, clear));
        }
    }

    #[test]
    fn a_line_is_unbroken_and_clear_when_its_end_is_seen(map in maps(), from in points()) {
        let clear = |at| map.get(at);
        for to in (-8..=8).flat_map(|dx| (-8..=8).map(move |dy| from.offset(dx, dy))) {
            let squares = [vec![from], line(from, to, clear)].concat();
            prop_assert_eq!(squares.len() as u32, from.distance(to) + 1);
            prop_assert_eq!(squares.last(), Some(&to));
            prop_assert!(squares.windows(2).all(|pair| pair[0].distance(pair[1]) == 1));
            let open = squares[1..].iter().all(|&at| at == to || clear(at));
            prop_assert_eq!(open, sees(from, to, clear));
        }
    }

    #[test]
    fn fields_behave_as_sets(
        map in maps(),
        (origin, elsewhere, layer) in (points(), points(), 2..4),
        radius in 0..35u32,
    ) {
        let clear = |at| map.get(at);
        let field = Field::in_line(origin, radius, clear);
        let mut set = cast_set(origin, radius.min(MAX_RADIUS), clear);
        prop_assert!(field.iter().eq(set.clone()));

        let field = field.with_fringe(clear);
        let sources = set.clone().into_iter().filter(|&at| at == origin || clear(at));
        set.extend(sources.flat_map(Point::neighbours));
        prop_assert!(field.iter().eq(set.clone()));
        for at in (-70..70).flat_map(|dx| (-33..33).map(move |dy| origin.offset(dx, dy))) {
            prop_assert_eq!(field.contains(at), set.contains(&at));
        }
        prop_assert!(!field.contains(origin.above()));
        prop_assert!(field.filter(clear).iter().eq(field.iter().filter(|&at| clear(at))));

        let other = Field::in_line(elsewhere.on_layer(layer), MAX_RADIUS, clear);
        prop_assert!(field.iter_without(&other).eq(&set - &other.iter().collect()));
    }

    #[test]
    fn rows_give_what_closures_give(
        (map, mask) in (maps(), maps()),
        origin in points(),
        radius in 0..35u32,
    ) {
        let field = Field::in_line(origin, radius, |at| map.get(at));
        prop_assert_eq!(&Field::in_line_of(origin, radius, &map), &field);
        prop_assert_eq!(field.with_fringe_of(&map), field.with_fringe(|at| map.get(at)));
        prop_assert_eq!(field.masked(&mask), Some(field.filter(|at| mask.get(at))).filter(|it| !it.is_empty()));
    }
}
