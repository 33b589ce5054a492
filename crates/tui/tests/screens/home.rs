//! The title screen, and the player's files: settings, keys, results and rivals' memory.

use std::fs;

use tempfile::TempDir;
use undelve_core::standard::{self, Difficulty};
use undelve_core::{GameState, Setup};
use undelve_replay::Log;
use undelve_tui::game::{NewGame, Solo};
use undelve_tui::home::Home;
use undelve_tui::play::Play;
use undelve_tui::screens::Title;
use undelve_tui::{Screen, Ui, resume};

use crate::common::Driver;

/// A town that kills, and no recall.
const DEADLY: &str = "
    [recall]
    turns = 0
    [terrain.street]
    underfoot = { effect = 'harm', amount = 1000 }";

fn title(ui: &mut Ui) -> Box<dyn Screen> {
    Box::new(Title::new(NewGame::default(), ui))
}

fn last_start(home: &Home) -> GameState {
    Log::read(home.last_log().unwrap(), &standard::ruleset()).unwrap().start().clone()
}

#[test]
fn a_game_begun_at_the_title_is_continued_from_it() {
    let mut driver = Driver::boxed(title);
    driver.lacks("Continue").keys("n").shows("Passive: ").shows("Active (");
    driver.keys("Enter . . Q y");
    assert!(!driver.app.is_running());
    Driver::in_home(driver.home, title).keys("c").shows("turn 2");
}

#[test]
fn a_seed_is_the_same_game_whatever_the_settings_and_memories() {
    let driver = Driver::new(|ui| {
        (ui.settings.rivals_remember, ui.settings.difficulty) = (true, Difficulty::Hard);
        fs::write(ui.home.keys_file().with_file_name("rivals.json"), "never read").unwrap();
        Play::new(NewGame { seed: Some(5), ..NewGame::default() }.begin(ui).unwrap())
    });
    let expected = GameState::new(&standard::ruleset(), Setup::seed(5)).unwrap();
    assert_eq!(last_start(&driver.app.ui().home).fingerprint(), expected.fingerprint());
    assert!(driver.home.path().join("rivals.json").exists());
}

#[test]
fn a_setting_is_stored_without_the_command_lines_overrides() {
    let mut driver = Driver::boxed(title);
    driver.keys("s d");
    let stored = driver.app.ui().home.settings(&mut Vec::new());
    assert!(!stored.mouse && stored.animation);
}

#[test]
fn settings_are_read_as_people_save_them_and_unknown_keys_are_reported_and_kept() {
    let folder = TempDir::new().unwrap();
    let (home, path) = (Home::at(folder.path()), folder.path().join("settings.toml"));
    let text = "\u{feff}difficulty = 'Hard'\ranimaton = false\r";
    fs::write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let mut warnings = Vec::new();
    assert_eq!(home.settings(&mut warnings).difficulty, Difficulty::Hard);
    assert!(matches!(&warnings[..], [only] if only.ends_with("no setting \"animaton\".")));
    home.change_settings(&mut warnings, |it| it.mouse = false);
    assert!(fs::read_to_string(path).unwrap().contains("animaton = false"));
}

#[test]
fn damaged_files_are_reported_and_kept() {
    let home = TempDir::new().unwrap();
    for name in ["settings.toml", "results.json", "rivals.json", "keys.toml"] {
        fs::write(home.path().join(name), "\u{feff}mouse = 7").unwrap();
    }
    let mut driver = Driver::in_home(home, title);
    driver.size = (200, 40);
    driver
        .shows("settings.toml cannot be read")
        .shows("results.json cannot be read")
        .shows("keys.toml: line 1");
    driver.keys("Esc s d");
    let mut warnings = Vec::new();
    driver.app.ui().home.set_experience(&mut warnings, standard::Experience::default());
    assert!(warnings[0].contains("rivals.json cannot be read"));
    for name in
        ["settings.toml.damaged", "results.json.damaged", "rivals.json.damaged", "keys.toml"]
    {
        assert_eq!(fs::read_to_string(driver.home.path().join(name)).unwrap(), "\u{feff}mouse = 7");
    }
}

#[test]
fn an_ending_is_kept_once_with_what_the_rivals_learned() {
    let mut driver = Driver::new(|ui| {
        let folder = ui.home.keys_file().with_file_name("mod");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("deadly.toml"), DEADLY).unwrap();
        ui.settings.rivals_remember = true;
        Play::new(NewGame { content: Some(folder), ..NewGame::default() }.begin(ui).unwrap())
    });
    driver.keys("5 5 l j h k").app.quit().unwrap();
    let home = driver.app.ui().home.clone();
    let log = home.last_log().unwrap();
    let mut again = Driver::in_home(driver.home, |_| resume::open(&log).unwrap());
    again.shows("Watch the replay").shows("Hindsight").keys("t").lacks("Continue");
    let results = home.results(&mut Vec::new()).games;
    assert!(
        matches!(&results[..], [only] if only.ending == "died" && only.is_of(&log)),
        "{results:?}"
    );
    assert!(again.home.path().join("rivals.json").exists());
}

#[test]
fn hindsight_finds_the_way_out_and_writes_it_down() {
    let mut driver = Driver::new(|ui| {
        let start = crate::table::scenario("@._").start();
        Play::new(Solo::new(NewGame::default().record(&start, "doomed", ui).unwrap()))
    });
    driver.keys("l l E y h");
    while driver.app.patience().is_some() {
        std::thread::yield_now();
        driver.wait(1);
    }
    driver.shows("Watch how");
    let logs = driver.app.ui().home.logs();
    let (_, escape) =
        logs.iter().find(|it| it.1.to_string_lossy().ends_with("hindsight.log")).unwrap();
    let end = Log::read(escape, &standard::ruleset()).unwrap().replay().finish().unwrap();
    assert!(!end.is_over() && end.turn() > 20);
}
