//! What must hold however the game is played.

use undelve_core::testkit::{Scenario, Walk};
use undelve_core::{Action, GameState, HeroId, Setup};

#[test]
fn every_shove_is_paid_for() {
    let ruleset = delver::game().ruleset().unwrap();
    let start = Scenario::new(&ruleset, "@o").key('o', "orc").start();
    let food = |state: &GameState| state.world().hero(HeroId::FIRST).unwrap().stat("food");
    let is_shove = |action: &Action| action.to_string().starts_with("do shove");

    let walk = Walk::new(start).weights(move |action| if is_shove(action) { 50 } else { 1 });
    let paid = |before: &GameState, _: &Action, after: &GameState| food(after) <= food(before) - 10;
    walk.check(|_, action, _| is_shove(action), paid).unwrap();
}

#[test]
fn the_game_keeps_the_engines_laws() {
    let start = GameState::new(&delver::game().ruleset().unwrap(), Setup::seed(1)).unwrap();
    Walk::new(start).runs(2).length(40).arbitrary(20).check_laws().unwrap();
}
