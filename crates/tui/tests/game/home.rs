//! The title screen, and the player's files: settings, keys, results and rivals' memory.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;
use undelve_core::standard::{self, Difficulty};
use undelve_core::{GameState, Setup};
use undelve_replay::Log;
use undelve_tui::draw::Colours;
use undelve_tui::game::{NewGame, Solo};
use undelve_tui::home::{self, Finish, Home, Terms};
use undelve_tui::play::Play;
use undelve_tui::screens::Title;
use undelve_tui::{Screen, Ui, resume};

use crate::harness::{Driver, Piped, assert_tells, deadly_game, scenario};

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
    driver.app.ui().home.add_experience(&mut warnings, standard::Experience::default());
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
        assert_eq!(Home::at(folder.path()).settings(&mut warnings).colours, meant);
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
    home.change_settings(&mut warnings, |it| it.mouse = false);
    home.add_result(&mut warnings, Finish::default());
    home.add_experience(&mut warnings, standard::Experience::default());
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
    let warnings = write_all(&Home::at(folder.path()));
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

    assert_eq!(write_all(&Home::at(folder.path())), [""; 0]);
    let results = read("results.json");
    let kept = ["/streak", "/games/0/kills", "/games/0/terms/difficulty", "/games/0/terms/kit"];
    assert_eq!(json!(kept.map(|it| results.pointer(it))), json!([2, 3, "grim", "bow"]));
    assert_eq!(read("rivals.json"), rivals);
}

#[test]
fn games_that_end_at_once_are_all_kept() {
    let folder = TempDir::new().unwrap();
    let home = Home::at(folder.path());
    std::thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| home.add_result(&mut Vec::new(), Finish::default()));
        }
    });
    assert_eq!(home.results(&mut Vec::new()).len(), 8);
}

#[test]
fn yesterdays_daily_game_is_not_todays_even_if_it_ended_today() {
    for (seed, told) in
        [(20_000_101, "Everyone gets the same"), (home::daily_seed(), "Today you lost")]
    {
        let mut driver = Driver::boxed(|ui| {
            let terms = Terms { seed, daily: true, ..Terms::default() };
            let finish = Finish { date: home::today(), terms, ..Finish::default() };
            ui.home.add_result(&mut ui.warnings, finish);
            title(ui)
        });
        driver.keys("Down").shows(told);
    }
}

#[test]
fn an_ending_is_kept_once_with_what_the_rivals_learned() {
    let mut driver = Driver::new(|ui| {
        ui.settings.rivals_remember = true;
        deadly_game(ui)
    });
    driver.keys("5 5 l j h k").app.quit().unwrap();
    let home = driver.app.ui().home.clone();
    let log = home.last_log().unwrap();
    let mut again = Driver::in_home(driver.home, |_| resume::open(&log).unwrap());
    again.shows("Watch the replay").shows("Hindsight").keys("t").lacks("Continue");
    let results = home.results(&mut Vec::new());
    assert!(
        matches!(&results[..], [only] if only.ending == "died" && only.is_of(&log)),
        "{results:?}"
    );
    assert!(again.home.path().join("rivals.json").exists());
}

#[test]
fn hindsight_finds_the_way_out_and_writes_it_down() {
    let mut driver = Driver::new(|ui| {
        let start = scenario("@._").start();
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
