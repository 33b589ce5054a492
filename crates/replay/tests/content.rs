//! `undelve-replay content`, as a modder uses it.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::Value;

fn content(home: &Path, args: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_undelve-replay"));
    command.current_dir(home).arg("content").args(args).output().unwrap()
}

fn json(output: &Output) -> Value {
    serde_json::from_slice(&output.stdout).unwrap()
}

fn home_with(file: &str) -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    fs::create_dir(home.path().join("mod")).unwrap();
    fs::write(home.path().join("mod/mine.toml"), file).unwrap();
    home
}

fn entry(list: &Value, group: &str, kind: &str) -> Value {
    list[group].as_array().unwrap().iter().find(|it| it["kind"] == kind).unwrap().clone()
}

#[test]
fn the_list_has_every_group_and_both_abilities_of_all_equipment() {
    let list = json(&content(Path::new("."), &["list", "--json"]));
    let least =
        [("creatures", 30), ("traits", 20), ("potions", 24), ("ingredients", 7), ("equipment", 20)];
    for (group, least) in least {
        let entries = list[group].as_array().unwrap();
        assert!(entries.len() >= least && entries.iter().all(|it| it["name"].is_string()));
    }
    for piece in list["equipment"].as_array().unwrap() {
        assert!(["active", "passive", "cost"].iter().all(|key| piece[key].is_string()), "{piece}");
    }
}

#[test]
fn an_export_checks_and_lists_as_the_standard_content_and_is_never_overwritten_unasked() {
    let home = tempfile::tempdir().unwrap();
    let run = |args: &[&str]| content(home.path(), args);
    assert!(run(&["export", "new/mod"]).status.success());
    assert!(run(&["check", "new/mod"]).status.success());
    assert_eq!(run(&["list", "--content", "new/mod"]).stdout, run(&["list"]).stdout);

    let gear = home.path().join("new/mod/gear.toml");
    fs::write(&gear, "# mine").unwrap();
    assert_eq!(run(&["export", "new/mod"]).status.code(), Some(2));
    assert_eq!(fs::read_to_string(&gear).unwrap(), "# mine");
    assert!(run(&["export", "new/mod", "--force"]).status.success());
    assert!(fs::read_to_string(&gear).unwrap().contains("[item.spear]"));
}

#[test]
fn a_folder_holds_only_its_changes_however_it_was_saved() {
    let clean = "[item.long-spear]\nextends = \"spear\"\nextra = { sprite = \"spear.png\" }\n";
    for file in [clean.into(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))] {
        let list = json(&content(home_with(&file).path(), &["list", "--json", "--content", "mod"]));
        let (mine, spear) =
            (entry(&list, "equipment", "long-spear"), entry(&list, "equipment", "spear"));
        assert_eq!(mine["extra"]["sprite"], "spear.png");
        assert_eq!(mine["active"], spear["active"]);
    }
}

#[test]
fn check_reports_every_mistake_with_its_file_line_and_a_suggestion() {
    let home = home_with(
        r#"[item.long-spear]
        extends = "speer"
        [item.knife]
        triggers.on_hit = { effect = "afflict", condition = "poisonned" }
        grant.stats.speed = 1
        [item.heart]
        instant = { effect = "heal", amount = 9999999999 }
        [item.purse]
        instant = { effect = "coins", amount = [9, 1] }"#,
    );
    let output = content(home.path(), &["check", "mod", "--json"]);
    assert_eq!(output.status.code(), Some(2));
    let problems = json(&output)["problems"].as_array().unwrap().clone();
    let expected =
        [(2, "\"spear\""), (4, "\"poisoned\""), (5, "\"grants\""), (7, "too large"), (9, "[1, 9]")];
    assert_eq!(problems.len(), expected.len(), "{problems:?}");
    for (problem, (line, words)) in problems.iter().zip(expected) {
        assert!(problem["file"].as_str().unwrap().ends_with("mine.toml"));
        assert!(problem["line"] == line && problem["cause"].as_str().unwrap().contains(words));
    }
    assert!(String::from_utf8_lossy(&output.stderr).contains("mine.toml:4: "));
}

#[test]
fn check_refuses_content_that_makes_no_world() {
    let home = home_with("[rules]\nmost_heroes = 0");
    let output = content(home.path(), &["check", "mod", "--json"]);
    assert_eq!((output.status.code(), &json(&output)["ok"]), (Some(2), &Value::Bool(false)));
}
