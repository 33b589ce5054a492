//! Exploring, travelling, running and resting log plain actions, and say why they stop.

use undelve_core::testkit::play as act;

use crate::harness::{Shared, play, scenario};

#[test]
fn exploring_gathers_stops_for_what_is_new_and_ends() {
    let (mut driver, game) = play(scenario(
        "#############
         #*.@+..+..>.#
         #############",
    ));
    driver.keys("o").shows("You find a way down.");
    assert!(game.played().starts_with("w; w; take; e"));
    driver.keys("d c o").shows("You have explored all that you can reach here.");
    assert!(!game.played().contains("take"), "what was dropped stays");
}

#[test]
fn exploring_searches_each_container_once() {
    let (mut driver, game) = play(scenario("@.U").key('U', "urn"));
    driver.keys("o o");
    let played = game.played();
    assert!(
        played.starts_with("e; e; do search") && played.matches("search").count() == 1,
        "{played}"
    );
}

#[test]
fn a_foe_stops_an_errand_when_it_appears_and_when_it_is_near() {
    let (mut driver, game) = play(scenario(
        "#####################
         #@.+.....d........+.#
         #####################",
    ));
    driver.keys("o").shows("You see a dummy.");
    assert_eq!(game.played(), "e; e");
    driver.keys("o").shows("The dummy is too near.").keys("o z");
    assert_eq!(game.played(), "e; e; e; e; e");
}

#[test]
fn travel_goes_round_known_traps_and_never_over_them() {
    let (mut driver, game) = play(scenario("@.^.>\n.....").above("....<\n....."));
    driver.keys(">");
    let played = game.played();
    assert!(played.contains("se") && played.ends_with("down"), "{played}");

    let (mut driver, game) = play(scenario("@.^.>").above("....<"));
    driver.keys(">").shows("The only way that you know crosses a trap.");
    assert_eq!(game.played(), "");
}

#[test]
fn travel_uses_only_what_is_known() {
    let (mut driver, game) = play(scenario("@+.>").above("...<"));
    driver.keys(">").shows("You have not found a way down yet.");
    driver.keys("x l l l Enter").shows("You know no way there.");
    assert_eq!(game.played(), "");
}

#[test]
fn the_map_travels_to_another_level() {
    let (mut driver, game) = play(scenario("W..@>").key('W', "workbench").above("....<"));
    driver.keys("> M Left").shows("Map: surface").keys("Down Enter").shows("You arrive.");
    assert_eq!(game.played(), "e; down; up; w; w; w; w");
}

#[test]
fn running_follows_a_corridor_until_it_opens_out() {
    let (mut driver, game) = play(scenario("#######\n#######\n#######\n#######\n#######").above(
        "#######
         #@...##
         ####.##
         #.....#
         #######",
    ));
    driver.keys("L").shows("The way opens out.");
    assert_eq!(game.played(), "e; e; e; s; s");
}

#[test]
fn resting_waits_until_healed() {
    let hurt = act(&scenario("@..").start(), r#"host 0,0,0 {"effect":"harm","amount":3}"#);
    let game = Shared::new(hurt, None);
    let mut driver = game.drive(|_| ());
    driver.shows("17/20").keys("z").shows("You are rested.").shows("20/20");
    assert!(game.played().split("; ").all(|it| it == "wait"));
    driver.keys("z").shows("You need no rest.");
}

#[test]
fn any_key_interrupts() {
    let game = Shared::new(scenario("@.........").start(), None);
    let mut driver = game.drive(|ui| ui.settings.animation = true);
    driver.keys("L Esc").wait(1000).wait(1000).shows("You stop.");
    assert!(game.played().split("; ").count() < 5);
}
