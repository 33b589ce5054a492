//! Nothing leads the hero into harm that they could foresee, and their own actions ask first.

use undelve_core::assist::{Stop, Task};
use undelve_core::content::Stairs;
use undelve_core::{Direction, Point};

use crate::player::{EXPLORED, Player, scene};

const LAKE: &str = ".@}}}}}}}}}}}}}}}}}}}}}}}}}}}}}}.";

#[test]
fn exploring_lands_before_flight_ends() {
    let mut player = Player::of(&scene(LAKE));
    player.afflict("levitating", 8).play("e; e");
    assert_eq!(player.explore(), EXPLORED);
    assert_eq!((player.played.join(" "), player.wounds()), ("w w".into(), 0));
}

#[test]
fn exploring_says_so_when_flight_will_not_last_to_the_shore() {
    let mut player = Player::of(&scene(LAKE));
    player.afflict("levitating", 6).play("e; e; e; e");
    assert_eq!(player.explore(), "You know no safe way off the lava.");
    assert!(player.played.is_empty());
}

#[test]
fn travel_flies_only_where_flight_will_last() {
    for (turns, stop) in [(4, Stop::Arrived), (3, Stop::NoWay)] {
        let mut player = Player::of(&scene("@}}}."));
        player.afflict("levitating", turns);
        assert_eq!(player.press(Task::Travel(Point::new(4, 0, 0))), stop);
        assert_eq!(player.wounds(), 0);
    }
}

#[test]
fn no_one_rests_where_they_could_not_stay() {
    let mut player = Player::of(&scene(LAKE));
    player.hurt(10).afflict("levitating", 20).play("e");
    assert_eq!(player.rest(), "It is not safe to rest here, because of the lava.");
    let mut player = Player::of(&scene("@_"));
    player.hurt(10).play("e");
    assert_eq!(player.rest(), "It is not safe to rest here, because of the lowered spikes.");
}

#[test]
fn resting_waits_out_poison_unless_it_could_kill() {
    let mut player = Player::of(&scene("@.."));
    player.afflict("badly-poisoned", 14);
    assert_eq!((player.rest(), player.wounds()), ("You are rested.".into(), 0));
    player.hurt(26).afflict("badly-poisoned", 14);
    assert_eq!(player.rest(), "You are badly poisoned, and it could kill you.");
    assert!(player.played.is_empty());
}

#[test]
fn a_cure_at_hand_is_pointed_out_once() {
    let mut player = Player::of(&scene("@..").carrying("potion-of-antidote"));
    player.afflict("poisoned", 10);
    assert!(player.rest().starts_with("You are poisoned, and the potion of antidote would end"));
    assert!(player.played.is_empty());
    assert_eq!(player.rest(), "You are rested.");
    assert!(player.afflict("poisoned", 10).rest().contains("antidote"));
}

#[test]
fn what_is_resisted_is_no_reason_to_stop() {
    let mut player = Player::of(&scene("@..").carrying("ring-of-purity"));
    player.hurt(30).afflict("badly-poisoned", 14).play("equip @0");
    assert_eq!(player.rest(), "You are rested.");
}

#[test]
fn no_one_walks_without_control_and_resting_brings_it_back() {
    let hindrances = [
        ("confused", "You cannot keep to a path while confused."),
        ("entangled", "You cannot walk while entangled."),
        ("stunned", "You cannot act while stunned."),
    ];
    for (condition, reason) in hindrances {
        let mut player = Player::of(&scene("@..>................").above("...<"));
        player.afflict(condition, 5);
        let far = Task::Travel(Point::new(5, 0, 0));
        for task in [Task::EXPLORE, far, Task::Climb(Stairs::Down), Task::Run(Direction::East)] {
            assert_eq!(player.press(task).to_string(), reason);
            assert!(player.played.is_empty());
        }
        assert_eq!((player.rest(), player.played.len()), ("You are rested.".into(), 5));
    }
}

