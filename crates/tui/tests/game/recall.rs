//! The timeline, time running backward, the ghost, and the offer at death.

use undelve_ui::input::Input;

use crate::harness::{Shared, play, remap, scenario};

#[test]
fn scrubbing_shows_the_past_and_cancelling_is_free() {
    let (mut driver, game) = play(scenario("@......"));
    driver.keys("l l l l R").shows("···@···").keys("h h").shows("·@·····").shows("turn 1");
    driver.keys("h h h").shows("Recall: 4 turns ago").keys("Esc").shows("····@··");
    assert_eq!(game.played(), "e; e; e; e");
    driver.keys("q a Home Right Enter");
    assert_eq!(game.played(), "recall 3");
}

#[test]
fn the_world_runs_backward_and_the_erased_self_walks_on() {
    let game = Shared::new(scenario("@......\n.......").start(), None);
    let mut driver = game.drive(|ui| ui.settings.animation = true);
    driver.keys("l l l l R Home Enter");
    let mut columns: Vec<_> = (0..40).map(|_| driver.wait(25).find("@").x).collect();
    columns.dedup();
    let start = columns[4];
    assert_eq!(columns, [4, 3, 2, 1, 0].map(|it| start + it));

    driver.keys(". .").shows("@·@····").keys(". .").shows("@···@··").keys(".").shows("@······");
}

#[test]
fn a_key_cuts_the_rewind_short() {
    let game = Shared::new(scenario("@......").start(), None);
    let mut driver = game.drive(|ui| ui.settings.animation = true);
    driver.keys("l l l l R Home Enter").wait(50).input(Input::Key('.'.into())).shows("turn 1");
}

#[test]
fn the_offer_at_death_ignores_a_key_that_is_still_down() {
    let game = Shared::new(scenario("@.?").key('?', "ambush").start(), None);
    let mut driver = game.drive(|ui| remap(ui, "east = ['l', 'Enter']"));
    let enter = Input::Key("Enter".parse().unwrap());
    driver.keys("l Enter").shows("You died.");
    // A keyboard's first repeat, and then its quick ones.
    for gap in [600].into_iter().chain([30; 100]) {
        driver.wait(gap).input(enter);
    }
    driver.lacks("Recall: ").keys("l y n . Esc Esc").shows("You died.");
    assert_eq!(game.played(), "e; e");
    driver.keys("Enter").shows("Recall: 1 turn ago").keys("Esc").shows("accept the end");
    driver.keys("Enter Enter").lacks("accept the end").shows("20/20");
    assert_eq!(game.played(), "recall 1");
}
