//! What one key does in a fight.

use undelve_core::assist::fight;

use crate::player::{Player, scene};

fn choice(player: &Player) -> String {
    fight(&player.view).map_or_else(|stop| stop.to_string(), |action| action.to_string())
}

#[test]
fn a_neighbour_is_struck_and_a_distant_foe_is_shot_or_approached() {
    assert_eq!(choice(&Player::of(&scene("@.."))), "There is no foe in sight.");
    assert_eq!(choice(&Player::of(&scene("d@z").wearing("bow"))), "e");
    assert_eq!(choice(&Player::of(&scene("@...z").wearing("bow"))), "do use @0 4,0,0");
    assert_eq!(choice(&Player::of(&scene("@...z").carrying("bow"))), "e");
    assert_eq!(choice(&Player::of(&scene("@..........z").wearing("bow"))), "e");
}

#[test]
fn a_dear_shot_is_for_a_foe_that_cannot_be_walked_up_to() {
    let lancer = |drawing| Player::of(&scene(drawing).wearing("spear"));
    assert_eq!(choice(&lancer("@...z")), "e");
    assert_eq!(choice(&lancer("@.}.z")), "do use @0 4,0,0");
    assert_eq!(choice(&lancer("@..m.")), "do use @0 3,0,0");
    assert_eq!(choice(lancer("@...z").afflict("entangled", 3)), "do use @0 4,0,0");
    assert_eq!(choice(&lancer("@.G.z")), "The skeleton is out of your reach.");
}

#[test]
fn no_shot_goes_through_a_friend_and_no_step_onto_a_hazard() {
    assert_eq!(choice(&Player::of(&scene("@.2.z").wearing("bow"))), "e");
    assert_eq!(choice(&Player::of(&scene("@^..z"))), "The skeleton is out of your reach.");
    let mut player = Player::of(&scene("^@z"));
    assert_eq!(choice(player.afflict("confused", 3)), "That would risk the spikes.");
}

#[test]
fn a_dying_hero_fights_only_what_is_calm_and_frail() {
    assert!(choice(Player::of(&scene("@..z")).hurt(30)).starts_with("You are too badly hurt"));
    assert_eq!(choice(Player::of(&scene("@..m")).hurt(30)), "e");
}
