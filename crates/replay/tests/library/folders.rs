//! Content folders as people keep them.

use std::fs;

use tempfile::TempDir;
use undelve_core::{Game, Sources};
use undelve_replay::{LoadedRules, load_rules};

use crate::game::*;

const OWN: &str = include_str!("game.toml");

fn with_health(health: i32) -> String {
    OWN.replace("stats.health = 5", &format!("stats.health = {health}"))
}

fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn load(folder: &TempDir) -> (i32, Vec<String>) {
    let game = Game::new("test", registry(), Sources::new().with("game.toml", OWN));
    let LoadedRules { ruleset, warnings, .. } =
        load_rules(&game, Some(&folder.path().join("mod")), None).unwrap();
    let hero = ruleset.content().prototype("hero").unwrap();
    (hero.sheet().stat("health"), warnings)
}

#[test]
fn a_backup_never_undoes_a_change() {
    for backup in ["mod/game - Copy.toml", "mod/old/game.toml", "mod/zz.toml"] {
        for old in [OWN.into(), OWN.replace('\n', "\r\n"), with_health(7)] {
            assert_eq!(
                load(&folder(&[("mod/game.toml", &with_health(9)), (backup, &old)])).0,
                9,
                "{backup}"
            );
        }
        let own_file = ("mod/a.toml", "creature.hero.stats.health = 9");
        assert_eq!(load(&folder(&[own_file, (backup, OWN)])).0, 9, "{backup}");
        let changed_copy = folder(&[("mod/game.toml", OWN), (backup, &with_health(9))]);
        assert_eq!(load(&changed_copy).0, 9, "{backup}");
    }
}

#[test]
fn two_changes_that_disagree_are_both_named() {
    let [new, old] = [9, 7].map(|it| format!("creature.hero.stats.health = {it}"));
    let (_, warnings) = load(&folder(&[("mod/mine.toml", &new), ("mod/old/backup.toml", &old)]));
    assert!(
        warnings.iter().any(|it| it.contains("mine.toml") && it.contains("backup.toml")),
        "{warnings:?}"
    );
}

#[test]
#[cfg(unix)]
fn linked_folders_are_read_once_and_left_out_only_with_a_warning() {
    let folder = folder(&[
        ("mod/a.toml", "creature.hero.stats.health = 7"),
        ("shared/b.toml", "creature.hero.stats.health = 9"),
        ("Cargo.toml", "[package]"),
    ]);
    for (target, name) in
        [("../shared", "shared"), (".", "itself"), ("..", "parent"), ("gone", "dangling")]
    {
        std::os::unix::fs::symlink(target, folder.path().join("mod").join(name)).unwrap();
    }
    assert_eq!(load(&folder).0, 9);
    fs::write(folder.path().join("shared/c.toml"), "[package]").unwrap();
    let (health, warnings) = load(&folder);
    assert!(health == 7 && warnings.iter().any(|it| it.contains("c.toml:1")), "{warnings:?}");
}
