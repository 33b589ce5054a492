//! `undelve watch` and `--ghost`.

use std::fs;

use ratatui::layout::Position;
use tempfile::TempDir;
use undelve_core::{GameState, Setup, standard};
use undelve_ui::input::Input;
use undelve_ui::screens::{self, Watching};
use undelve_ui::session::{NewGame, Start};

use crate::harness::{Driver, Piped, assert_tells, logged, record, world};

const HALL: &str = "
    ###########
    #@*...._#d#
    #.S.....###
    #.....t.###
    ###########";
/// Moments 5 to 7 are erased: the way into the trap, and the death.
const GAME: &str = "e;take;e;e;e;e;e;recall 3;sw;w;take;se;e;e;e";

fn home_with_a_log() -> TempDir {
    let home = TempDir::new().unwrap();
    record(&home.path().join("game.log"), &world(HALL), GAME);
    home
}

fn watch_in(home: TempDir, at: Option<usize>) -> Driver {
    let args = Watching {
        at: at.unwrap_or(0),
        paused: at.is_some(),
        ..Watching::new(home.path().join("game.log"))
    };
    Driver::in_home(home, |ui| screens::watch(&args, ui).unwrap())
}

#[test]
fn it_plays_at_its_speed_either_way_and_stops_at_the_ends() {
    let mut it = watch_in(home_with_a_log(), None);
    it.shows("8/s  0 of 15").wait(200).shows(" 1 of 15").wait(125).shows("You pick up a pebble.");
    it.input(Input::Key(' '.into())).wait(5000).shows("Paused 8/s  2 of 15");
    assert_eq!(it.app.timeout(), None, "a paused replay lets the process sleep");
    it.keys("+ + + + + Space").wait(200).shows("Paused 1024/s  15 of 15").shows("Won");
    it.keys("r").wait(200).shows("Paused 1024/s  0 of 15").lacks("You pick up");
}

#[test]
fn the_bar_marks_deaths_and_recalls_and_seeks_to_them() {
    let mut it = watch_in(home_with_a_log(), Some(0));
    it.keys("]").shows(" 7 of 15").shows("Death: ").shows("erased by a recall");
    let death = it.find("~X~");
    it.keys("Home").point(Input::Click, Position { x: death.x + 1, ..death }).shows(" 7 of 15");
    it.keys("]").shows("Recall of 3 turns").lacks("erased by").shows("Time runs back");
    it.keys("Left")
        .shows(" 7 of 15")
        .keys("Right e Left")
        .shows(" 4 of 15")
        .keys("Right")
        .shows(" 8 of 15");
}

#[test]
fn a_moment_looks_the_same_however_it_was_reached() {
    let map = |it: &mut Driver| it.text().lines().take(17).collect::<Vec<_>>().join("\n");
    let (mut forward, mut back) =
        (watch_in(home_with_a_log(), Some(0)), watch_in(home_with_a_log(), Some(15)));
    assert_eq!(map(forward.keys("l l l")), map(back.keys("H h h")));
    assert_ne!(map(forward.keys("l")), map(&mut back));
}

#[test]
fn everything_shows_what_the_hero_cannot_see() {
    let mut it = watch_in(home_with_a_log(), Some(2));
    it.lacks("Dummy").keys("v").shows("Everything").shows("Dummy").shows("picks up a pebble.");
    it.keys("x Tab").shows("It stands there.").keys("Esc v").lacks("Dummy");
}

#[test]
fn a_rival_can_be_watched() {
    let (home, start) =
        (TempDir::new().unwrap(), GameState::new(&standard::ruleset(), Setup::seed(42)).unwrap());
    record(&home.path().join("game.log"), &start, "wait;wait");
    let rival = start.world().contenders().find(|it| it.hero().is_none()).unwrap();
    watch_in(home, Some(2)).keys("v").shows(&format!("2 of 2  {}", rival.look().name()));
}

