//! `--game`: a folder of TOML that is a game of its own.

use std::fs;

use crate::Desk;

const CONTENT: &str = r#"
    game = { score = "gold" }
    world = { size = [40, 20, 1], fill = "wall" }
    terrain = { wall = { glyph = "X", footing = "solid", opaque = true }, floor.glyph = "," }
    stat.gold.default = 7
    creature.hero = {}
    feature.rooms.level = { wall = "wall", floor = "floor" }
    feature.start.order = 1
"#;

#[test]
fn it_is_checked_and_played_by_bots_and_its_logs_need_no_flag() {
    let desk = Desk::new();
    let folder = desk.0.path().join("mine");
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join("game.toml"), CONTENT).unwrap();
    assert_eq!(desk.run("content check --game mine").status, 0);
    assert!(desk.run("--game mine world --seed 1").out.contains("X,,,"));
    let played = desk.run("sim --game mine --seeds 1..1 --bot idle --max-actions 20 --logs logs");
    assert_eq!(played.status, 0, "{}", played.err);

    fs::remove_dir_all(folder).unwrap();
    let log = fs::read_dir(desk.0.path().join("logs")).unwrap().next().unwrap().unwrap().path();
    fs::rename(log, desk.0.path().join("mine.log")).unwrap();
    assert_eq!(desk.json("verify mine.log")[0]["actions"], 20);
    assert_eq!(desk.json("find mine.log gold above 6")[0]["at"], 0);
    let cast = desk.run("export mine.log -o -").out;
    assert!(cast.contains("Gold") && !cast.contains("Fame"), "{cast}");
}
