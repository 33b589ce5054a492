//! The world that a party starts in.

use undelve_core::content::Class;
use undelve_core::{BuildError, GameState, Ruleset, Setup, WorldBuilder};

/// A game with no heroes yet, for players to join.
///
/// What pays for a recall is only ever made with the world, so no hero who joins brings one along.
/// The party gets one instead, where the first hero will stand.
///
/// # Errors
/// The content cannot make a world.
pub fn new_game(ruleset: &Ruleset, setup: Setup) -> Result<GameState, BuildError> {
    let mut builder = WorldBuilder::new(ruleset, setup.without_heroes());
    builder.generate()?;
    let content = ruleset.content();
    let item = content.recall_cost().and_then(|tag| {
        content.prototypes().find(|it| it.class() == Class::Item && it.sheet().has(tag))
    });
    if let Some(item) = item {
        let start = builder.world().start();
        if let Err(why) = builder.spawn(item.kind(), start) {
            tracing::warn!("the party starts with nothing to recall with: {why}");
        }
    }
    builder.begin()
}