#[test]
fn taking_over_plays_on_in_a_fork_and_leaves_the_log_alone() {
    let mut it = watch_in(home_with_a_log(), Some(15));
    let watched = fs::read(it.home.path().join("game.log")).unwrap();
    it.keys("T").shows("The game is over here.");
    it.keys("H T").shows("You take over.").keys("j").app.quit().unwrap();
    let fork = it.app.ui().home.last_log().unwrap();
    assert_eq!(logged(&fork), ["e", "take", "e", "e", "e", "s"]);
    assert!(fs::read_to_string(fork).unwrap().contains("\nfork 5\n"));
    assert_eq!(fs::read(it.home.path().join("game.log")).unwrap(), watched);
}

#[test]
fn a_log_that_diverges_is_watched_up_to_there() {
    let home = home_with_a_log();
    let path = home.path().join("game.log");
    fs::write(&path, fs::read_to_string(&path).unwrap().replacen("\ntake\n", "\ntake\nn\n", 1))
        .unwrap();
    watch_in(home, Some(0)).shows("stops early").keys("End").shows("2 of 2").shows("diverges here");
}

#[test]
fn no_size_or_key_panics() {
    let mut it = watch_in(home_with_a_log(), Some(7));
    for size in [(0, 0), (1, 1), (2, 5), (3, 4), (20, 3), (51, 9), (300, 90)] {
        it.size = size;
        for key in "@ Esc v x L Esc > < m Esc i Esc ? Esc ] [ V".split(' ') {
            it.keys(key).point(Input::Hover, Position::new(1, size.1.saturating_sub(3))).frame();
            assert!(it.app.is_running(), "{key} left the replay");
        }
    }
}

#[test]
fn a_ghost_walks_the_timeline_that_its_recalls_left() {
    let home = home_with_a_log();
    let ghost = home.path().join("game.log");
    let mut it = Driver::in_home(home, |ui| {
        screens::start(Start::Race(ghost, NewGame::default()), ui).unwrap()
    });
    it.shows("won in turn 11").shows("Ghost 0% here");
    it.keys(". . . .").shows("Ghost 0% 3 east").shows("#@*·@");
    it.keys(".").shows("Ghost 0% 2 east").keys(". . . . . . .").shows("The ghost fades.");
}

#[test]
fn a_race_has_an_ordinary_log_and_a_verdict() {
    let home = home_with_a_log();
    let args = ["--ghost", "game.log", "--log", "race.log"];
    let said = Piped::run(home.path(), &args, "se\nghost\ntake\nse\ne\ne\ne\n");
    assert_tells(
        &said,
        &["The ghost: 1 square north, with 0% fame.", "You beat the ghost by 5 turns."],
    );
    assert_eq!(logged(&home.path().join("race.log")).len(), 6);
}

#[test]
fn a_race_is_resumed_with_its_ghost_or_says_that_it_is_gone() {
    let home = home_with_a_log();
    Piped::run(home.path(), &["--ghost", "game.log", "--log", "race.log"], "se\n");
    fs::remove_file(home.path().join("game.log")).unwrap();
    let said = Piped::run(home.path(), &["resume"], "ghost\n");
    assert_tells(&said, &["The ghost: 1 square north"]);

    let race = home.path().join("race.log");
    let mut it = Driver::in_home(home, |ui| screens::start(Start::Resume(race), ui).unwrap());
    it.shows("Ghost 0% 1 north").app.quit().unwrap();
    fs::remove_file(it.home.path().join("race.ghost")).unwrap();
    let said = Piped::run(it.home.path(), &["resume"], "");
    assert_tells(&said, &["without its ghost", "race.ghost"]);
}

#[test]
fn a_take_over_that_cannot_be_written_goes_back_to_the_replay() {
    let home = home_with_a_log();
    fs::write(home.path().join("logs"), "in the way").unwrap();
    watch_in(home, Some(3)).keys("T").shows("3 of 15").shows("fork.log");
}
