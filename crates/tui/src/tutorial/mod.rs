//! A short level that teaches the game. It is content like any other, and has an ordinary log.

mod lessons;
mod screen;

use undelve_core::{GameState, Ruleset, Setup, standard};
use undelve_replay::Recorder;

use crate::game::Solo;
use crate::{Error, Result, Screen, Ui, plain};
use lessons::Tutor;
use screen::Classroom;

const SEED: u64 = 1;

/// The tutorial's screen.
pub fn open(ui: &Ui) -> Result<Box<dyn Screen>> {
    Ok(Box::new(Classroom::new(begin(ui)?)))
}

/// `undelve tutorial --plain`.
pub fn plain(ui: &mut Ui) -> Result<()> {
    let played = plain::run_guided(begin(ui)?, Tutor, ui);
    take_leave(ui);
    played
}

/// Its log is not noted as the last one, so that `undelve resume` still means the player's real game.
fn begin(ui: &Ui) -> Result<Solo> {
    let bare = standard::sources().with("no-features.toml", "feature = false");
    let sources = bare.with("tutorial.toml", include_str!("level.toml"));
    let start = GameState::new(&Ruleset::new(&sources, &standard::registry())?, Setup::seed(SEED))?;
    let recorder = Recorder::create(ui.home.new_log("tutorial"), &start);
    Ok(Solo::new(recorder.map_err(|why| Error::new(format!("the log cannot be written: {why}")))?))
}

/// Replaces the last line of a closed game, which says how to go on with it.
fn take_leave(ui: &mut Ui) {
    ui.parting.pop();
    ui.parting.push("Start a real game with: undelve".into());
}
