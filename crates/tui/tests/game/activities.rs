//! Exploring, travelling, running and resting log plain actions, and say why they stop.

use undelve_core::testkit::play as act;
use undelve_ui::screens::{Play, start};
use undelve_ui::session::{NewGame, Solo, Start};

use crate::harness::{Driver, Shared, home_at, play, scenario};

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
fn a_foe_stops_an_activity_when_it_appears_and_when_it_is_near() {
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
    driver.keys("> M Left").shows("Map: depth 0").keys("Down Enter").shows("You arrive.");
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

#[test]
fn the_hint_offers_tab_only_when_it_would_act() {
    let (mut driver, game) = play(scenario("@...d"));
    driver.shows("Tab fight").keys("Tab");
    assert!(game.played().starts_with("do use"), "the broom shoots: {}", game.played());

    let hurt = act(&scenario("@...d").start(), r#"host 0,0,0 {"effect":"harm","amount":18}"#);
    let game = Shared::new(hurt, None);
    game.drive(|_| ()).lacks("Tab fight").keys("Tab");
    assert_eq!(game.played(), "");
}

#[test]
fn shooting_again_keeps_the_last_target() {
    let (mut driver, game) = play(scenario("d....@..d"));
    driver.keys("a Enter Tab Enter f Enter");
    assert_eq!(game.played(), "do use @1 0,0,0; do use @1 0,0,0");
}

#[test]
fn the_aim_shows_its_range_and_warns_of_who_is_in_the_line() {
    let (mut driver, _) = play(scenario("@.E.d....").key('E', "widow"));
    driver.keys("a Enter").shows("(range 6)").shows("The widow").shows("in the way.");
    driver.keys("l l l l").shows("That is out of");
}

#[test]
fn letters_and_what_was_dropped_outlast_a_resume() {
    let mut driver = Driver::new(|ui| {
        let start = scenario(".@..").carrying("pebble").carrying("tonic").start();
        Play::new(Solo::new(NewGame::default().record(&start, "kept", ui).unwrap()), ui)
    });
    let letter = |driver: &mut Driver, name: &str| {
        let text = driver.keys("i").text();
        driver.keys("Esc");
        let row = text.lines().find_map(|it| it.split_once(name)).unwrap().0;
        row.chars().rfind(|it| it.is_alphabetic()).unwrap().to_string()
    };
    let (pebble, tonic) = (letter(&mut driver, "* a pebble"), letter(&mut driver, "! a tonic"));
    driver.keys(&format!("d {pebble} h")).app.quit().unwrap();

    let log = home_at(driver.home.path()).last_log().unwrap();
    let mut again = Driver::in_home(driver.home, |ui| start(Start::Resume(log), ui).unwrap());
    assert_eq!(letter(&mut again, "! a tonic"), tonic);
    again
        .keys("o")
        .shows("You have explored all")
        .keys("i")
        .lacks(&format!("{pebble}  * a pebble"));
}

#[test]
fn the_screen_of_a_fallen_hero_still_shows_who_was_there() {
    let doom = r#"host 0,0,0 {"effect":"harm","amount":99}"#;
    let game = Shared::new(act(&scenario("@d").start(), doom), None);
    game.drive(|_| ()).shows("Dummy");
}
