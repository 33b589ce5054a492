//! Records the corpus's open batch of logs again: `cargo run -p undelve-tests --example record_corpus`.
//!
//! Each log is of a scene that one switch bears on, but for `race.log`, which is a bot's game under
//! all of them. The corpus's tests say if `exercised.txt` must change to suit.

use std::error::Error;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use serde_json::json;
use undelve_core::{Action, GameState, HeroId, Ruleset, Setup, standard};
use undelve_replay::{Recorder, Summary};

const BATCH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/logs/2");
const RACE_ACTIONS: usize = 400;

/// An entry of `scenes.toml`.
#[derive(Deserialize)]
struct Scene {
    /// Changes to the standard content.
    content: String,
    #[serde(default)]
    actions: Vec<String>,
    /// After those, the reckless bot plays until it stands this deep.
    #[serde(default)]
    depth: i32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let scenes: std::collections::BTreeMap<String, Scene> =
        toml::from_str(include_str!("scenes.toml"))?;
    let mut verified = String::new();
    for (name, scene) in scenes {
        let sources =
            standard::sources().with("bare.toml", "feature = false").with(&name, &scene.content);
        let start =
            GameState::new(&Ruleset::new(&sources, &standard::registry())?, Setup::seed(1))?;
        let actions: Result<Vec<Action>, _> = scene.actions.iter().map(|it| it.parse()).collect();
        let mut actions = actions?.into_iter();
        let mut bot = standard::game().bot("reckless", 1).ok_or("there is no reckless bot")?;
        verified += &record(&name, &start, |state| {
            let view = state.view(HeroId::FIRST)?;
            actions.next().or_else(|| (view.position().z < scene.depth).then(|| bot.choose(&view)))
        })?;
    }
    let start = GameState::new(&standard::ruleset(), Setup::seed(1).kit("hunter"))?;
    let mut bot = standard::game().bot("careful", 1).ok_or("there is no careful bot")?;
    let mut numbers = 0..RACE_ACTIONS;
    verified += &record("race", &start, |state| {
        numbers.next().filter(|_| !state.is_over())?;
        Some(bot.choose(&state.view(HeroId::FIRST)?))
    })?;
    Ok(fs::write(Path::new(BATCH).join("verified.jsonl"), verified)?)
}

/// Writes a log, and gives its line of `verified.jsonl`.
fn record(
    name: &str,
    start: &GameState,
    mut next: impl FnMut(&GameState) -> Option<Action>,
) -> Result<String, Box<dyn Error>> {
    let (file, folder) = (format!("{name}.log"), tempfile::tempdir()?);
    let mut recorder = Recorder::create(folder.path().join(&file), start)?;
    while let Some(action) = next(recorder.state()) {
        recorder.play(action)?;
    }
    recorder.check()?;
    fs::write(Path::new(BATCH).join(&file), fs::read(recorder.path())?)?;
    let summary = json!(Summary::new(recorder.state(), recorder.actions()));
    let mut line = json!({ "file": file });
    for key in ["actions", "turn", "outcome", "fingerprint"] {
        line[key] = summary[key].clone();
    }
    Ok(format!("{line}\n"))
}
