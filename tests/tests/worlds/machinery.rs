//! Doors, gates, levers, spikes, containers and announcers.

use undelve_core::content::Footing;
use undelve_core::event::{Harmed, Hit, Missed};
use undelve_core::standard::Announced;
use undelve_core::testkit::{Scenario, Walk, play, told};
use undelve_core::{GameState, Point, Rejection, try_step};

use crate::{drawn, find, hero, rules, view, wounds};

fn refusal(state: &GameState, action: &str) -> Rejection {
    try_step(state, action.parse().unwrap()).unwrap_err()
}

fn terrain(state: &GameState, x: i32) -> &str {
    state.world().terrain(Point::new(x, 0, 0)).kind()
}

fn waits(turns: usize) -> String {
    "wait;".repeat(turns)
}

#[test]
fn doors_block_sight_and_gates_do_not() {
    let sees_beyond = |state: &GameState| view(state).map().is_visible(Point::new(4, 0, 0));
    let door = drawn("@+...", "").unwrap();
    assert!(!sees_beyond(&door) && sees_beyond(&play(&door, "e")));
    assert!(!sees_beyond(&play(&door, "e; close e")));

    let gate = drawn("@G...", "G.terrain = 'gate'").unwrap();
    assert!(sees_beyond(&gate));
    assert_eq!(refusal(&gate, "e"), Rejection::Blocked);
}

#[test]
fn only_creatures_with_hands_open_doors_or_pull_levers() {
    let scenario = |changes| Scenario::new(&rules(changes), "L@+").key('L', "lever-1").start();
    play(&scenario(""), "do pull w; e");
    let pawed = scenario("creature.hero.tags = []");
    assert_eq!(refusal(&pawed, "e"), Rejection::Blocked);
    assert_eq!(refusal(&pawed, "do pull w").to_string(), "That takes hands.");
}

#[test]
fn a_locked_door_uses_up_a_key() {
    let state = drawn("k@D", "k.kinds = ['key']\nD.terrain = 'locked-door'").unwrap();
    assert_eq!(refusal(&state, "e"), Rejection::Locked);
    let state = play(&state, "w; take; e; e");
    assert_eq!(terrain(&state, 2), "open-door");
    assert!(state.world().things().all(|it| !it.has("key")));
}

#[test]
fn a_lever_holds_gates_and_bridges_at_position_four_alone() {
    let legend = "L = { kinds = ['lever-1'], works = 'G=' }\nG.terrain = 'gate'\n'='.terrain = 'withdrawn-bridge'";
    let mut state = drawn("L@G=", legend).unwrap();
    for position in [2, 3, 4, 1, 2] {
        state = play(&state, "do pull");
        assert_eq!(told(&state)[0], format!("You pull the lever to position {position}."));
        assert_eq!(
            view(&state).top(Point::default()).unwrap().glyph().to_digit(10),
            Some(position)
        );
        for x in [2, 3] {
            let footing = state.world().terrain(Point::new(x, 0, 0)).footing();
            assert_eq!(footing == Footing::Firm, position == 4);
        }
    }
    assert_eq!(refusal(&state, "do pull e").to_string(), "There is no lever there.");
    assert_eq!(refusal(&state, "do pull 3").to_string(), "Give one direction, or none.");
}

#[test]
fn a_gate_does_not_close_on_anyone() {
    let state =
        drawn("@LG", "L = { kinds = ['lever-3'], works = 'G' }\nG.terrain = 'gate'").unwrap();
    assert_eq!(terrain(&play(&state, "do pull; e; e; do pull w"), 2), "open-gate");
}

#[test]
fn spikes_rise_and_fall_and_hurt_all_but_fliers_without_a_roll_to_hit() {
    let scenario = Scenario::new(&rules(""), "@.d.m").key('@', "lowered-spikes");
    let mut state =
        scenario.key('d', "lowered-spikes dummy").key('m', "lowered-spikes moth").start();
    let (mut raised, mut stabs) = (0, 0);
    for _ in 0..16 {
        state = play(&state, "wait");
        raised += state.world().lying_at(Point::default()).filter(|it| it.has("raised")).count();
        stabs += state.report().all::<Harmed>().filter(|it| it.cause.how == "spikes").count();
        assert_eq!(state.report().all::<Hit>().count() + state.report().all::<Missed>().count(), 0);
    }
    assert_eq!((raised, stabs), (4, 4));
    assert!(wounds(find(&state, "dummy")) > 0);
    assert_eq!(wounds(find(&state, "moth")), 0);
}

