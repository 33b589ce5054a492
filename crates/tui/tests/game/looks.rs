//! What can be told apart, what moves, and what help gives away.

use ratatui::layout::Position;
use undelve_core::standard;
use undelve_display::Colours;

use crate::harness::{Shared, play, race, scenario};

#[test]
fn visible_remembered_foreseen_and_unknown_differ_on_every_terminal() {
    for colours in [Colours::True, Colours::Palette, Colours::Basic, Colours::None] {
        let game = Shared::new(scenario("..@+..+..+..").start(), None);
        let mut driver = game.drive(|ui| ui.device.colours = colours);
        let left = driver.find("··@");
        // Through two doors and back in time, then the first is shut again.
        driver.keys("l l l l l l R h Enter c");
        let frame = driver.frame();
        let looks = [5, 1, 8, 11].map(|x| frame[Position::new(left.x + x, left.y)].clone());
        for (index, look) in looks.iter().enumerate() {
            assert!(!looks[..index].contains(look), "{colours:?}: {looks:#?}\n{}", driver.text());
        }
    }
}

#[test]
fn water_and_lava_differ_in_ascii_with_no_colour() {
    let game = Shared::new(scenario("@~L").key('L', "lava").start(), None);
    let mut driver = game.drive(|ui| (ui.device.colours, ui.device.ascii) = (Colours::None, true));
    let (Position { x, y }, frame) = (driver.find("@"), driver.frame());
    assert_ne!(frame[(x + 1, y)], frame[(x + 2, y)]);
}

#[test]
fn the_map_fades_in_around_the_hero_and_then_water_flows() {
    let game = Shared::new(scenario("~~~.@....").start(), None);
    let mut driver = game.drive(|ui| ui.settings.animation = true);
    driver.shows("    @").lacks("·").wait(2000).shows("·@····");
    let before = driver.frame();
    assert!(driver.app.timeout().is_some());
    assert_ne!(driver.wait(500).frame(), before);
    assert_eq!(game.played(), "");
}

#[test]
fn with_animation_off_nothing_wakes_the_process() {
    let (mut driver, _) = play(scenario("~~~.@..d"));
    let before = driver.keys("a Enter Enter").frame();
    assert_eq!(driver.app.timeout(), None);
    assert_eq!(driver.wait(500).frame(), before);
}

#[test]
fn the_panel_has_sheets_for_creatures_within_ten_squares() {
    play(scenario("@.........d"))
        .0
        .shows("d Dummy              9/9")
        .shows("Str +1  Spd 3")
        .shows("warty");
    play(scenario("@..........d")).0.lacks("Dummy");
}

#[test]
fn a_missile_is_seen_to_fly() {
    let game = Shared::new(scenario("@....d").start(), None);
    let mut driver = game.drive(|ui| ui.settings.animation = true);
    let first = driver.keys("a Enter Enter").find("¬");
    assert!(driver.wait(80).find("¬").x > first.x);
    driver.wait(2000).lacks("¬");
}

#[test]
fn what_is_below_shows_through_a_chasm() {
    let (mut driver, _) = play(scenario("@.:::.").above("...d.."));
    driver.shows("@·:d:·").shows("↓ 9/9");
}

#[test]
fn escape_sequences_in_content_are_shown_as_text() {
    let (mut driver, _) = play(scenario("@p").key('p', "prankster"));
    driver.shows("@?").shows(r"Imp\u{1b}[2J").keys("l x Tab").shows(r"rings\u{7} the");
    assert!(!driver.text().contains(|c: char| c.is_control() && c != '\n'));
}

#[test]
fn help_has_every_item_trait_and_terrain() {
    let (mut driver, _) = play(scenario("@"));
    driver.keys("? Tab");
    let mut seen = String::new();
    for _ in 0..7 {
        seen += &driver.keys("Tab").text();
        while {
            let (before, after) = (driver.text(), driver.keys("PgDn").text());
            seen += &after;
            before != after
        } {}
    }
    let (seen, catalogue) = (seen.to_lowercase(), standard::ruleset().catalogue());
    for entry in ["item", "condition", "terrain", "trap", "scenery"]
        .iter()
        .flat_map(|it| catalogue.section(it))
    {
        assert!(
            seen.contains(&entry.look.as_ref().unwrap().name().to_lowercase()),
            "{}",
            entry.kind
        );
    }
}

#[test]
fn nothing_shows_what_an_unidentified_potion_is() {
    let (mut driver, game) = play(scenario("@").carrying("potion-of-poison"));
    assert!(game.0.borrow().view().pack().last().unwrap().has("unidentified"));
    driver.keys("i c").lacks("oison").keys("Esc Esc t").lacks("oison");
}

#[test]
fn the_race_keeps_a_row_when_foes_crowd_the_panel() {
    let crowded = Shared::new(scenario("ddd.\n@..d\nddd.").start(), Some(race()));
    crowded.drive(|_| ()).lacks("Odo").shows("Race 2/3").shows("Mab 41%");
}
