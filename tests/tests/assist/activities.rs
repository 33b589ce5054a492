//! An activity stops for what matters, says why, and otherwise keeps going.

use undelve_core::assist::{Stop, Task, threats};
use undelve_core::content::Stairs;
use undelve_core::{Direction, Point};

use crate::player::{EXPLORED, Player, ruleset_with, scene, scene_of};

#[test]
fn a_foe_behind_a_gate_is_no_threat() {
    let mut player = Player::of(&scene(
        "#@..................#
         ##G##################
         ##z##################
         #####################",
    ));
    assert_eq!((player.explore(), player.at().x > 8), (EXPLORED.into(), true));
    player.press(Task::Travel(Point::new(2, 0, 0)));
    assert_eq!((player.view.foes().count(), threats(&player.view).len()), (1, 0));
    assert_eq!(player.hurt(5).rest(), "You do not mend with a skeleton in sight.");
}

#[test]
fn a_foe_across_a_chasm_is_a_threat_only_if_it_shoots_or_flies() {
    for (foe, threat) in [("skeleton", 0), ("bone-archer", 1), ("bat", 1), ("mire-newt", 1)] {
        let player = Player::of(&scene("@.:.f").key('f', foe).above("....."));
        assert_eq!(threats(&player.view).len(), threat, "{foe}");
    }
}

#[test]
fn a_foe_stops_an_activity_when_it_appears_and_when_it_is_near() {
    let mut player = Player::of(&scene("@.+.....z........+."));
    assert_eq!(player.explore(), "You see a skeleton.");
    assert_eq!(player.hurt(1).rest(), "You cannot rest with a skeleton in sight.");
    assert_eq!(player.explore(), "The skeleton is too near.");
    assert_eq!((player.explore(), player.played.len()), ("The skeleton is too near.".into(), 0));
    player.press(Task::Travel(Point::new(0, 0, 0)));
    assert_eq!(player.played, ["w"], "one step may always flee");
}

#[test]
fn someone_in_the_way_is_gone_round_or_else_waited_for() {
    let mut player = Player::of(&scene(
        "@O.........
         .#########.
         ...........",
    ));
    player.explore();
    player.press(Task::Travel(Point::new(0, 0, 0)));
    assert_eq!(player.press(Task::Travel(Point::new(2, 0, 0))), Stop::Arrived);

    let mut player = Player::of(&scene("@.O.+."));
    assert_eq!(player.explore(), "The boulder is in the way.");
    assert!(player.played.len() < 15 && player.played.ends_with(&["wait".into()]));
}

#[test]
fn a_calm_foe_is_rested_beside_and_never_crowded() {
    let hall = format!("@..m{0}\n....{0}\n....{0}\n....{0}", ".".repeat(30));
    for seed in 0..10 {
        let start = scene(&hall).setup(undelve_core::Setup::seed(seed));
        let mut player = Player::of(&start);
        assert_eq!((player.explore(), player.wounds()), (EXPLORED.into(), 0), "seed {seed}");
        let mut player = Player::of(&start);
        assert_eq!(player.hurt(32).press(Task::Rest), Stop::Rested, "seed {seed}");
    }
}

#[test]
fn where_any_foe_stops_mending_a_calm_one_is_waited_out() {
    let content = ruleset_with("subsystem.rest.despite_peaceable = false");
    let mut player = Player::of(&scene_of(&content, "@..m..\n......\n......"));
    assert_eq!(player.hurt(1).rest(), "You do not mend with a lantern moth in sight.");
    assert!(player.played.len() >= 4, "it may have been about to leave: {:?}", player.played);
}

#[test]
fn the_stones_bearer_stops_a_rest() {
    let content = ruleset_with("creature.corvin.carries = [\"stone\"]");
    let scenario = scene_of(&content, "@...+..c").key('c', "corvin");
    let start = scenario.start_with(|site| {
        let rival = site.world().creature_at(scenario.at('c')).unwrap().id();
        site.enlist(rival)
    });
    let mut player = Player::new(start);
    player.play("wait").hurt(30);
    assert_eq!(player.rest(), "You see Corvin, who has the Stone.");
}

