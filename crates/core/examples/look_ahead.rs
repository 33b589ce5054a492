//! A bot that forks the world on every thread, tries each move under many dice, and takes the best.
//! Each fork is reseeded, so the bot learns the odds and never the real rolls.

use undelve_core::{
    Action, Direction, GameState, HeroId, Point, Ruleset, Setup, Size, WorldBuilder,
};
use undelve_core::{standard, step};

const FORKS: u64 = 64;
const CONTENT: &str = r#"
    world.fill = "floor"
    creature.sprightly = { side = "monsters", stats = { health = 50, speed = 40 } }
    creature.sluggish = { side = "monsters", stats = { health = 50, speed = 0 } }
"#;

/// The health that everyone else has left, summed over the forks.
fn health_left(state: &GameState, action: &Action) -> i32 {
    let left = |seed| {
        let after = step(&state.reseeded(seed), action.clone());
        after
            .world()
            .creatures_on(0)
            .filter(|it| it.hero().is_none())
            .map(|it| it.health())
            .sum::<i32>()
    };
    (0..FORKS).map(left).sum()
}

fn best_move(state: &GameState) -> Option<Action> {
    let moves =
        state.legal_actions().into_iter().filter(|action| matches!(action, Action::Move(_)));
    std::thread::scope(|scope| {
        let tries: Vec<_> =
            moves.map(|it| scope.spawn(move || (health_left(state, &it), it))).collect();
        let scores = tries.into_iter().filter_map(|thread| thread.join().ok());
        scores.min_by_key(|(left, _)| *left).map(|(_, action)| action)
    })
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let ruleset =
        Ruleset::new(&standard::sources().with("duel.toml", CONTENT), &standard::registry())?;
    let mut site = WorldBuilder::new(&ruleset, Setup::seed(0).size(Size::new(3, 2, 1)?));
    site.set_start(Point::new(1, 0, 0))?;
    site.spawn("sprightly", Point::new(2, 0, 0))?;
    site.spawn("sluggish", Point::new(0, 0, 0))?;
    let state = site.begin()?;

    let best = best_move(&state).ok_or("nowhere to go")?;
    let view = step(&state, best.clone()).view(HeroId::FIRST).ok_or("no hero")?;
    println!("{best}: {}", view.notices().iter().map(|it| it.text()).collect::<Vec<_>>().join(" "));
    assert_eq!(best, Action::Move(Direction::West));
    Ok(())
}
