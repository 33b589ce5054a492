//! The `world` command, run as a user runs it.

use serde_json::Value;

use crate::Desk;

#[test]
fn the_json_has_the_start_the_stone_the_stairs_and_every_layer() {
    let json = Desk::new().json("world --seed 42").remove(0);
    let read = |rows: &str, at: &Value| {
        let [x, y, z] = [0, 1, 2].map(|axis| at[axis].as_u64().unwrap() as usize);
        json["layers"][z][rows][y].as_str().unwrap().chars().nth(x).unwrap()
    };
    assert_eq!(json["layers"].as_array().unwrap().len(), 11);
    // The Brazen Warden stands over the Stone.
    assert_eq!((read("glyphs", &json["start"]), read("glyphs", &json["stone"])), ('@', 'W'));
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
    let text = Desk::new().run(&format!("world --seed {} --size 48x32x3", u64::MAX)).out;
    assert_eq!(text.lines().filter(|line| line.starts_with("Layer ")).count(), 3);
}

#[test]
fn a_picture_is_written_and_only_replaced_by_force() {
    let (desk, line) = (Desk::new(), "world --seed 1 --size 48x32x4 --png world.png");
    let picture = || std::fs::read(desk.0.path().join("world.png")).unwrap();
    assert_eq!(desk.run(line).status, 0);
    let plain = picture();
    assert!(plain.starts_with(b"\x89PNG"));

    assert!(desk.complaint(line).contains("--force replaces it"));
    assert_eq!(desk.run(&format!("{line} --force --density")).status, 0);
    assert_ne!(picture(), plain);
}

#[test]
fn a_bad_size_names_its_cause() {
    let desk = Desk::new();
    assert!(desk.complaint("world --seed 1 --size 513x64x2").contains("512 × 512 × 32"));
    assert!(desk.complaint("world --seed 1 --size big").contains("96x64x11"));
    assert!(desk.complaint("world --seed 1 --size 9x9x2").contains("no room"));
}
