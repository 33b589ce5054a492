//! A strategy with a memory: a sentry who walks until something is in the way, then turns right.
//! The memory is saved, compared and rewound with no more code.

use serde::{Deserialize, Serialize};
use undelve_core::{
    Action, Direction, GameState, Memory, Mind, Point, Registry, Ruleset, Senses, Setup, Sources,
    Strategy, WorldBuilder, step,
};

const CONTENT: &str = r#"
    world.size = [5, 4, 1]
    terrain.floor.glyph = "."
    creature.hero.glyph = "@"
    creature.sentry.strategy = "patrol"
    strategy.patrol.first = "e"
"#;

#[derive(Deserialize)]
struct Patrol {
    first: Direction,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Heading(Direction);

impl Memory for Heading {
    const NAME: &'static str = "heading";
}

impl Strategy for Patrol {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let heading = senses.memory().map_or(self.first, |Heading(way)| *way);
        let mut ways = (0..4).map(|turns| heading.turned(2 * turns));
        let Some(way) = ways.find(|way| senses.can_step(*way)) else { return Action::Wait };
        mind.remember(Heading(way));
        Action::Move(way)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let registry = Registry::new().strategy::<Patrol>("patrol").memory::<Heading>();
    let ruleset = Ruleset::new(&Sources::new().with("patrol.toml", CONTENT), &registry)?;
    let mut site = WorldBuilder::new(&ruleset, Setup::seed(0));
    site.set_start(Point::new(2, 2, 0))?;
    let sentry = site.spawn("sentry", Point::new(0, 0, 0))?;

    let later = (0..6).fold(site.begin()?, |state, _| step(&state, Action::Wait));
    println!("{later:?}");
    let loaded = GameState::from_save(later.to_save(), &registry)?;
    assert_eq!(loaded.world().get(sentry)?.memory(), Some(&Heading(Direction::South)));
    Ok(())
}
