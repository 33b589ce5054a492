//! `--game`: a folder of TOML that is a game of its own.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use undelve_core::standard;
use undelve_replay::Log;

use crate::harness::{Piped, assert_tells, logged};

const DELVER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/delver/content");

/// A home that has the README's game in a folder, with more TOML.
fn home_with(folder: &str, more: &str) -> TempDir {
    let readme = include_str!("../../../../README.md");
    let content = readme.split("r##\"").nth(1).unwrap().split("\"##").next().unwrap();
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join(folder)).unwrap();
    fs::write(home.path().join(folder).join("game.toml"), content).unwrap();
    fs::write(home.path().join(folder).join("more.toml"), more).unwrap();
    home
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn it_is_shown_as_it_declares_and_has_none_of_the_standard_game() {
    let home = TempDir::new().unwrap();
    let said = Piped::run(home.path(), &["--game", DELVER, "--seed", "1"], "me\npack\n");
    assert_tells(&said, &["There is no bottom.", "Food, 100/100", "Experience, 0/50", "hourglass"]);
    assert!(!["warning", "fame", "Coins"].iter().any(|it| said.contains(it)), "{said}");
    assert_eq!(names_in(&home.path().join("games")), ["delver"]);
    assert!(!home.path().join("logs").exists());
}

#[test]
fn its_log_is_resumed_and_watched_without_the_folder() {
    let home = home_with("cellars", "game.goal = 'Mind the ogres.'");
    let home = home.path();
    let said = Piped::run(home, &["--game", "cellars", "--seed", "1", "--log", "a.log"], "wait\n");
    assert!(said.contains("Mind the ogres.") && !said.contains("warning"), "{said}");
    fs::remove_dir_all(home.join("cellars")).unwrap();

    assert_tells(&Piped::run(home, &["resume", "a.log"], "goal\nwait\n"), &["Mind the ogres."]);
    assert_eq!(logged(&home.join("a.log")), ["wait", "wait"]);
    #[cfg(unix)]
    crate::harness::Pty::spawn(home, &["watch", "a.log"]).expect("Depth 0").expect("30/30");
    assert!(!home.join("logs").exists());
}

#[test]
fn it_has_todays_rules_unless_it_lists_its_own_switches() {
    for (more, has_them) in [("", true), ("rules.switches = []", false)] {
        let home = home_with("mine", more);
        Piped::run(home.path(), &["--game", "mine", "--seed", "1", "--log", "a.log"], "");
        let log = Log::read(home.path().join("a.log"), &standard::game()).unwrap();
        let content = log.start().ruleset().content();
        assert_eq!(["prompt-shots", "rooted-swaps"].map(|it| content.switch(it)), [has_them; 2]);
    }
}

#[test]
fn its_name_is_never_a_path() {
    for (name, folder) in [("../../out", "..%2F..%2Fout"), ("/tmp", "%2Ftmp"), ("..", ".%2E")] {
        let home = home_with("mine", &format!("game.name = '{name}'"));
        Piped::run(home.path(), &["--game", "mine", "--seed", "1"], "wait\n");
        assert_eq!(names_in(home.path()), ["games", "mine"]);
        assert_eq!(names_in(&home.path().join("games")), [folder]);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn its_name_cannot_choose_another_programs_folder() {
    let home = home_with("mine", "game.name = 'git'");
    let mut game = std::process::Command::new(env!("CARGO_BIN_EXE_undelve"));
    game.args(["--game", "mine", "--seed", "1", "--plain"]).current_dir(home.path());
    assert!(game.env_clear().env("HOME", home.path()).output().unwrap().status.success());
    assert_eq!(names_in(&home.path().join(".local/share")), ["undelve"]);
    assert_eq!(names_in(&home.path().join(".local/share/undelve/games")), ["git"]);
}

#[test]
fn it_cannot_take_the_name_of_the_command() {
    let home = home_with("undelve", "");
    let mut game = Piped::spawn(home.path(), &["--game", "undelve", "--seed", "1"]);
    assert_eq!(game.exit(), 2);
    assert_tells(&game.said, &["undelve", "is taken"]);
}

#[test]
fn a_mistake_in_it_is_told_with_its_line() {
    let home = home_with("mine", "\ncreature.rat.strategy = 'agressive'");
    let mut game = Piped::spawn(home.path(), &["--game", "mine", "--seed", "1"]);
    assert_eq!(game.exit(), 2);
    assert_tells(&game.said, &["more.toml:2", "aggressive"]);
}
