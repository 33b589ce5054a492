//! Records the corpus's open batch again: `cargo run -p undelve-tests --example record_corpus`.
//!
//! Each log is of a scene that one switch bears on, but for `race.log`, which is a bot's whole
//! game under all of them. The corpus's tests say if `exercised.txt` must change to suit.

mod logs;
mod saves;

use std::collections::BTreeMap;
use std::error::Error;
use std::fs;
use std::path::Path;

use serde::Deserialize;
use undelve_core::{Action, GameState, HeroId, Ruleset, Setup, standard, try_step};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// The standard game is saved this deep, by when the rivals have learned something.
const SAVED_DEPTH: i32 = 4;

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
    /// A save is made too, after at most this many actions.
    saved_after: Option<usize>,
}

impl Scene {
    fn start(&self, name: &str, more: &str) -> Fallible<GameState> {
        let bare = standard::sources().with("bare.toml", &format!("feature = false{more}"));
        let ruleset = Ruleset::new(&bare.with(name, &self.content), &standard::registry())?;
        Ok(GameState::new(&ruleset, Setup::seed(1))?)
    }

    fn player(&self) -> Fallible<impl FnMut(&GameState) -> Option<Action>> {
        let actions: Result<Vec<Action>, _> = self.actions.iter().map(|it| it.parse()).collect();
        let mut actions = actions?.into_iter();
        let mut bot = standard::bot("reckless", 1).ok_or("there is no reckless bot")?;
        Ok(move |state: &GameState| {
            let view = state.view(HeroId::FIRST)?;
            actions.next().or_else(|| (view.position().z < self.depth).then(|| bot.choose(&view)))
        })
    }
}

fn main() -> Fallible<()> {
    let scenes: BTreeMap<String, Scene> = toml::from_str(include_str!("scenes.toml"))?;
    let mut verified = String::new();
    for (name, scene) in scenes {
        verified += &logs::record(&name, &scene.start(&name, "")?, scene.player()?)?;
        if let Some(actions) = scene.saved_after {
            let start = scene.start(&name, "\ncreature.hero.carries = ['potion-of-recall']")?;
            saves::record(&name, &play(start, at_most(actions, scene.player()?))?)?;
        }
    }

    let start = GameState::new(&standard::ruleset(), Setup::seed(1).kit("hunter"))?;
    verified += &logs::record("race", &start, careful()?)?;
    fs::write(Path::new(logs::BATCH).join("verified.jsonl"), verified)?;

    let mut next = careful()?;
    let is_ready = |state: &GameState| {
        state.view(HeroId::FIRST).is_some_and(|it| it.position().z >= SAVED_DEPTH)
            && saves::longest_recall(state).is_some()
    };
    saves::record("standard", &play(start, |it| if is_ready(it) { None } else { next(it) })?)
}

fn careful() -> Fallible<impl FnMut(&GameState) -> Option<Action>> {
    let mut bot = standard::bot("careful", 1).ok_or("there is no careful bot")?;
    Ok(move |state: &GameState| {
        Some(bot.choose(&state.view(HeroId::FIRST).filter(|_| !state.is_over())?))
    })
}

fn at_most(
    actions: usize,
    mut next: impl FnMut(&GameState) -> Option<Action>,
) -> impl FnMut(&GameState) -> Option<Action> {
    let mut numbers = 0..actions;
    move |state| numbers.next().and_then(|_| next(state))
}

fn play(
    mut state: GameState,
    mut next: impl FnMut(&GameState) -> Option<Action>,
) -> Fallible<GameState> {
    while let Some(action) = next(&state) {
        state = try_step(&state, action)?;
    }
    Ok(state)
}
