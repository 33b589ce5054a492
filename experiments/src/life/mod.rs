//! Seeded experiments on the living world, each with its control.

pub mod clans;
pub mod surface;
pub mod wanderers;

use undelve_core::event::Faulted;
use undelve_core::{
    Action, GameState, Point, Ruleset, Setup, Size, WorldBuilder, standard, try_step,
};

fn rules(changes: &str) -> Ruleset {
    let sources = standard::sources().with("experiment.toml", changes);
    Ruleset::new(&sources, &standard::registry()).unwrap_or_else(|why| panic!("{why}"))
}

fn act(game: &GameState, action: Action) -> GameState {
    let next = try_step(game, action).unwrap();
    assert_eq!(next.report().all::<Faulted>().next(), None);
    next
}

/// Bare floor, with the hero's start walled in if `cell` is set.
fn arena(rules: &Ruleset, seed: u64, size: Size, start: Point, cell: bool) -> WorldBuilder {
    let mut site = WorldBuilder::new(rules, Setup::seed(seed).size(size));
    site.fill((0..size.layers()).flat_map(|z| size.squares(z)), "floor").unwrap();
    site.fill(start.neighbours().into_iter().filter(|at| cell && size.contains(*at)), "wall")
        .unwrap();
    site.set_start(start).unwrap();
    site
}

fn percent(part: usize, whole: usize) -> f64 {
    100.0 * part as f64 / whole as f64
}
