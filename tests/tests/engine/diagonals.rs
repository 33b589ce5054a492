//! Games with four-way movement, and games that cut corners.

use undelve_core::testkit::{Scenario, Walk, play};
use undelve_core::{Action, GameState, Navigator, Point, Rejection, View};

use crate::game::*;

fn draw_with(diagonals: &str, drawing: &str) -> Scenario {
    draw_in(&changed(&format!("rules.diagonals = '{diagonals}'"), &registry()), drawing)
}

/// How many actions it takes to follow a route, from a view that has been over the wire.
fn actions_to(mut state: GameState, goal: Point) -> usize {
    let sent: View = serde_json::from_value(serde_json::json!(view(&state))).unwrap();
    let (journey, mut actions) = (Navigator::new(&sent).to(goal).unwrap(), 0);
    while let Some(action) = journey.follow(&view(&state)) {
        (state, actions) = (play(&state, &action.to_string()), actions + 1);
    }
    assert_eq!(hero(&state).position(), goal);
    actions
}

#[test]
fn without_diagonals_none_is_accepted_or_listed() {
    let start = draw_with("none", "...\n.@.\n+.d").start();
    for action in ["ne", "jump ne", "se", "attack se", "sw"] {
        assert_eq!(refusal(&start, action), Rejection::Diagonal, "{action}");
    }
    let listed: Vec<_> = start.legal_actions().iter().map(Action::to_string).collect();
    assert_eq!(listed[..5], ["wait", "n", "e", "s", "w"]);
    assert!(listed[5..].iter().all(|it| it.starts_with("do ")), "{listed:?}");
}

#[test]
fn routes_follow_the_rule() {
    let room = "@=..\n..=.\n....";
    let lengths = ["cut-corners", "respect-corners", "none"]
        .map(|rule| actions_to(draw_with(rule, room).start(), at(3, 1)));
    assert_eq!(lengths, [3, 5, 6]);
    let field = "@...\n....\n....";
    let lengths = ["respect-corners", "none"]
        .map(|rule| actions_to(draw_with(rule, field).start(), at(3, 2)));
    assert_eq!(lengths, [3, 5]);
}

#[test]
fn monsters_chase_and_strike_by_the_same_rule() {
    let first_blow = |rule, drawing| {
        let mut state = draw_with(rule, drawing).start();
        (1..20).find(|_| {
            state = play(&state, "wait");
            kinds(&state).contains(&"hit")
        })
    };
    assert_eq!(
        ["respect-corners", "none"].map(|rule| first_blow(rule, "@..\n...\n..r")),
        [Some(2), Some(4)]
    );
    assert_eq!(
        ["cut-corners", "respect-corners"].map(|rule| first_blow(rule, "@=.\n=.=\n.=r")),
        [Some(2), None]
    );
}

#[test]
fn the_laws_hold_under_each_rule() {
    for rule in ["cut-corners", "none"] {
        let start = draw_with(rule, "@.+.r\n.#.#.\n*.:.k").start();
        Walk::new(start).runs(8).arbitrary(20).check_laws().unwrap();
    }
}
