//! Whether the game is fair: bots' games as records, and the table and plot made from those.

mod plot;
mod record;
mod report;

pub use plot::plot;
pub use record::Record;
pub use report::report;

use undelve_core::standard::Difficulty;

/// The bots and difficulties that there are targets for.
pub const TRIALS: [(&str, Difficulty); 5] = [
    ("careful", Difficulty::Normal),
    ("careful", Difficulty::Easy),
    ("careful", Difficulty::Hard),
    ("reckless", Difficulty::Normal),
    ("random", Difficulty::Normal),
];

fn trial<'a>(games: &'a [Record], bot: &str, difficulty: Difficulty) -> Vec<&'a Record> {
    games.iter().filter(|it| it.bot == bot && it.difficulty == difficulty).collect()
}
