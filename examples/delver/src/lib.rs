//! Delver: a dungeon without end.

mod shove;
mod stalk;

use undelve_core::{Game, Sources, parts};

/// The game, as every frontend takes it.
pub fn game() -> Game {
    let registry = parts::registry().verb::<shove::Shove>("shove");
    let sources = Sources::new()
        .with("1-dungeon.toml", include_str!("../content/1-dungeon.toml"))
        .with("2-monsters.toml", include_str!("../content/2-monsters.toml"))
        .with("3-items.toml", include_str!("../content/3-items.toml"))
        .with("4-growth.toml", include_str!("../content/4-growth.toml"))
        .with("5-depths.toml", include_str!("../content/5-depths.toml"))
        .with("tricks.toml", include_str!("tricks.toml"));
    Game::new("delver", registry.strategy::<stalk::Stalk>("stalk"), sources)
}
