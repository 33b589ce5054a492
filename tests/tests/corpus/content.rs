//! A folder of content is read over today's standard files, not over those it was written for.

use serde_json::Value;
use undelve_core::standard;
use undelve_core::{GameState, Ruleset, Setup, Sources};
use undelve_replay::load_rules;

use crate::{batches, files, play_on, saves};

#[test]
fn every_folder_of_changes_still_makes_a_game() {
    let game = standard::game();
    for folder in batches("content") {
        for difficulty in game.difficulties() {
            let load = |folder| load_rules(&game, folder, Some(difficulty)).unwrap().ruleset;
            let ruleset = load(Some(&*folder));
            assert_ne!(ruleset, load(None));
            play_on(&GameState::new(&ruleset, Setup::seed(1)).unwrap());
        }
    }
}

/// The whole standard content of each release, which its `standard` save carries.
fn released() -> Vec<Value> {
    let mut saves = files("saves", "zlib");
    saves.retain(|file| file.ends_with("standard.zlib"));
    assert!(!saves.is_empty());
    let content =
        |file| serde_json::from_slice::<Value>(&saves::json(file)).unwrap()["content"].take();
    saves.iter().map(|file| content(file.as_path())).collect()
}

#[test]
fn an_exported_copy_of_the_standard_content_still_makes_a_game() {
    for content in released() {
        let copy = toml::to_string(&content).unwrap();
        for base in [standard::sources(), Sources::new()] {
            let ruleset = Ruleset::new(&base.with("copy.toml", &copy), &standard::registry());
            play_on(&GameState::new(&ruleset.unwrap(), Setup::seed(1)).unwrap());
        }
    }
}

#[test]
fn every_entry_that_a_folder_could_extend_or_change_is_still_there() {
    let sources = standard::sources();
    let today: Vec<toml::Table> = sources.files().map(|(_, text)| text.parse().unwrap()).collect();
    for content in released() {
        for (section, entries) in content.as_object().unwrap() {
            for name in entries.as_object().unwrap().keys() {
                let has = |file: &toml::Table| file.get(section)?.get(name).map(drop);
                assert!(today.iter().find_map(has).is_some(), "{section}.{name} is gone");
            }
        }
    }
}
