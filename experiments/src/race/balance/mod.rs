//! Whether the game is fair: bots' games as records, and the table and plot made from those.

mod plot;
mod record;
mod report;

pub use plot::plot;
pub use record::{DEEDS, Record};
pub use report::report;

fn trial<'a>(games: &'a [Record], bot: &str, difficulty: &str) -> Vec<&'a Record> {
    games.iter().filter(|it| it.bot == bot && it.difficulty == difficulty).collect()
}
