//! Light, and sight that depends on it.

use serde::Deserialize;
use undelve_core::testkit::{Scenario, Walk, play};
use undelve_core::{
    Action, Direction, GameState, HeroId, Mind, Point, Registry, Ruleset, Senses, Sources, Strategy,
};

const CONTENT: &str = r#"
    recall.turns = 10
    light = { stat = "glow", night_sight = "night-sight", terrain = { brazier = 3, lit-floor = 1 } }
    stat = { glow = {}, night-sight = {}, sight.default = 20 }
    slots.hand = 1
    strategy.wander = {}
    item.torch = { slot = "hand", grants.stats.glow = 3 }

    [creature]
    hero.tags = ["hands"]
    rat = {}
    owl.stats.night-sight = 9
    wisp = { stats.glow = 2, strategy = "wander" }

    [terrain]
    floor = {}
    lit-floor = {}
    brazier.footing = "solid"
    pit.footing = "drop"
    wall = { footing = "solid", opaque = true }
    door = { footing = "solid", opaque = true, opens_to = "doorway" }
    doorway.closes_to = "door"
"#;

#[derive(Deserialize)]
struct Wander;

impl Strategy for Wander {
    fn choose(&self, _: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        mind.dice().pick(&Direction::ALL).map_or(Action::Wait, |way| Action::Move(*way))
    }
}

fn draw_with(changes: &str, drawing: &str) -> Scenario {
    let sources = Sources::new().with("game.toml", CONTENT).with("changes.toml", changes);
    let rules = Ruleset::new(&sources, &Registry::new().strategy::<Wander>("wander")).unwrap();
    let legend = [('r', "rat"), ('o', "owl"), ('w', "wisp"), ('t', "torch")];
    let legend = legend.into_iter().chain([('*', "brazier"), (',', "lit-floor"), (':', "pit")]);
    legend.fold(Scenario::new(&rules, drawing), |it, (symbol, name)| it.key(symbol, name))
}

fn draw(drawing: &str) -> Scenario {
    draw_with("", drawing)
}

/// The level on each square of a row that the hero sees, and a dash on each other.
fn seen(state: &GameState, y: i32) -> String {
    let view = state.view(HeroId::FIRST).unwrap();
    let level = |x| view.map().light(Point::new(x, y, 0));
    let symbol = |x| level(x).map_or('-', |level| char::from(b'0' + level));
    (0..view.map().size().width()).map(symbol).collect()
}

#[test]
fn a_torch_is_seen_across_a_dark_hall_and_what_lies_between_is_not() {
    let state = draw("@...r.....t.r.r").start();
    assert_eq!(seen(&state, 0), "00------47974--");
    let view = state.view(HeroId::FIRST).unwrap();
    assert_eq!(view.creatures().iter().map(|it| it.position().x).collect::<Vec<_>>(), [12]);
    assert!(
        !view.map().is_discovered(Point::new(4, 0, 0))
            && !view.map().is_in_line(Point::new(4, 0, 0))
    );
    assert_eq!([9, 13].map(|x| state.world().light_at(Point::new(x, 0, 0))), [7, 0]);
}

#[test]
fn a_torch_shines_in_the_hand_and_on_the_floor_but_not_in_the_pack() {
    let held = draw("..@......").wearing("torch").start();
    assert_eq!(seen(&held, 0), "47974----");
    assert_eq!(seen(&play(&held, "e"), 0), "-47974---");
    assert_eq!(seen(&play(&held, "unequip @0"), 0), "-000-----");
    let left = play(&held, "drop @0; e; e; e; e; e");
    assert_eq!(seen(&left, 0), "47974-000");
}

#[test]
fn a_wall_shows_only_the_light_on_its_own_side() {
    assert_eq!(seen(&draw("@....#*..").start(), 0), "00-------");
    assert_eq!(seen(&draw("@.....*#.").start(), 0), "00--4799-");
    assert_eq!(seen(&draw("@...,,,#.").start(), 0), "00--9999-");
}

#[test]
fn opening_a_door_lets_light_through() {
    let shut = draw("..@+*").start();
    assert_eq!(seen(&shut, 0), "-000-");
    assert_eq!(seen(&play(&shut, "e"), 0), "-0479");
}

#[test]
fn creatures_need_light_too_unless_they_see_by_night() {
    let notice = |scenario: Scenario| {
        let state = scenario.start();
        let hero = state.world().hero(HeroId::FIRST).unwrap();
        let others = state.world().creatures_on(0).filter(|it| it.hero().is_none());
        others.map(|it| it.notices(hero)).collect::<Vec<_>>()
    };
    assert_eq!(notice(draw("r@....r.o.o")), [true, false, true, false]);
    assert_eq!(notice(draw("r@....r.o.o").wearing("torch")), [true; 4]);
    assert_eq!(
        seen(&draw_with("creature.hero.stats.night-sight = 4", "@......").start(), 0),
        "0000---"
    );
}

#[test]
fn ambient_light_only_dims_and_daylight_is_not_sent() {
    assert_eq!(seen(&draw_with("light.ambient = 3", "@....*..").start(), 0), "33347974");
    for changes in ["light.first_layer = 1", "light = false"] {
        let view = draw_with(changes, "@....*..r").start().view(HeroId::FIRST).unwrap();
        assert_eq!((view.map().light(view.position()), view.creatures().len()), (None, 1));
        assert!(!serde_json::to_string(&view).unwrap().contains("\"light\""));
    }
}

#[test]
fn from_daylight_only_what_is_lit_shows_down_a_pit() {
    let state = draw_with("light.first_layer = 1", "@..::").above("...r,").start();
    let view = state.view(HeroId::FIRST).unwrap();
    assert_eq!([3, 4].map(|x| view.map().light(Point::new(x, 0, 1))), [None, Some(9)]);
    assert!(view.creatures().is_empty());
}

#[test]
fn sight_keeps_up_with_every_change_of_light_and_gives_nothing_away() {
    let hall =
        draw("..w.#...*.\n.@t.+..w..\n..2.#.,,:r\nw.t.+..o..").above(&"..*....w..\n".repeat(4));
    let walk = Walk::new(hall.clone().wearing("torch").start()).also_from([hall.start()]).runs(12);
    walk.check_laws().unwrap();
    let agrees = |_: &GameState, _: &Action, after: &GameState| {
        let (view, world) = (after.view(HeroId::FIRST).unwrap(), after.world());
        let mut open = view.map().visible().filter(|at| !world.terrain(*at).is_opaque());
        after.check_invariants().is_ok()
            && open.all(|at| view.map().light(at) == Some(world.light_at(at)))
    };
    walk.check(|_, _, _| true, agrees).unwrap();
}

#[test]
fn a_hero_who_needs_no_light_is_still_shown_it_after_a_save() {
    let start = draw_with("creature.hero.stats.night-sight = 30", "@..*").start();
    let loaded = GameState::from_save(start.to_save(), start.ruleset().registry()).unwrap();
    let light = loaded.view(HeroId::FIRST).unwrap().map().light(Point::new(2, 0, 0));
    assert_eq!((light, loaded), (Some(7), start));
}
