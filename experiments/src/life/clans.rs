//! A clan that has two weapons: the torch is better against armour, and the cleaver against skin.

use undelve_core::standard::Armed;
use undelve_core::{Action, Direction, GameState, HeroId, Point, Ruleset, Size};

use super::{act, arena, percent, rules};

const CONTENT: &str = r#"
    creature.hero = { stats = { health = 1000000, speed = 0 }, carries = ["plate", "silks"] }
    kit.bare = {}
    rules.kit = "bare"
    item.plate = { slot = "body", grants.stats.armour = 10 }
    item.silks = { slot = "body" }
    item.cleaver = { slot = "weapon", grants.stats.strength = 4 }
    item.torch = { slot = "weapon", grants.stats.strength = -2, triggers.on_hit = { effect = "harm", amount = 2 } }
    creature.goblin = { drops = [], stats = { health = 12, speed = 0, strength = 0 } }
    scenery.goblin-camp.camp.armoury = [["cleaver", "torch"]]

    creature.shelled = { side = "wildlife", strategy = "roaming", tags = ["wild"], stats = { health = 1000000, speed = 0, armour = 10 } }
    creature.soft = { extends = "shelled", stats.armour = 0 }

    [subsystem.clans]
    every = 10
"#;

/// The young that are counted, after as many again have given the clan time to learn.
const YOUNG: usize = 30;

/// Without learning, every choice is an experiment.
fn content(learns: bool) -> Ruleset {
    rules(&format!("{CONTENT}{}", if learns { "" } else { "experiment = 100" }))
}

fn has_torch(young: &Armed) -> bool {
    young.gear == ["torch"]
}

fn share(torches: &[bool]) -> f64 {
    percent(torches[YOUNG..2 * YOUNG].iter().filter(|it| **it).count(), YOUNG)
}

/// The percentage given the torch while a hero fights them in plate, and then in silks.
pub fn against_a_hero(seed: u64, learns: bool) -> [f64; 2] {
    let mut site =
        arena(&content(learns), seed, Size::new(7, 7, 1).unwrap(), Point::new(3, 2, 0), false);
    site.spawn("goblin-camp", Point::new(3, 3, 0)).unwrap();
    let mut game = site.begin().unwrap();
    [0, 1].map(|armour| {
        game = act(&game, format!("equip @{armour}").parse().unwrap());
        let mut torches = Vec::new();
        while torches.len() < 2 * YOUNG {
            game = act(&game, fight(&game));
            torches.extend(game.report().all::<Armed>().map(has_torch));
        }
        share(&torches)
    })
}

fn fight(game: &GameState) -> Action {
    let here = game.world().hero(HeroId::FIRST).unwrap().position();
    let way =
        Direction::ALL.into_iter().find(|way| game.world().creature_at(here.step(*way)).is_some());
    way.map_or(Action::Wait, Action::Attack)
}

/// The percentage given the torch by two clans of one world, among shelled beasts and soft ones.
pub fn in_two_homes(seed: u64, learns: bool) -> [f64; 2] {
    let size = Size::new(15, 5, 1).unwrap();
    let mut site = arena(&content(learns), seed, size, Point::new(7, 2, 0), true);
    site.fill((0..5).flat_map(|y| [6, 8].map(|x| Point::new(x, y, 0))), "wall").unwrap();
    for (x, beast) in [(2, "shelled"), (12, "soft")] {
        site.spawn("goblin-camp", Point::new(x, 2, 0)).unwrap();
        site.spawn(beast, Point::new(x, 0, 0)).unwrap();
    }
    let (mut game, mut torches) = (site.begin().unwrap(), [Vec::new(), Vec::new()]);
    while torches.iter().any(|it| it.len() < 2 * YOUNG) {
        game = act(&game, Action::Wait);
        assert!(game.turn() < 20_000, "the clans do not fight");
        for young in game.report().all::<Armed>() {
            let east = game.world().thing(young.who).is_some_and(|it| it.position().x > 7);
            torches[usize::from(east)].push(has_torch(young));
        }
    }
    torches.map(|it| share(&it))
}
