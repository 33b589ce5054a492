//! Steps towards and away from a square.

use serde::Deserialize;
use undelve_core::testkit::play;
use undelve_core::{Action, Mind, Point, Ruleset, Senses, Strategy, parts};

use crate::{drawn, find, sources};

#[derive(Deserialize)]
struct Steer {
    to: [i32; 2],
    away: bool,
}

impl Strategy for Steer {
    fn choose(&self, senses: &Senses<'_>, mind: &mut Mind<'_>) -> Action {
        let step = if self.away { parts::step_away } else { parts::step_towards };
        step(senses, mind.dice(), Point::new(self.to[0], self.to[1], 0)).unwrap_or(Action::Wait)
    }
}

fn after(turns: usize, steer: &str, map: &str) -> (i32, i32) {
    let toml =
        format!("rules.near = 99\ncreature.imp.strategy = 'steer'\nstrategy.steer = {steer}");
    let ruleset = Ruleset::new(&sources(&toml), &parts::registry().strategy::<Steer>("steer"));
    let state = play(&drawn(&ruleset.unwrap(), map, &[]), &vec!["wait"; turns].join(";"));
    let at = find(&state, "imp").position();
    (at.x, at.y)
}

#[test]
fn a_step_towards_takes_the_shortest_way_however_far_it_winds() {
    let map = "i.............................#@
               #############################.##
               ..............................##";
    let steer = "{ to = [0, 2], away = false }";
    assert_eq!(after(59, steer, map), (1, 2));
    assert_eq!(after(63, steer, map), (0, 2));
}

#[test]
fn a_step_away_goes_by_moves_and_ends_where_none_gains() {
    let map = "..i.#@
               ###.##
               ....##";
    assert_eq!(after(9, "{ to = [0, 0], away = true }", map), (0, 2));
}
