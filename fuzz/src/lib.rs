//! What the fuzz targets share: games to start from, and ways to put an accepted input to use.

pub mod reshape;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use undelve_core::content::Class;
use undelve_core::testkit::Walk;
use undelve_core::{
    Dice, GameState, HeroId, Navigator, Point, Ruleset, Setup, Size, Sources, View, WorldBuilder,
    standard,
};

/// A game that needs no code, and so loads hundreds of times faster than the standard one.
pub const SMALL_GAME: &str = include_str!("../../crates/replay/tests/library/game.toml");

pub static SMALL: LazyLock<Ruleset> = LazyLock::new(|| {
    let sources = Sources::new().with("game.toml", SMALL_GAME);
    Ruleset::new(&sources, &standard::registry()).expect("the small game is valid")
});

/// The smallest world that has every level of the standard game.
pub fn narrow(seed: u64) -> Setup {
    Setup::seed(seed).size(Size::new(48, 32, 11).expect("the size is within the limits"))
}

/// A seed that is the same whenever an input is.
pub fn seed_of(input: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    hasher.finish()
}

/// A hero amid things of the kinds that are `wanted`, some of them in the pack.
pub fn arena(rules: &Ruleset, seed: u64, wanted: impl Fn(&str) -> bool) -> Option<GameState> {
    let (size, mut dice) = (Size::new(7, 7, 2).ok()?, Dice::new(seed, 0, "arena"));
    let mut site = WorldBuilder::new(rules, Setup::seed(seed).size(size));
    let (squares, middle) = (size.squares(0).collect::<Vec<_>>(), Point::new(3, 3, 0));
    squares.iter().try_for_each(|at| site.set_terrain(*at, "floor")).ok()?;
    site.set_start(middle).ok()?;
    let kinds: Vec<_> = rules.content().prototypes().filter(|it| wanted(it.kind())).collect();
    for _ in 0..12 {
        let (Some(kind), Some(at)) = (dice.pick(&kinds), dice.pick(&squares)) else { break };
        _ = site.spawn(kind.kind(), if kind.class() == Class::Item { middle } else { *at });
    }
    let take = |state, _| undelve_core::step(&state, undelve_core::Action::Take(0));
    Some((0..4).fold(site.begin().ok()?, take))
}

/// Plays on from a state that was accepted. It must stay valid, and save and load as itself.
pub fn play_on(start: GameState, seed: u64) {
    assert_eq!(start.check_invariants(), Ok(()));
    let walk = Walk::new(start).seed(seed).runs(1).length(16).arbitrary(20);
    for end in walk.cases().map(|case| case.end()) {
        let checked = end.check_invariants().map_err(|why| why.to_string());
        // A clock that was set just short of its limit may run past it.
        if checked.as_ref().is_err_and(|why| why.starts_with("the clock reads")) {
            return;
        }
        assert_eq!(checked, Ok(()));
        end.view(HeroId::FIRST).inspect(read);
        let loaded = GameState::from_save(end.to_save(), end.ruleset().registry());
        assert!(loaded.expect("a save that the game made loads") == end);
    }
}

/// Uses a view as frontends and bots do.
pub fn read(view: &View) {
    let at = view.position();
    _ = (view.row(at.y, at.z), view.stacks(), format!("{view:?}"));
    _ = Navigator::new(view).explore().map(|journey| journey.follow(view));
    _ = standard::bot("careful", 0).map(|mut bot| bot.choose(view));
}
