//! Sokoban: push every crate onto a goal.
//!
//! Four-way movement and unlimited undo are content. The code makes a step into a crate a push.

mod level;
mod rules;
mod solve;
mod xsb;

pub use level::Level;
pub use rules::is_solved;
pub use solve::{Solution, solve};
use undelve_core::content::Colour;
use undelve_core::show::{Line, labelled};
use undelve_core::{Game, Registry, Sources, View};
pub use xsb::levels;

/// The levels that come with the game, as XSB.
pub const LEVELS: &str = include_str!("../levels.xsb");

/// The game of one level, as every frontend takes it.
pub fn game(level: &Level) -> Game {
    let registry = Registry::new()
        .feature::<Level>("level")
        .subsystem::<rules::Crates>("crates")
        .verb::<rules::Push>("push");
    let sources = Sources::new().with("sokoban.toml", include_str!("sokoban.toml"));
    Game::new("sokoban", registry, sources.with("level.toml", &level.to_toml()))
        .with_about("Push every crate onto a goal.")
        .with_goal(|_| Some("Push every crate ($) onto a goal (x). Any move can be undone.".into()))
        .with_panel(panel)
        .with_score("crates", "", |view| count(view, "stored-crate"))
}

/// The game of the first level, which opens the log of any: a log carries its own.
pub fn first_game() -> Game {
    game(&levels(LEVELS).expect("the game's own levels are valid")[0])
}

fn panel(view: &View) -> Vec<Line> {
    let stored = count(view, "stored-crate");
    let all = stored + count(view, "crate");
    vec![
        Line::meter("Crates", &format!("{stored}/{all}"), (stored, all), Colour(60, 130, 70)),
        labelled("Moves", view.turn().to_string()),
    ]
}

fn count(view: &View, kind: &str) -> i64 {
    let terrains = view.map().size().squares(0).filter_map(|at| view.map().terrain(at));
    terrains.filter(|it| it.kind() == kind).count() as i64
}
