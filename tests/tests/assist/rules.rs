//! Each switch changes what it says, and nothing changes without it.

use undelve_core::event::{Hit, Missed};
use undelve_core::{Navigator, Point, Ruleset, Setup};

use crate::player::{Player, RELEASED, RULESET, scene_of};

fn before_and_after<T>(observe: impl Fn(&Ruleset) -> T) -> [T; 2] {
    [observe(&RELEASED), observe(&RULESET)]
}

#[test]
fn the_entangled_neither_move_nor_are_moved_by_a_swap() {
    for (entangled, told) in
        [(0, "You cannot move."), (1, "Second cannot move, so cannot make way.")]
    {
        let [old, new] = before_and_after(|ruleset| {
            let mut player = Player::of(&scene_of(ruleset, "@2"));
            player.afflict_at(Point::new(entangled, 0, 0), "entangled", 5).play("hero 1 e");
            (player.at().x, player.told)
        });
        assert_eq!((old, new), ((1, vec![]), (0, vec![told.to_owned()])));
    }
}

#[test]
fn taken_stairs_put_no_one_where_they_could_not_have_walked() {
    let landing = |below: &'static str| {
        before_and_after(|ruleset| {
            let scenario = scene_of(ruleset, "#@>...").above(below).key('t', "stairs-up dummy");
            Player::of(&scenario).play("e; down").at().to_string()
        })
    };
    assert_eq!(landing("##tD.."), ["4,0,1", "2,0,0"]);
    assert_eq!(landing("##t}.."), ["4,0,1", "2,0,0"]);
    assert_eq!(landing("##t^.."), ["3,0,1", "4,0,1"]);
    assert_eq!(landing("##t+.."), ["4,0,1", "4,0,1"]);
}

#[test]
fn a_shot_at_a_fleeing_creature_is_a_fair_try() {
    let tries = before_and_after(|ruleset| {
        let tried = |seed: &u64| {
            let scenario = scene_of(ruleset, "..........\n@....r....\n..........").key('r', "rat");
            let mut player = Player::of(&scenario.setup(Setup::seed(*seed)).wearing("bow"));
            player.play(r#"host 5,1,0 {"effect":"harm","amount":5}; do use @0 5,1,0"#);
            let report = player.state.report();
            report.all::<Hit>().count() + report.all::<Missed>().count() == 1
        };
        (0..8).filter(tried).count()
    });
    assert_eq!(tries, [0, 8]);
}

#[test]
fn routes_go_round_harmful_ground() {
    let crosses = before_and_after(|ruleset| {
        let player = Player::of(&scene_of(ruleset, "@,\"..\n....."));
        let journey = Navigator::new(&player.view).to(Point::new(4, 0, 0)).unwrap();
        [1, 2].map(|x| journey.squares().contains(&Point::new(x, 0, 0)))
    });
    assert_eq!(crosses, [[true; 2], [false; 2]]);
}