#[test]
fn exploring_stops_once_for_stairs_and_levers_and_points_to_what_is_unworked() {
    let mut player = Player::of(&scene("@+.>.+.L.+.").key('L', "lever-1").above("...<"));
    assert_eq!(player.explore(), "You find a way down.");
    assert_eq!(player.explore(), "You find a lever.");
    assert_eq!(player.explore(), format!("{EXPLORED} A lever may open more."));
    assert_eq!(player.press(Task::Climb(Stairs::Down)), Stop::Climbed);
    assert_eq!(player.at(), Point::new(3, 0, 1));
}

#[test]
fn gear_that_is_had_or_bettered_is_left() {
    let scenario = scene("@s.k.w.r.h").wearing("spear").carrying("ring-of-might");
    let keys = [('s', "spear"), ('k', "knife"), ('w', "sword"), ('r', "ring-of-purity")];
    let scenario = keys.into_iter().fold(scenario, |it, (key, kind)| it.key(key, kind));
    let mut player = Player::of(&scenario.key('h', "heart"));
    assert_eq!(player.explore(), EXPLORED);
    assert_eq!(
        ["spear", "knife", "sword", "ring-of-purity"].map(|it| player.holds(it)),
        [1, 0, 1, 1]
    );
    assert_eq!(player.at().x, 7, "the heart is left for when it is needed");
    player.hurt(3).explore();
    assert_eq!(player.wounds(), 0);
}

#[test]
fn all_is_not_explored_while_something_wanted_does_not_fit() {
    let content = ruleset_with("creature.hero.stats.capacity = 1");
    let mut player = Player::of(&scene_of(&content, "@+.w.+.").key('w', "sword").carrying("bag"));
    assert_eq!(player.explore(), "You have no room for the sword.");
    assert_eq!(player.explore(), "You have no room for the sword.");
    assert!(player.view.map().is_discovered(Point::new(6, 0, 0)));
    player.play("drop @0");
    assert_eq!((player.explore(), player.holds("sword")), (EXPLORED.into(), 1));
}

#[test]
fn containers_are_searched_once_and_nothing_is_gathered_if_that_is_off() {
    let scenario = scene("@.U.w").key('U', "urn").key('w', "sword");
    let mut player = Player::of(&scenario);
    assert_eq!(player.press(Task::Explore { gather: false }), Stop::Explored { opener: None });
    assert!(player.played.is_empty());
    player.explore();
    assert_eq!(player.played.join("; "), "e; e; do search; e; e; take");
}

#[test]
fn running_follows_corridors_and_passes_lone_obstacles() {
    let mut player = Player::of(&scene(
        "#######
         #@...##
         ####.##
         #.....#
         #######",
    ));
    assert_eq!(player.press(Task::Run(Direction::East)), Stop::OpensOut);
    assert_eq!(player.played.join(" "), "e e e s s");
    let mut player = Player::of(&scene("...#....#...\n..@........_\n.....#......"));
    let stop = player.press(Task::Run(Direction::East));
    assert_eq!((stop.to_string(), player.at().x), ("You stop at lowered spikes.".into(), 10));
}

#[test]
fn blocked_stairs_are_tried_once() {
    let mut player = Player::of(&scene("@>").above("##"));
    assert_eq!(player.press(Task::Climb(Stairs::Down)), Stop::StairsBlocked);
    assert_eq!(player.played, ["e", "down"]);
}

#[test]
fn exploring_rolls_a_cask_aside() {
    let hall = format!("@.x{}", ".".repeat(30));
    let mut player = Player::of(&scene(&hall).key('x', "oil-cask"));
    assert_eq!(player.press(Task::EXPLORE), Stop::Explored { opener: None });
    assert!(!player.played.contains(&"wait".into()), "{:?}", player.played);
}

#[test]
fn exploring_does_not_begin_within_an_archers_range() {
    let mut near =
        Player::of(&scene(&format!("@..~~a\n{}", ".".repeat(40))).key('a', "bone-archer"));
    assert_eq!(near.press(Task::EXPLORE), Stop::UnderFire("the bone archer".into()));
    assert_eq!(near.played, [""; 0]);
}
