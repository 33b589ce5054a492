//! What earlier releases stored must open in this one. The files are in `tests/corpus`, which is
//! only ever added to: when a test here fails, it is the code that has to change.

mod behaviours;
mod content;
mod logs;
mod saves;

use std::fs;
use std::path::{Path, PathBuf};

use undelve_core::event::Faulted;
use undelve_core::{Action, GameState, HeroId, standard, try_step};

/// Each batch of one sort of file. A release that adds files puts them in a new batch.
fn batches(sort: &str) -> Vec<PathBuf> {
    let batches = entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(sort));
    assert!(!batches.is_empty());
    batches
}

/// The files of every batch that have an extension.
fn files(sort: &str, extension: &str) -> Vec<PathBuf> {
    let mut files: Vec<_> = batches(sort).iter().flat_map(|batch| entries(batch)).collect();
    files.retain(|file| file.extension().is_some_and(|it| it == extension));
    assert!(!files.is_empty());
    files
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths
}

/// Lets a bot go on from an old state, and gives its actions and where they led.
fn play_on(start: &GameState) -> (Vec<Action>, GameState) {
    let (mut state, mut actions) = (start.clone(), Vec::new());
    let mut bot = standard::bot("careful", 0).unwrap();
    while !state.is_over() && actions.len() < 40 {
        let action = match state.due().first() {
            Some(hero) => bot.choose(&state.view(*hero).unwrap()),
            None => Action::Return.by(HeroId::FIRST),
        };
        state = try_step(&state, action.clone()).unwrap();
        assert_eq!(state.report().all::<Faulted>().next(), None);
        actions.push(action);
    }
    assert!(!actions.is_empty());
    state.check_invariants().unwrap();
    (actions, state)
}
