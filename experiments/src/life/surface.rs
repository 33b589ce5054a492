//! Natural selection on generated surfaces, with the hero waiting in town and no rivals.

use undelve_core::standard::{Born, Species, Wildlife};
use undelve_core::{Action, Dice, GameState, Point, Setup, Size, Thing};

use super::{act, percent, rules};

/// The turns between a hunter's kills.
const HUNT: u64 = 20;

/// Whom the hunter of one region kills.
#[derive(Clone, Copy, Debug)]
pub enum Hunter {
    OneSpecies,
    AnySpecies,
}

/// How much killing there is.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Temper {
    /// No beast bumps another, and there are no goblins.
    Peaceful,
    Usual,
    /// A hunter also kills at random, anywhere.
    Violent,
}

/// What became of a surface.
#[derive(Debug)]
pub struct Age {
    pub births: u32,
    pub first_big: Option<u64>,
    /// The percentage of those alive at the end.
    pub big: f64,
    /// At the start and at the end.
    pub alive: [usize; 2],
}

pub fn world(seed: u64, changes: &str) -> GameState {
    let rules = rules(&format!("feature.rivals = false\n{changes}"));
    GameState::new(&rules, Setup::seed(seed).size(Size::new(96, 64, 2).unwrap())).unwrap()
}

pub fn beasts(game: &GameState) -> Vec<(Thing<'_>, &Species)> {
    let wildlife = game.world().memory::<Wildlife>().unwrap();
    game.world().things().filter_map(|it| Some((it, wildlife.species_of(it)?))).collect()
}

pub fn kill(game: &GameState, at: Point) -> GameState {
    act(game, format!(r#"host {at} {{"effect":"harm","amount":9999}}"#).parse().unwrap())
}

/// The share that one species has of the most populous region, at the start and at the end.
pub fn hunt(seed: u64, hunter: Hunter, turns: u64) -> [f64; 2] {
    let (start, mut dice) = (world(seed, ""), Dice::new(seed, 0, "hunter"));
    let all = beasts(&start);
    let neighbours = |of: &Species| all.iter().filter(|it| it.1.region() == of.region()).count();
    let quarry = all.iter().map(|it| it.1).max_by_key(|it| neighbours(it)).unwrap();
    let squares = |game: &GameState, hunter| -> Vec<_> {
        let hunted = |species: &Species| match hunter {
            Hunter::OneSpecies => species == quarry,
            Hunter::AnySpecies => species.region() == quarry.region(),
        };
        beasts(game).iter().filter(|it| hunted(it.1)).map(|it| it.0.position()).collect()
    };
    let mut game = start.clone();
    while game.turn() < turns {
        if game.turn().is_multiple_of(HUNT)
            && let Some(at) = dice.pick(&squares(&game, hunter))
        {
            game = kill(&game, *at);
        }
        game = act(&game, Action::Wait);
    }
    [&start, &game].map(|it| {
        percent(squares(it, Hunter::OneSpecies).len(), squares(it, Hunter::AnySpecies).len())
    })
}

pub fn age(seed: u64, temper: Temper, turns: u64) -> Age {
    let peace = "feature.surface-camps = false\ncreature.beast.tags = []";
    let start = world(seed, if temper == Temper::Peaceful { peace } else { "" });
    let (mut game, mut dice, mut born) = (start.clone(), Dice::new(seed, 0, "hunter"), Vec::new());
    let mut note = |game: GameState| {
        born.extend(game.report().all::<Born>().map(|it| (game.turn(), it.big)));
        game
    };
    while game.turn() < turns {
        if temper == Temper::Violent && game.turn().is_multiple_of(HUNT) {
            game = note(kill(&game, dice.pick(&beasts(&game)).unwrap().0.position()));
        }
        game = note(act(&game, Action::Wait));
    }
    let end = beasts(&game);
    Age {
        births: born.len() as u32,
        first_big: born.iter().find(|(_, big)| *big).map(|(turn, _)| *turn),
        big: percent(end.iter().filter(|it| it.0.has("big")).count(), end.len()),
        alive: [beasts(&start).len(), end.len()],
    }
}

/// The share of beasts that have a shell, at the start and at the end, where about half of the
/// species are given one that is worth this much health. No one dozes, so a turn is worth ten.
pub fn select(seed: u64, health: i32, turns: u64) -> [f64; 2] {
    let changes = format!(
        r#"feature.species.traits = [1, 1]
        condition.bare.heritable = {{ adjective = "bare", weight = 60000 }}
        condition.shell.heritable = {{ adjective = "shelled", weight = 60000 }}
        condition.shell.grants.stats.health = {health}
        rules = {{ doze = 1, idle = false }}"#
    );
    let start = world(seed, &changes);
    let end = (0..turns).fold(start.clone(), |game, _| act(&game, Action::Wait));
    [&start, &end]
        .map(beasts)
        .map(|all| percent(all.iter().filter(|it| it.0.is("shell")).count(), all.len()))
}
