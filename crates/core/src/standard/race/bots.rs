//! Players of the standard game.

use undelve_core::bot::{Bot, Idle, Random};

/// The names that [`bot`] knows.
pub const BOTS: &[&str] = &["random", "idle"];

/// A new bot of one of the [`BOTS`], with its own dice.
pub fn bot(name: &str, seed: u64) -> Option<Box<dyn Bot + Send>> {
    Some(match name {
        "random" => Box::new(Random::new(seed)),
        "idle" => Box::new(Idle),
        _ => return None,
    })
}
