//! Drops, and who goes where.

use undelve_core::testkit::{Scenario, play};
use undelve_core::{Action, Decree, Point, Rejection, step, try_step};

use crate::{find, hero, rules, view, wounds};

const ARCHERY: &str = "[missile.test-dart]\nflight.strikes = false\nflight.on_landing = { effect = 'harm', amount = 5 }";

fn balcony() -> Scenario {
    Scenario::new(&rules(ARCHERY), "@::.").above("..d.").key(':', "chasm").key('d', "dummy")
}

#[test]
fn a_drop_is_seen_through_and_aimed_through_both_ways() {
    let state = balcony().start();
    let (above, below) = (hero(&state), find(&state, "dummy"));
    assert_eq!(view(&state).foes().next().unwrap().position(), Point::new(2, 0, 1));
    assert!(below.notices(above));
    assert!(above.has_in_line(below.position()) && below.has_in_line(above.position()));
}

#[test]
fn missiles_fly_through_a_drop_both_ways() {
    use serde::Deserialize;
    use undelve_core::{Context, Effect, Fault, Ruleset, Shot, Target, standard};

    #[derive(Deserialize)]
    struct Fire {
        at: Point,
    }

    impl Effect for Fire {
        fn apply(&self, cx: &mut Context<'_>, from: Target) -> Result<(), Fault> {
            cx.launch(Shot::new("test-dart", from.at, self.at).by(from.who)).map(|_| ())
        }
    }

    let sources = standard::sources().with("props.toml", crate::PROPS).with("darts.toml", ARCHERY);
    let ruleset =
        Ruleset::new(&sources, &standard::registry().effect::<Fire>("test-fire")).unwrap();
    let scenario =
        Scenario::new(&ruleset, "@::.").above("..d.").key(':', "chasm").key('d', "dummy");
    let (above, below) = (scenario.at('@'), scenario.at('d'));
    for (from, at) in [(above, below), (below, above)] {
        let fire = Decree::new(&serde_json::json!({"effect": "test-fire", "at": at}));
        let state = play(&step(&scenario.start(), Action::Host(from, fire)), "wait");
        assert!(wounds(state.world().creature_at(at).unwrap()) > 0, "from {from}");
    }
}

#[test]
fn a_fall_must_be_meant_and_hurts() {
    let state = balcony().start();
    assert_eq!(try_step(&state, "e".parse().unwrap()).unwrap_err(), Rejection::WouldFall);
    let state = play(&state, "jump e");
    assert_eq!(hero(&state).position(), Point::new(1, 0, 1));
    assert!(wounds(hero(&state)) > 0);
}

#[test]
fn a_creature_can_be_knocked_in() {
    let ruleset =
        rules("[item.ram]\nslot = 'weapon'\ntriggers.on_hit = { effect = 'push', squares = 1 }");
    let scenario = Scenario::new(&ruleset, "@d0").above("...").key('0', "pit").key('d', "dummy");
    let mut state = scenario.wearing("ram").start();
    while find(&state, "dummy").position().z == 0 && state.turn() < 20 {
        state = play(&state, "attack e");
    }
    assert_eq!(find(&state, "dummy").position(), Point::new(2, 0, 1));
}

#[test]
fn a_flier_crosses_a_drop() {
    let state = play(&balcony().wearing("wings").start(), "e; e; e");
    assert_eq!((hero(&state).position(), wounds(hero(&state))), (Point::new(3, 0, 0), 0));
}

#[test]
fn walkers_swimmers_and_fliers_go_to_different_places() {
    let mut scenario = Scenario::new(&rules(""), "@dnm\nabcx");
    for (symbol, name) in
        "dnmabcx".chars().zip(["dummy", "newt", "moth", "shallows", "deep-water", "lava", "crag"])
    {
        scenario = scenario.key(symbol, name);
    }
    let state = scenario.start();
    let range = |kind| {
        "abcx"
            .chars()
            .filter(|it| find(&state, kind).can_stand_on(scenario.at(*it)))
            .collect::<String>()
    };
    assert_eq!([range("dummy"), range("newt"), range("moth")], ["a", "ab", "abc"]);
}

#[test]
fn lava_burns() {
    let state = Scenario::new(&rules(""), "@~").key('~', "lava").start();
    assert!(wounds(hero(&play(&state, "jump e"))) >= 8);
}
