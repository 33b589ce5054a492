//! Saves, whose history holds what no log's start does.

use std::fs;
use std::path::Path;

use miniz_oxide::deflate::compress_to_vec_zlib;
use undelve_core::{Action, GameState, HeroId, standard, try_step};

use crate::Fallible;

const BATCH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/saves/2");
/// The bot's actions on each side of the recall.
const ACTIONS: usize = 3;

/// The recall that goes furthest back, if there is any.
pub fn longest_recall(state: &GameState) -> Option<Action> {
    let mut recalls = (1..=40).rev().map(Action::Recall);
    recalls.find(|it| try_step(state, it.clone()).is_ok())
}

/// Writes a save, and beside it the fingerprints of a sequel that recalls into its history.
pub fn record(name: &str, saved: &GameState) -> Fallible<()> {
    let file = Path::new(BATCH).join(name);
    let json = serde_json::to_vec(&saved.to_save())?;
    fs::create_dir_all(BATCH)?;
    fs::write(file.with_extension("zlib"), compress_to_vec_zlib(&json, 9))?;

    let mut bot = standard::bot("reckless", 1).ok_or("there is no reckless bot")?;
    let (mut state, mut sequel) = (saved.clone(), format!("{}\n", saved.fingerprint()));
    for number in 0..=2 * ACTIONS {
        let action = match number {
            ACTIONS => longest_recall(&state).ok_or("the hero cannot recall")?,
            _ => bot.choose(&state.view(HeroId::FIRST).ok_or("there is no hero")?),
        };
        state = try_step(&state, action.clone())?;
        sequel += &format!("{} {action}\n", state.fingerprint());
    }
    Ok(fs::write(file.with_extension("txt"), sequel)?)
}