#[test]
fn whatever_the_content_makes_harmful_is_gone_round_or_named() {
    for (hazard, name) in [(',', "coals"), ('"', "a trap"), ('_', "a trap")] {
        let mut player = Player::of(&scene(&format!("@.{hazard}.+.\n....#.")));
        assert_eq!((player.explore(), player.wounds()), (EXPLORED.into(), 0));
        assert!(player.view.me().conditions().is_empty() && player.at().x >= 3);
        let mut player = Player::of(&scene(&format!("@.{hazard}.+.")));
        assert_eq!(player.explore(), format!("What is left to explore lies beyond {name}."));
        let stop = player.press(Task::Travel(Point::new(3, 0, 0)));
        assert_eq!(stop.to_string(), format!("The only way that you know crosses {name}."));
    }
    let mut player = Player::of(&scene("@.s.+.").key('s', "test-spring"));
    assert_eq!(player.explore(), EXPLORED);
}

#[test]
fn a_step_onto_a_hazard_asks_first() {
    let player = Player::of(&scene("^,}\n\"@:\n_.~").above("...\n...\n..."));
    let asked = ["nw", "n", "jump ne", "w", "jump e", "jump se"].map(|it| player.asks(it).unwrap());
    let expected = [
        "Step on spikes?",
        "Really step into the coals?",
        "Really step into the lava?",
        "Step on nettles?",
        "Jump into the chasm, and fall?",
        "Really step into the deep water?",
    ];
    assert_eq!(asked, expected);
    // The game itself refuses a plain step into lava.
    assert_eq!(["sw", "s", "wait", "ne"].map(|it| player.asks(it)), [None, None, None, None]);
}

#[test]
fn spikes_ask_on_just_the_turns_that_they_would_stab() {
    let mut player = Player::of(&scene("@_"));
    let mut stabs = 0;
    for _ in 0..16 {
        let mut bold = player.clone();
        let asked = player.asks("e").is_some();
        assert_eq!(asked, bold.play("e").wounds() > 0, "turn {}", player.view.turn());
        let (asked, before) = (bold.asks("wait").is_some(), bold.wounds());
        assert_eq!(asked, bold.play("wait").was_told("stab"), "{before}");
        stabs += usize::from(asked);
        player.play("wait");
    }
    assert_eq!(stabs, 2);
}

#[test]
fn the_end_of_flight_asks_at_the_point_of_no_return_and_at_the_last() {
    let mut player = Player::of(&scene(LAKE));
    player.afflict("levitating", 6);
    let asked: Vec<_> = (0..6).map(|_| (player.asks("e"), player.play("e")).0).collect();
    let turning = Some("Your flight may end before you are clear of the lava. Go on?".into());
    let last = Some("You will stop flying, and land in the lava. Go on?".into());
    assert_eq!(asked, [None, None, None, turning, None, last]);
    assert_eq!(player.asks("wait").unwrap(), "Stay in the lava?");
    assert_eq!(player.asks("w"), None);
}

#[test]
fn taking_off_what_lifts_asks() {
    let wings = "[item.wings]\nslot = \"back\"\ngrants.tags = [\"flier\"]";
    let scenario = crate::player::scene_of(&crate::player::ruleset_with(wings), LAKE);
    let mut player = Player::of(&scenario.wearing("wings").carrying("cloak"));
    player.play("e");
    assert_eq!(player.asks("wait"), None);
    for action in ["unequip @0", "drop @0", "equip @1"] {
        assert!(player.asks(action).unwrap().contains("land in the lava"), "{action}");
    }
    assert_eq!((player.explore(), player.at().x > 20), (EXPLORED.into(), true));
}

#[test]
fn a_confused_step_beside_raised_spikes_asks() {
    let mut player = Player::of(&scene("^@..\n....."));
    assert_eq!(player.asks("e"), None);
    player.afflict("confused", 5);
    assert_eq!(player.asks("e").unwrap(), "You are confused, and risk the spikes. Go on?");
    assert_eq!(player.asks("wait"), None);
}

#[test]
fn staying_under_a_wound_up_blow_asks() {
    let mut player = Player::of(&scene(".@g").key('g', "ogre"));
    player.play("wait");
    assert_eq!(player.asks("e").unwrap(), "Stay under the ogre's blow?");
    assert_eq!(player.asks("w"), None);
}

#[test]
fn flight_that_will_not_last_to_the_shore_is_owned_up_to() {
    let mut player = Player::of(&scene("@}}}}}}}}}"));
    player.afflict("levitating", 7).play("e; e; e; e; e");
    assert_eq!(player.explore(), "You know no safe way off the lava.");
}
