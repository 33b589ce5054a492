//! A save as JSON: it is refused, or is a valid game that plays on.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::Value;
use undelve_core::{GameState, standard};
use undelve_fuzz::{play_on, reshape, seed_of};

fuzz_target!(|bytes: &[u8]| {
    if let Ok(save) = serde_json::from_slice(bytes)
        && let Ok(state) = GameState::from_save(save, &standard::registry())
    {
        play_on(state, seed_of(bytes));
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    reshape::mutate(data, size, most, seed, |text, dice| {
        // Content is most of a save, and has a target of its own.
        let part = dice.pick(&["", "/now", "/now", "/now", "/now/memory", "/past", "/ledger"])?;
        let mut save: Value = serde_json::from_str(text).ok()?;
        reshape::values(save.pointer_mut(part)?, dice).map(|()| save.to_string())
    })
});
