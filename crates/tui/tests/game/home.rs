//! The title screen, and the player's files: settings, keys, results and rivals' memory.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use undelve_core::standard;
use undelve_core::{GameState, Setup};
use undelve_display::Colours;
use undelve_replay::Log;
use undelve_ui::home::{Finish, Home, Setting, Settings, Terms};
use undelve_ui::screens::Play;
use undelve_ui::screens::{Title, start};
use undelve_ui::session::{NewGame, Solo, Start};
use undelve_ui::{Screen, Ui};

use crate::harness::{Driver, Piped, assert_tells, deadly_game, home_at, scenario};

fn title(ui: &mut Ui) -> Box<dyn Screen> {
    Box::new(Title::new(NewGame::default(), ui))
}

fn turn_the_mouse_off(home: &Home, warnings: &mut Vec<String>) {
    home.store_setting(warnings, &Settings { mouse: false, ..Settings::default() }, Setting::Mouse);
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
        (ui.settings.carry_over, ui.settings.difficulty) = (true, Some("hard".into()));
        fs::write(ui.home.keys_file().with_file_name("rivals.json"), "never read").unwrap();
        Play::new(NewGame { seed: Some(5), ..NewGame::default() }.begin(ui).unwrap(), ui)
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
    let (home, path) = (home_at(folder.path()), folder.path().join("settings.toml"));
    let text = "\u{feff}difficulty = 'Hard'\ranimaton = false\r";
    fs::write(&path, text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    let mut warnings = Vec::new();
    assert_eq!(home.settings(&mut warnings).difficulty.unwrap(), "hard");
    assert!(matches!(&warnings[..], [only] if only.ends_with("no setting \"animaton\".")));
    turn_the_mouse_off(&home, &mut warnings);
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
    driver.app.ui().home.carry_from(&mut warnings, &scenario("@").start());
    assert!(warnings[0].contains("rivals.json cannot be read"));
    for name in
        ["settings.toml.damaged", "results.json.damaged", "rivals.json.damaged", "keys.toml"]
    {
        assert_eq!(fs::read_to_string(driver.home.path().join(name)).unwrap(), "\u{feff}mouse = 7");
    }
}

#[test]
fn colours_are_read_as_the_settings_screen_shows_them_with_or_without_quotes() {
    let folder = TempDir::new().unwrap();
    for (typed, meant) in [
        ("256", Some(Colours::Palette)),
        ("true", Some(Colours::True)),
        ("'None'", Some(Colours::None)),
        ("'automatic'", None),
    ] {
        fs::write(folder.path().join("settings.toml"), format!("colours = {typed}")).unwrap();
        let mut warnings = Vec::new();
        assert_eq!(home_at(folder.path()).settings(&mut warnings).colours, meant);
        assert_eq!(warnings, [""; 0]);
    }
}

#[test]
fn a_file_that_was_set_aside_is_reported_before_play_and_even_if_there_is_none() {
    let home = TempDir::new().unwrap();
    let damage = || fs::write(home.path().join("settings.toml"), "\ncolours = 7").unwrap();
    damage();
    let mut game = Piped::spawn(home.path(), &["resume"]);
    assert_eq!(game.exit(), 2);
    assert_tells(
        &game.said,
        &["16 or none at line 2", "settings.toml.damaged", "no game to resume"],
    );
    damage();
    assert_tells(&Piped::run(home.path(), &["tutorial"], ""), &["-2.damaged", "Lesson 1"]);
}

/// Has the game write each of its three files, and gives the warnings.
fn write_all(home: &Home) -> Vec<String> {
    let mut warnings = Vec::new();
    turn_the_mouse_off(home, &mut warnings);
    home.add_result(&mut warnings, Finish::default());
    home.carry_from(&mut warnings, &scenario("@").start());
    warnings
}

#[test]
fn files_of_a_later_format_are_left_alone() {
    let folder = TempDir::new().unwrap();
    let files = [
        ("settings.toml", "format = 2\nmouse = 'left-handed'"),
        ("results.json", r#"{"format": 2, "games": {}}"#),
        ("rivals.json", r#"{"format": 2}"#),
    ];
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let warnings = write_all(&home_at(folder.path()));
    for (place, (name, text)) in files.into_iter().enumerate() {
        assert_tells(&warnings[place], &[name, "a later release's format"]);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn what_a_later_release_added_and_the_rivals_of_other_games_are_kept() {
    let folder = TempDir::new().unwrap();
    let path = |name| folder.path().join(name);
    let read = |name| serde_json::from_slice::<Value>(&fs::read(path(name)).unwrap()).unwrap();
    let game = json!({"kills": 3, "terms": {"difficulty": "grim", "kit": "bow"}});
    fs::write(path("results.json"), json!({"games": [game], "streak": 2}).to_string()).unwrap();
    let lessons = json!({"usual": {"blows": 9, "harm": 4}, "traits": {}});
    let rivals = json!({"format": 1, "rivals": {"mab": lessons}, "grudges": ["you"]});
    fs::write(path("rivals.json"), rivals.to_string()).unwrap();

    assert_eq!(write_all(&home_at(folder.path())), [""; 0]);
    let results = read("results.json");
    let kept = ["/streak", "/games/0/kills", "/games/0/terms/difficulty", "/games/0/terms/kit"];
    assert_eq!(json!(kept.map(|it| results.pointer(it))), json!([2, 3, "grim", "bow"]));
    assert_eq!(read("rivals.json"), rivals);
}

#[test]
fn games_that_end_at_once_are_all_kept() {
    let folder = TempDir::new().unwrap();
    let home = home_at(folder.path());
    std::thread::scope(|scope| {
        for id in 0..8 {
            let terms = Terms { id: Some(id.to_string()), ..Terms::default() };
            let finish = Finish { terms, ..Finish::default() };
            scope.spawn(|| home_at(folder.path()).add_result(&mut Vec::new(), finish));
        }
    });
    assert_eq!(home.results(&mut Vec::new()).len(), 8);
}

#[test]
fn yesterdays_daily_game_is_not_todays_even_if_it_ended_today() {
    for (seed, told) in [(Some(20_000_101), "Everyone gets the same"), (None, "Today you lost")] {
        let mut driver = Driver::boxed(|ui| {
            let terms = Terms {
                seed: seed.unwrap_or(ui.home.daily_seed()),
                daily: true,
                ..Terms::default()
            };
            let finish = Finish { date: ui.home.platform().today(), terms, ..Finish::default() };
            ui.home.add_result(&mut ui.warnings, finish);
            title(ui)
        });
        driver.keys("Down").shows(told);
    }
}

#[test]
fn an_ending_is_kept_once_with_what_the_rivals_learned() {
    let mut driver = Driver::new(|ui| {
        ui.settings.carry_over = true;
        deadly_game(ui)
    });
    driver.keys("5 5 l j h k").app.quit().unwrap();
    let home = driver.app.ui().home.clone();
    let log = home.last_log().unwrap();
    let mut again =
        Driver::in_home(driver.home, |ui| start(Start::Resume(log.clone()), ui).unwrap());
    again.shows("Watch the replay").shows("Hindsight").keys("t").lacks("Continue");
    let results = home.results(&mut Vec::new());
    assert!(
        matches!(&results[..], [only] if only.ending == "died" && only.log == log),
        "{results:?}"
    );
    assert!(again.home.path().join("rivals.json").exists());
}

#[test]
fn hindsight_finds_the_way_out_and_writes_it_down() {
    let mut driver = Driver::new(|ui| {
        let start = scenario("@._").start();
        Play::new(Solo::new(NewGame::default().record(&start, "doomed", ui).unwrap()), ui)
    });
    driver.keys("l l Y E y h");
    driver.shows("Watch how");
    let logs = driver.app.ui().home.logs();
    let (_, escape) =
        logs.iter().find(|it| it.1.to_string_lossy().ends_with("hindsight.log")).unwrap();
    let end = Log::read(escape, &standard::ruleset()).unwrap().replay().finish().unwrap();
    assert!(!end.is_over() && end.turn() > 20);
}

#[test]
fn changing_a_setting_keeps_the_files_comments() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("settings.toml");
    let text = "# Mine.\nmouse = true  # for now\n\n# Over SSH:\ncolours = 256\n";
    fs::write(&path, text).unwrap();
    turn_the_mouse_off(&home_at(folder.path()), &mut Vec::new());
    assert_eq!(fs::read_to_string(path).unwrap(), text.replace("true", "false"));
}

/// Plays the log of a deadly game to its end, line by line.
fn finish(home: &std::path::Path, log: &std::path::Path) -> usize {
    Piped::run(home, &["resume", log.to_str().unwrap()], "wait\nwait\ne\ns\nw\nn\n");
    home_at(home).results(&mut Vec::new()).len()
}

/// A home, and in it the log of a deadly game that has only begun.
fn begun() -> (TempDir, std::path::PathBuf) {
    let mut driver = Driver::new(deadly_game);
    driver.app.quit().unwrap();
    let log = driver.app.ui().home.last_log().unwrap();
    (driver.home, log)
}

#[test]
fn a_result_that_could_not_be_kept_is_kept_on_resuming_and_by_no_one_else() {
    let (home, log) = begun();
    let results = home.path().join("results.json");
    fs::write(&results, r#"{"format": 2}"#).unwrap();
    assert_eq!(finish(home.path(), &log), 0);
    fs::remove_file(results).unwrap();
    assert_eq!([finish(home.path(), &log), finish(home.path(), &log)], [1, 1]);
    assert_eq!(finish(TempDir::new().unwrap().path(), &log), 0);
}

#[test]
fn a_game_counts_once_however_its_log_is_copied() {
    let (home, log) = begun();
    let copy = home.path().join("windows.log");
    fs::write(&copy, fs::read_to_string(&log).unwrap().replace('\n', "\r\n")).unwrap();
    assert_eq!([&copy, &copy, &log].map(|it| finish(home.path(), it)), [1, 1, 1]);
}
