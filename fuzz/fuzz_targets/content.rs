//! A file of content, alone or over the standard game: it is refused, or makes a game that plays.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::Value;
use undelve_core::{GameState, Ruleset, standard};
use undelve_fuzz::{arena, narrow, play_on, reshape, seed_of};

fuzz_target!(|text: &str| {
    let (registry, seed) = (standard::registry(), seed_of(text));
    let over = |base: undelve_core::Sources| Ruleset::new(&base.with("fuzz.toml", text), &registry);
    let Ok(rules) = over(Default::default()).or_else(|_| over(standard::sources())) else { return };
    _ = rules.catalogue();
    let start = match text.contains("feature") {
        true => GameState::new(&rules, narrow(seed)).ok(),
        false => arena(&rules, seed, |kind| text.contains(kind)),
    };
    start.into_iter().for_each(|start| play_on(start, seed));
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    reshape::mutate(data, size, most, seed, |text, dice| {
        let mut content: Value = toml::from_str(text).ok()?;
        reshape::values(&mut content, dice).and_then(|()| toml::to_string(&content).ok())
    })
});