#[test]
fn stepping_on_spikes_hurts_only_while_they_are_up() {
    let state = drawn("@^", "'^'.kinds = ['lowered-spikes']").unwrap();
    assert_eq!(wounds(hero(&play(&state, "e"))), 0);
    let stabbed = play(&state, &format!("{} e", waits(6)));
    assert!(told(&stabbed)[0].starts_with("Spikes stab you for"));
}

#[test]
fn position_four_holds_spikes_down_and_any_other_arms_them() {
    let legend = "L = { kinds = ['lever-3'], works = '@' }\n'@'.kinds = ['lowered-spikes']";
    let stabs = |state: &GameState| {
        let turns = std::iter::successors(Some(state.clone()), |state| Some(play(state, "wait")));
        turns.take(9).filter(|state| state.report().all::<Harmed>().next().is_some()).count()
    };
    let mut state = drawn("L@", legend).unwrap();
    for armed in [false, true, true, true, false] {
        state = play(&state, "do pull");
        assert_eq!(stabs(&state) > 0, armed, "{state:?}");
    }
}

#[test]
fn a_container_is_searched_once() {
    let state =
        drawn("C@U", "C = { kinds = ['chest'], holds = ['pebble'] }\nU.kinds = ['urn']").unwrap();
    assert!(!format!("{:?}", view(&state)).contains("pebble"), "what it holds is a secret");
    let state = play(&state, "do search w");
    assert_eq!(told(&state), ["You find a pebble in the chest."]);
    assert_eq!(find(&state, "pebble").position(), hero(&state).position());
    let state = play(&state, "do search");
    assert_eq!(told(&state), ["You find nothing in the urn."]);
    assert_eq!(refusal(&state, "do search").to_string(), "There is nothing to search there.");
}

#[test]
fn a_group_of_announcers_speaks_once() {
    let mut state =
        drawn("@aab", "'@'.says = 'Hello.'\na.says = 'One {two}.'\nb.says = 'Three.'").unwrap();
    let mut heard = told(&state);
    for action in ["e", "e", "e", "w", "w", "w"] {
        state = play(&state, action);
        heard.extend(state.report().all::<Announced>().flat_map(|_| told(&state)));
    }
    assert_eq!(heard, ["Hello.", "One {two}.", "Three."]);
    assert_eq!(view(&state).row(0, 0).trim_end_matches([' ', '#']), "@...");
}

#[test]
fn there_is_one_draw_order() {
    let layers = ["dummy", "pebble", "spikes", "urn", "floor"];
    for (top, name) in layers.iter().enumerate() {
        let scenario = Scenario::new(&rules(""), "@x").key('x', &layers[top..].join(" "));
        assert_eq!(view(&scenario.start()).top(scenario.at('x')).unwrap().name(), *name);
    }
}

#[test]
fn machinery_keeps_the_engines_laws() {
    let legend = r#"
        1 = { kinds = ["gold-lever-3"], works = "G^", drags = { 2 = [1, 1] } }
        2 = { kinds = ["silver-lever-2"], works = "G" }
        G = { terrain = "gate" }
        "^" = { kinds = ["lowered-spikes"], says = "Mind your feet." }
        C = { kinds = ["chest"], holds = ["pebble", "stone"] }
    "#;
    Walk::new(drawn("1^G.\n@C2.\n^^..\n", legend).unwrap()).runs(8).check_laws().unwrap();
}

#[test]
fn whoever_opens_a_gate_that_they_have_seen_knows_it_from_out_of_sight() {
    let legend = "G.terrain = 'gate'\nL = { kinds = ['lever-3'], works = 'G' }";
    let away = play(&drawn("G@+.L", legend).unwrap(), "e; e; e; close w");
    let known = |state: &GameState| {
        view(state).map().terrain(Point::new(0, 0, 0)).unwrap().kind().to_owned()
    };
    let pulled = play(&away, "do pull e");
    assert!(!view(&pulled).map().is_visible(Point::new(0, 0, 0)));
    assert_eq!((known(&away), known(&pulled)), ("gate".into(), terrain(&pulled, 0).into()));
    assert_ne!(known(&pulled), "gate");
}
