//! The shipped game: its content, behaviours and bots, written against the public API alone.
//!
//! ```
//! use undelve_core::{GameState, Setup, standard};
//!
//! let game = GameState::new(&standard::ruleset(), Setup::seed(42))?;
//! assert_eq!(game.outcome().name(), "playing");
//! # Ok::<(), undelve_core::BuildError>(())
//! ```

/// Content files beside the module that names them, as pairs of name and text.
macro_rules! files {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("content/", $name)))),*]
    };
}

mod items;
mod life;
mod presentation;
mod race;
mod worlds;

use std::sync::LazyLock;

use undelve_core::{Game, Registry, Ruleset, Sources, parts};

pub use items::public::*;
pub use life::public::*;
pub use race::public::*;
pub use worlds::public::*;

type Files = &'static [(&'static str, &'static str)];

const FILES: Files = files!["rules.toml", "pictures.toml"];

/// The whole standard game, as every frontend takes it.
pub fn game() -> Game {
    let game = Game::new("undelve", registry(), sources())
        .with_difficulty("easy", with_files(Sources::new(), files!["easy.toml"]))
        .with_difficulty("normal", Sources::new())
        .with_difficulty("hard", with_files(Sources::new(), files!["hard.toml"]))
        .with_toml_games(parts::registry())
        .with_safe_tag("safe");
    presentation::present(race::with_bots(game))
}

/// The standard game's code.
pub fn registry() -> Registry {
    let parts = parts::register(Registry::new()).defaults(include_str!("defaults.toml"));
    [worlds::register, life::register, race::register]
        .into_iter()
        .fold(parts, |registry, register| register(registry))
}

/// The standard game's content files, to add changes to.
pub fn sources() -> Sources {
    with_files(
        Sources::new(),
        &[FILES, worlds::FILES, items::FILES, life::FILES, race::FILES].concat(),
    )
}

/// The standard game at normal difficulty.
pub fn ruleset() -> Ruleset {
    #[expect(clippy::expect_used, reason = "every test of the game reads this content")]
    static RULESET: LazyLock<Ruleset> = LazyLock::new(|| {
        Ruleset::new(&sources(), &registry()).expect("the built-in content is valid")
    });
    RULESET.clone()
}

fn with_files(sources: Sources, files: &[(&str, &str)]) -> Sources {
    files.iter().fold(sources, |sources, (name, text)| sources.with(name, text)).built_in()
}
