//! Creatures with round numbers, and small worlds to watch them in.

use std::sync::LazyLock;

use undelve_core::event::Hit;
use undelve_core::standard::{self, Mood};
use undelve_core::testkit::{Scenario, play};
use undelve_core::{Event, GameState, Happening, HeroId, Point, Ruleset, Sighting, Thing, ThingId};

/// With no speed, neither the hero nor a subject ever misses or is missed.
const OVERLAY: &str = r#"
    [creature.hero]
    stats = { health = 1000, speed = 0, sight = 20 }

    [creature.skeleton.stats]
    strength = -9

    [creature.subject]
    side = "monsters"
    strategy = "aggressive"
    stats = { health = 100, speed = 0, sight = 20 }

    [creature.grazer]
    extends = "subject"
    side = "wildlife"
    strategy = "roaming"
    tags = ["wild"]

    [creature.browser]
    extends = "grazer"

    [creature.dummy]
    extends = "subject"
    strategy = "rooted"

    [creature.bowman]
    extends = "subject"
    strategy = "archer"
    power = { name = "shoot", reach = [1, 8], rest = 3, effects = { effect = "shoot", missile = "arrow" }, description = "" }

    [item.bauble]

    [trap.snare]
    on_enter = { effect = "harm", amount = 1 }
"#;

pub static RULES: LazyLock<Ruleset> = LazyLock::new(|| rules(""));

pub fn rules(changes: &str) -> Ruleset {
    let sources = standard::sources().with("lab.toml", OVERLAY).with("changes.toml", changes);
    Ruleset::new(&sources, &standard::registry()).unwrap_or_else(|why| panic!("{why}"))
}

/// A drawing in which `m` is a subject.
pub fn scenario(drawing: &str) -> Scenario {
    (Scenario::new(&RULES, drawing).key('m', "subject").key('d', "dummy"))
        .key('g', "grazer")
        .key('~', "deep-water")
        .key(':', "street")
        .key('_', "chasm")
}

/// Open ground with the hero in the middle, and `m` this far from there.
pub fn field(dx: i32, dy: i32) -> Scenario {
    let square = |x, y| match (x, y) {
        (0, 0) => '@',
        _ if (x, y) == (dx, dy) => 'm',
        _ => '.',
    };
    let rows = (-13..=13).map(|y| (-13..=13).map(|x| square(x, y)).collect::<String>());
    scenario(&rows.collect::<Vec<_>>().join("\n"))
}

/// Begins a game in which the creature drawn as `m` has a strategy and traits, and says who that is.
pub fn cast(scenario: &Scenario, strategy: &str, traits: &[&str]) -> (GameState, ThingId) {
    let at = scenario.at('m');
    let game = scenario.start_with(|site| {
        let who = site.world().creature_at(at).unwrap().id();
        let mut subject = site.edit(who)?;
        if !strategy.is_empty() {
            subject.set_strategy(strategy)?;
        }
        traits.iter().try_for_each(|it| subject.add_condition(it, None).map(|_| ()))
    });
    let who = game.world().creature_at(at).unwrap().id();
    (game, who)
}

pub fn thing(game: &GameState, who: ThingId) -> Thing<'_> {
    game.world().thing(who).expect("it still exists")
}

pub fn hero(game: &GameState) -> Thing<'_> {
    game.world().hero(HeroId::FIRST).unwrap()
}

pub fn at(game: &GameState, who: ThingId) -> Point {
    thing(game, who).position()
}

pub fn range(game: &GameState, who: ThingId) -> u32 {
    at(game, who).manhattan(hero(game).position())
}

pub fn count(game: &GameState, kind: &str) -> usize {
    game.world().things().filter(|it| it.kind() == kind).count()
}

/// The creature as the hero sees it.
pub fn seen(game: &GameState, who: ThingId) -> Option<Sighting> {
    let view = game.view(HeroId::FIRST).unwrap();
    view.creatures().iter().find(|it| it.position() == at(game, who)).cloned()
}

pub fn mood(game: &GameState, who: ThingId) -> String {
    seen(game, who).unwrap().fact::<Mood>().unwrap().to_string()
}

/// The state after doing something several times, and all that happened meanwhile.
pub fn repeat(game: &GameState, action: &str, times: usize) -> (GameState, Vec<Event>) {
    let (mut game, mut events) = (game.clone(), Vec::new());
    for _ in 0..times {
        game = play(&game, action);
        events.extend_from_slice(game.report().events());
    }
    (game, events)
}

pub fn all<T: Happening>(events: &[Event]) -> impl Iterator<Item = &T> {
    events.iter().filter_map(Event::get)
}

pub fn hits_by(events: &[Event], who: ThingId) -> usize {
    all::<Hit>(events).filter(|it| it.attacker == Some(who)).count()
}

/// Applies effects, written as JSON, to whoever is on a square.
pub fn decree(game: &GameState, at: Point, effects: &str) -> GameState {
    play(game, &format!("host {at} {effects}"))
}
