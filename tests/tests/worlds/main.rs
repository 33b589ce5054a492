//! Worlds: their features, their machinery, and what every seed promises.

mod audit;
mod depth;
mod drawn;
mod features;
mod guarantee;
mod length;
mod machinery;
mod town;
mod twins;
mod vault;

use undelve_core::{BuildError, GameState, HeroId, Ruleset, Setup, Thing, View, standard};

/// Creatures and items whose numbers no balancing changes.
const PROPS: &str = r#"
    [creature.hero]
    stats.health = 1000
    [creature.dummy]
    side = "monsters"
    stats.health = 1000
    [creature.moth]
    extends = "dummy"
    tags = ["flier"]
    [creature.newt]
    extends = "dummy"
    tags = ["swimmer"]
    [item.pebble]
    [item.wings]
    slot = "body"
    grants.tags = ["flier"]
"#;

/// The standard game with the props and some changes.
fn rules(changes: &str) -> Ruleset {
    let sources = standard::sources().with("props.toml", PROPS).with("test.toml", changes);
    Ruleset::new(&sources, &standard::registry()).unwrap_or_else(|why| panic!("{why}"))
}

/// A world with only the features in `recipe`.
fn build(recipe: &str, setup: Setup) -> Result<GameState, BuildError> {
    GameState::new(&only(recipe), setup)
}

fn only(recipe: &str) -> Ruleset {
    let sources =
        standard::sources().with("props.toml", PROPS).with("none.toml", "feature = false");
    Ruleset::new(&sources.with("test.toml", recipe), &standard::registry())
        .unwrap_or_else(|why| panic!("{why}"))
}

/// A small world of one drawn map, with `legend` as lines of TOML.
fn drawn(map: &str, legend: &str) -> Result<GameState, BuildError> {
    let recipe = format!(
        "[world]\nsize = [24, 8, 2]\n[feature.drawn]\nmaps = ['''\n{map}''']\n[feature.drawn.legend]\n{legend}"
    );
    build(&recipe, Setup::seed(0))
}

fn standard_game(seed: u64) -> GameState {
    GameState::new(&standard::ruleset(), Setup::seed(seed)).unwrap()
}

fn hero(state: &GameState) -> Thing<'_> {
    state.world().hero(HeroId::FIRST).unwrap()
}

fn view(state: &GameState) -> View {
    state.view(HeroId::FIRST).unwrap()
}

fn find<'a>(state: &'a GameState, kind: &str) -> Thing<'a> {
    state.world().things().find(|it| it.kind() == kind).unwrap()
}

fn wounds(thing: Thing<'_>) -> i32 {
    thing.max_health() - thing.health()
}
