//! Each save is JSON, compressed by zlib to keep the corpus small. The text beside it holds its
//! fingerprint, and then actions and the fingerprint that each led to.

use std::fs;
use std::path::Path;

use undelve_core::{GameState, standard, try_step};

use crate::{files, play_on};

pub fn json(file: &Path) -> Vec<u8> {
    miniz_oxide::inflate::decompress_to_vec_zlib(&fs::read(file).unwrap()).unwrap()
}

#[test]
fn every_save_loads_with_its_history_and_plays_on_as_it_did() {
    for file in files("saves", "zlib") {
        let save = serde_json::from_slice(&json(&file)).unwrap();
        let mut state = GameState::from_save(save, &standard::registry()).unwrap();
        state.check_invariants().unwrap();
        assert_eq!(GameState::from_save(state.to_save(), &standard::registry()).unwrap(), state);
        let recalls = state.ledger().recalls();

        let sequel = fs::read_to_string(file.with_extension("txt")).unwrap();
        for line in sequel.lines() {
            let (fingerprint, action) = line.split_at(32);
            if !action.is_empty() {
                state = try_step(&state, action.trim().parse().unwrap()).unwrap();
            }
            assert_eq!(state.fingerprint().to_string(), fingerprint, "{file:?}:{action}");
        }
        // A fingerprint leaves the past out, so only a recall shows that it came back whole.
        assert!(state.ledger().recalls() > recalls, "{file:?}");
        play_on(&state);
    }
}
