//! How long a level takes an explorer who meets no one.

use undelve_core::content::Stairs;
use undelve_core::standard::is_walkable;
use undelve_core::{Navigator, Point, Setup, WorldBuilder, try_step};

use crate::{rules, view};

/// The turns from a way up until nine tenths of the level are seen, and a way down or the vault is
/// reached.
fn turns(ruleset: &undelve_core::Ruleset, seed: u64, z: i32) -> u64 {
    let mut site = WorldBuilder::new(ruleset, Setup::seed(seed));
    site.generate().unwrap();
    let world = site.world().clone();
    let creatures = world.things().filter(|it| it.is_standing() && !it.is_contender());
    creatures.for_each(|it| site.remove(it.id()).unwrap());
    let floor: Vec<_> =
        world.size().squares(z).filter(|at| is_walkable(world.terrain(*at))).collect();
    let leads = |at: Point, way| world.terrain(at).stairs() == Some(way);
    site.set_start(*floor.iter().find(|at| leads(**at, Stairs::Up)).unwrap()).unwrap();
    let is_end = |at| leads(at, Stairs::Down) || world.lying_at(at).any(|it| it.has("leading"));

    let mut state = site.begin().unwrap();
    loop {
        let view = view(&state);
        let navigator = Navigator::new(&view);
        let seen = floor.iter().filter(|at| view.map().is_discovered(**at)).count();
        let onward = (seen * 10 >= floor.len() * 9).then(|| navigator.nearest(is_end)).flatten();
        let way = onward.or_else(|| navigator.explore()).or_else(|| navigator.nearest(is_end));
        match way.and_then(|way| way.follow(&view)).filter(|_| state.turn() < 1_000) {
            Some(action) => state = try_step(&state, action).unwrap(),
            None => return state.turn(),
        }
    }
}

/// `cargo test -p undelve-tests --test worlds length -- --ignored --nocapture`
#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_level_is_crossed_and_mostly_seen_in_150_to_300_turns() {
    // The explorer walks through whatever is in the way, flames included.
    let ruleset = rules("creature.hero.stats.health = 5000");
    let median = |z| {
        let mut turns: Vec<_> = (0..9).map(|seed| turns(&ruleset, seed, z)).collect();
        turns.sort_unstable();
        println!("level {z}: {turns:?}");
        turns[4]
    };
    let medians: Vec<_> = (1..=10).map(median).collect();
    assert!(medians.iter().all(|turns| (150..=300).contains(turns)), "{medians:?}");
}
