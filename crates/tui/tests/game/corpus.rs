//! The homes in `tests/corpus/home`, which every later release must open. They are read when the test
//! runs, since a package of this crate does not hold them.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use tempfile::TempDir;
use undelve_core::standard::{self, Experience};
use undelve_core::{GameState, Setup};
use undelve_display::Colours;
use undelve_replay::Log;
use undelve_ui::Ui;
use undelve_ui::home::{Finish, Setting, Settings};

use crate::harness::{Driver, deadly_game, game, home_at, ui_at};

fn original(batch: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/corpus/home").join(batch)
}

fn files(batch: &str) -> impl Iterator<Item = String> {
    fs::read_dir(original(batch)).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap())
}

fn copy(batch: &str) -> TempDir {
    let home = TempDir::new().unwrap();
    for name in files(batch) {
        fs::copy(original(batch).join(&name), home.path().join(&name)).unwrap();
    }
    home
}

fn document(home: &Path, name: &str) -> Value {
    let text = fs::read_to_string(home.join(name)).unwrap();
    if name.ends_with(".toml") { toml::from_str(&text).unwrap() } else { text.parse().unwrap() }
}

/// What the rivals of a new game in a home would know.
fn experience(home: &undelve_ui::home::Home, warnings: &mut Vec<String>) -> Experience {
    Experience::of(&begun(home, warnings))
}

fn begun(home: &undelve_ui::home::Home, warnings: &mut Vec<String>) -> GameState {
    GameState::new(&standard::ruleset(), home.carry_into(warnings, Setup::seed(1))).unwrap()
}

/// Whether all that is in `old` is in the same place in `new`, which may have more.
fn holds(new: &Value, old: &Value) -> bool {
    match old {
        Value::Object(fields) => fields.iter().all(|(key, it)| holds(&new[key], it)),
        Value::Array(items) => items.iter().enumerate().all(|(place, it)| holds(&new[place], it)),
        _ => new == old,
    }
}

#[test]
fn every_value_is_read() {
    let folder = copy("1");
    let Ui { home, settings, keymap, mut warnings, .. } = ui_at(folder.path());
    let expected = Settings {
        animation: false,
        colours: Some(Colours::Palette),
        ascii: true,
        mouse: false,
        gather: false,
        carry_over: true,
        difficulty: Some("hard".into()),
    };
    assert_eq!(settings, expected);

    let keys: Value = toml::from_str(&keymap.to_toml()).unwrap();
    assert_eq!(
        json!(["wait", "explore", "messages", "north", "run-east"].map(|it| &keys[it])),
        json!([["Space"], ["X", "F2"], ["Ctrl-o", "Alt-m"], ["w", "Up"], ["Shift-Right"]])
    );

    let line = |it: Finish| {
        let fame = it.score(&game());
        let Finish { date, terms, ending, won, turn, depth, recalls, log, .. } = it;
        assert_eq!(log, folder.path().join(format!("logs/{date}-{}.log", terms.seed)));
        let terms = json!([terms.seed, terms.difficulty, terms.daily, terms.carries_over(&game())]);
        json!([date, terms, ending, won, turn, depth, fame, recalls])
    };
    let games = json!([
        ["2026-12-25", [80392584, "hard", false, true], "outraced", false, 4963, 0, 0, 0],
        ["2026-12-25", [20261225, "normal", true, false], "died", false, 313, 3, 12, 0],
        ["2026-12-25", [1, "easy", false, false], "won", true, 4264, 10, 100, 0],
        ["2026-12-25", [3, "normal", false, false], "died", false, 131, 3, 10, 1],
    ]);
    assert_eq!(home.results(&mut warnings).into_iter().map(line).collect::<Value>(), games);

    let experience = experience(&home, &mut warnings);
    assert!(holds(
        &json!(experience)["rivals"],
        &document(&original("1"), "rivals.json")["rivals"]
    ));
    let feared: Vec<_> = experience.feared_by("ysolde").collect();
    assert_eq!(feared, ["darting", "double-attack", "evasive", "knockback", "poisonous"]);
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn a_games_id_and_the_rivals_practice_are_read() {
    let folder = copy("2");
    let (home, mut warnings) = (home_at(folder.path()), Vec::new());
    let [finish] = &home.results(&mut warnings)[..] else { panic!("there is one game") };
    assert_eq!(finish.terms.id.as_deref(), Some("0d753a8c5be18b0d"));
    assert_eq!((&*finish.ending, finish.turn, finish.score(&game())), ("outraced", 4157, Some(16)));

    let rivals = document(&original("2"), "rivals.json")["rivals"].take();
    assert!(rivals["corvin"]["practice"].is_object());
    assert!(holds(&json!(experience(&home, &mut warnings))["rivals"], &rivals));
    assert_eq!(warnings, [""; 0]);
}

#[test]
fn nothing_is_lost_when_the_files_are_written_again() {
    for batch in ["1", "2"] {
        let folder = copy(batch);
        let (home, mut warnings) = (home_at(folder.path()), Vec::new());
        home.store_setting(&mut warnings, &home.settings(&mut Vec::new()), Setting::Colours);
        home.add_result(&mut warnings, Finish::default());
        home.carry_from(&mut warnings, &begun(&home, &mut Vec::new()));
        assert_eq!(warnings, [""; 0]);
        for name in files(batch) {
            let (new, old) = (document(folder.path(), &name), document(&original(batch), &name));
            assert!(holds(&new, &old), "{batch}/{name}");
        }
    }
}

#[test]
fn a_game_is_played_with_them_and_adds_to_them() {
    let folder = copy("1");
    let (home, warnings) = (home_at(folder.path()), &mut Vec::new());
    let (earlier, learned) = (home.results(warnings), experience(&home, warnings));
    let mut driver = Driver::in_home(folder, |ui| Box::new(deadly_game(ui)));
    driver.keys("Space Y Space l j h w").app.quit().unwrap();

    let log = Log::read(home.last_log().unwrap(), &standard::registry()).unwrap();
    assert_eq!(log.actions().next().unwrap().to_string(), "wait");
    assert_eq!(Experience::of(log.start()), learned);
    assert_eq!(experience(&home, warnings), Experience::of(&log.replay().finish().unwrap()));
    let mut results = home.results(warnings);
    let Finish { terms, ending, .. } = results.pop().unwrap();
    assert_eq!((&*terms.difficulty, terms.carries_over(&game()), &*ending), ("hard", true, "died"));
    assert_eq!(results, earlier);
    assert_eq!(*warnings, [""; 0]);
}
