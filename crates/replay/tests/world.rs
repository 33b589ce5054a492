//! The `world` command, run as a user runs it.

use std::process::{Command, Output};

use serde_json::Value;

fn world(args: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_undelve-replay")).arg("world").args(args).output().unwrap()
}

fn complaint(args: &[&str]) -> String {
    let output = world(args);
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_json_has_the_start_the_stone_the_stairs_and_every_layer() {
    let json: Value = serde_json::from_slice(&world(&["--seed", "42", "--json"]).stdout).unwrap();
    let read = |rows: &str, at: &Value| {
        let [x, y, z] = [0, 1, 2].map(|axis| at[axis].as_u64().unwrap() as usize);
        json["layers"][z][rows][y].as_str().unwrap().chars().nth(x).unwrap()
    };
    assert_eq!(json["layers"].as_array().unwrap().len(), 11);
    assert_eq!((read("glyphs", &json["start"]), read("glyphs", &json["stone"])), ('@', '*'));
    assert_eq!(json["stone"][2], 10);
    let stairs = json["stairs"].as_array().unwrap();
    assert!(stairs.len() >= 20);
    assert!(
        stairs
            .iter()
            .all(|pair| read("walkable", &pair[0]) == '1' && read("walkable", &pair[1]) == '1')
    );
    assert_eq!(read("walkable", &serde_json::json!([0, 0, 1])), '0');
}

#[test]
fn the_text_has_a_title_for_each_layer() {
    let output = world(&["--seed", &u64::MAX.to_string(), "--size", "48x32x3"]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert_eq!(text.lines().filter(|line| line.starts_with("Layer ")).count(), 3);
}

#[test]
fn a_picture_is_written_and_only_replaced_by_force() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("world.png");
    let args = ["--seed", "1", "--size", "48x32x4", "--png", file.to_str().unwrap()];
    assert!(world(&args).status.success());
    let plain = std::fs::read(&file).unwrap();
    assert!(plain.starts_with(b"\x89PNG"));

    assert!(complaint(&args).contains("--force replaces it"));
    assert!(world(&[&args[..], &["--force", "--density"]].concat()).status.success());
    assert_ne!(std::fs::read(&file).unwrap(), plain);
}

#[test]
fn a_bad_size_names_its_cause() {
    assert!(complaint(&["--seed", "1", "--size", "513x64x2"]).contains("512 × 512 × 32"));
    assert!(complaint(&["--seed", "1", "--size", "big"]).contains("96x64x11"));
    assert!(complaint(&["--seed", "1", "--size", "9x9x2"]).contains("no room"));
}
