//! `undelve-replay content`, as a modder uses it.

use serde_json::Value;

use crate::Desk;

fn desk_with(file: &str) -> Desk {
    let desk = Desk::new();
    desk.write("mod/mine.toml", file);
    desk
}

fn entry(list: &Value, group: &str, kind: &str) -> Value {
    list[group].as_array().unwrap().iter().find(|it| it["kind"] == kind).unwrap().clone()
}

#[test]
fn the_list_has_every_group_and_both_abilities_of_all_equipment() {
    let list = Desk::new().json("content list").remove(0);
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
    let desk = Desk::new();
    desk.json("content export new/mod");
    desk.json("content check new/mod");
    assert_eq!(desk.run("content list --content new/mod").out, desk.run("content list").out);

    desk.write("new/mod/gear.toml", "# mine");
    assert!(desk.complaint("content export new/mod").contains("--force replaces it"));
    assert_eq!(desk.read("new/mod/gear.toml"), "# mine");
    desk.json("content export new/mod --force");
    assert!(desk.read("new/mod/gear.toml").contains("[item.spear]"));
}

#[test]
fn a_folder_holds_only_its_changes_however_it_was_saved() {
    let clean = "[item.long-spear]\nextends = \"spear\"\nextra = { sprite = \"spear.png\" }\n";
    for file in [clean.into(), format!("\u{feff}{}", clean.replace('\n', "\r\n"))] {
        let list = desk_with(&file).json("content list --content mod").remove(0);
        let (mine, spear) =
            (entry(&list, "equipment", "long-spear"), entry(&list, "equipment", "spear"));
        assert_eq!(mine["extra"]["sprite"], "spear.png");
        assert_eq!(mine["active"], spear["active"]);
    }
}

#[test]
fn check_reports_every_mistake_with_its_file_line_and_a_suggestion() {
    let desk = desk_with(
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
    let ran = desk.run("content check mod --json");
    assert_eq!(ran.status, 2);
    let problems = ran.json()[0]["problems"].as_array().unwrap().clone();
    let expected =
        [(2, "\"spear\""), (4, "\"poisoned\""), (5, "\"grants\""), (7, "too large"), (9, "[1, 9]")];
    assert_eq!(problems.len(), expected.len(), "{problems:?}");
    for (problem, (line, words)) in problems.iter().zip(expected) {
        assert!(problem["file"].as_str().unwrap().ends_with("mine.toml"));
        assert!(problem["line"] == line && problem["cause"].as_str().unwrap().contains(words));
    }
    assert!(ran.err.contains("mine.toml:4: "));
}

#[test]
fn check_refuses_content_that_makes_no_world() {
    let desk = desk_with("[rules]\nmost_heroes = 0");
    let ran = desk.run("content check mod --json");
    assert_eq!((ran.status, &ran.json()[0]["ok"]), (2, &Value::Bool(false)));
}

#[test]
fn check_fails_on_content_that_plays_but_cannot_work_and_a_game_still_starts() {
    let desk = desk_with("[creature.rat]\nstats.health = 0");
    let ran = desk.run("content check mod --json");
    assert_eq!((ran.status, &ran.json()[0]["problems"][0]["line"]), (1, &Value::from(2)));
    assert!(ran.err.contains("mine.toml:2: creature.rat.stats.health"), "{}", ran.err);
    assert_eq!(desk.run("sim --seeds 1..1 --max-actions 3 --content mod").status, 0);
}

#[test]
fn check_lists_what_is_overridden_and_points_out_what_is_never_used() {
    let desk = desk_with("recall.turns = 7\n[creature.ratt]\nstats.health = 9");
    let ran = desk.run("content check mod");
    assert_eq!(ran.status, 0);
    assert!(ran.out.contains("mine.toml:1: recall.turns = 7 (was 40)"), "{}", ran.out);
    assert!(ran.err.contains("mine.toml:2: creature.ratt: is never used"), "{}", ran.err);
    assert!(!ran.out.contains("ok"));
}
