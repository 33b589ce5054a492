//! The peace of the town, and knowing where you are.

use serde::Deserialize;
use undelve_core::standard::{self, Entered, KnownRegions, Whereabouts};
use undelve_core::testkit::{Scenario, play, told};
use undelve_core::{
    Action, Direction, Mind, Navigator, Point, Ruleset, Senses, Strategy, try_step,
};

use crate::{PROPS, find, hero, standard_game, view, wounds};

#[derive(Deserialize)]
struct Westward;

impl Strategy for Westward {
    fn choose(&self, _: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        Action::Move(Direction::West)
    }
}

fn gates(drawing: &str) -> Scenario {
    let content = "[strategy.westward]\n[creature.dummy]\nstrategy = 'westward'\n\
        [creature.goat]\nextends = 'dummy'\nside = 'wildlife'";
    let sources = standard::sources().with("props.toml", PROPS).with("test.toml", content);
    let ruleset =
        Ruleset::new(&sources, &standard::registry().strategy::<Westward>("westward")).unwrap();
    Scenario::new(&ruleset, drawing)
        .key('s', "street")
        .key('@', "street")
        .key('d', "dummy")
        .key('g', "goat")
}

#[test]
fn nothing_hostile_enters_the_town() {
    let state = play(&gates("@ss.d\nsss.g").start(), "wait; wait; wait");
    assert_eq!(find(&state, "dummy").position(), Point::new(3, 0, 0));
    assert_eq!(find(&state, "goat").position(), Point::new(1, 1, 0));
}

#[test]
fn no_one_fights_in_town_or_from_it() {
    let state = play(&gates("@d").start(), &"attack e;".repeat(10));
    assert_eq!((wounds(hero(&state)), wounds(find(&state, "dummy"))), (0, 0));
    assert_eq!(told(&state), ["No one fights in town, or from it."]);

    let outside = play(&gates("@d").key('@', "floor").start(), &"attack e;".repeat(10));
    assert!(wounds(find(&outside, "dummy")) > 0);
}

#[test]
fn a_hero_learns_the_names_of_the_regions_entered() {
    let mut state = play(&standard_game(3), "wait");
    let town = view(&state).fact::<Whereabouts>().unwrap();
    assert_eq!(town.biome, "town");
    while state.report().all::<Entered>().all(|it| it.biome == "town") {
        let view = view(&state);
        let is_outside = |at| view.map().terrain(at).is_some_and(|it| !it.has("safe"));
        let way =
            Navigator::new(&view).nearest(is_outside).or_else(|| Navigator::new(&view).explore());
        state = try_step(&state, way.unwrap().follow(&view).unwrap()).unwrap();
    }
    let here = view(&state).fact::<Whereabouts>().unwrap();
    assert!(told(&state).contains(&format!("You enter {}.", here.name)));
    let known = view(&state).fact::<KnownRegions>().unwrap().0;
    assert_eq!(known.iter().map(|it| &it.name).collect::<Vec<_>>(), [&town.name, &here.name]);
    assert!(known.iter().all(|it| view(&state).map().is_discovered(it.at)));
}
