//! A game that refuses or replaces built-in actions.

use serde::Deserialize;
use undelve_core::bot::{Bot, Idle};
use undelve_core::testkit::{Walk, play};
use undelve_core::*;

use crate::game::*;

/// No one treads on a pebble, a step into a dummy shoves it, and whoever holds an apple must drop it.
#[derive(Deserialize)]
struct Customs;

impl Subsystem for Customs {
    fn interests(&self) -> Interests {
        Interests::new().actions()
    }

    fn interpret(&self, senses: &Senses<'_>, action: &Action) -> Result<Option<Action>, Rejection> {
        // Such questions must not come back here.
        _ = (senses.check(action), senses.steps().count());
        if senses.pack().iter().any(|it| it.kind() == "apple") && !matches!(action, Action::Drop(_))
        {
            return Err(Rejection::refused("Put the apple down first."));
        }
        let (Action::Move(way) | Action::Jump(way)) = action else { return Ok(None) };
        let to = senses.position().step(*way);
        if senses.things_at(to).any(|it| it.kind() == "pebble") {
            return Err(Rejection::refused("Mind the pebble."));
        }
        let is_dummy =
            senses.creatures().iter().any(|it| it.position() == to && it.kind() == "dummy");
        Ok(is_dummy.then(|| Command::new("shove").with(*way).into()))
    }
}

#[derive(Deserialize)]
struct Shove;

impl PlannedVerb for Shove {
    type Plan = (Point, Direction);

    fn plan(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<Self::Plan, Rejection> {
        let [Arg::Direction(way)] = args else { return Err(Rejection::refused("Say which way.")) };
        let at = senses.position().step(*way);
        let has_room = senses.terrain(at.step(*way)).is_some_and(|it| !it.is_solid());
        has_room.then_some((at, *way)).ok_or_else(|| Rejection::refused("It will not budge."))
    }

    fn carry_out(
        &self,
        cx: &mut Context<'_>,
        _: ThingId,
        (at, way): Self::Plan,
    ) -> Result<u32, Fault> {
        let other = cx.world().creature_at(at).map(|it| it.id());
        other.map_or(Ok(0), |other| cx.push(other, way, 1)).map(|_| TURN)
    }
}

fn customs() -> Ruleset {
    let registry = registry().subsystem::<Customs>("customs").verb::<Shove>("shove");
    changed("subsystem.customs = {}\nverb.shove = {}", &registry)
}

fn is_legal(state: &GameState, action: &str) -> bool {
    state.legal_actions().contains(&action.parse().unwrap())
}

#[test]
fn a_refusal_costs_nothing_and_is_not_listed() {
    let start = draw_in(&customs(), ".@*").start();
    assert_eq!(refusal(&start, "e"), Rejection::refused("Mind the pebble."));
    assert_eq!(step(&start, "e".parse().unwrap()), start);
    assert_eq!(["w", "e", "jump e"].map(|it| is_legal(&start, it)), [true, false, false]);
}

#[test]
fn a_replacement_is_checked_and_performed_in_place_of_the_action() {
    let start = draw_in(&customs(), "@d.#").start();
    let shoved = play(&start, "e");
    let dummy = find(&shoved, "dummy").unwrap();
    assert_eq!((dummy.position(), dummy.health(), shoved.turn()), (at(2, 0), 3, 1));
    let cornered = play(&shoved, "e");
    assert_eq!(refusal(&cornered, "e"), Rejection::refused("It will not budge."));
    assert!(is_legal(&start, "e") && !is_legal(&cornered, "e"));
}

#[test]
fn a_choice_can_be_forced_before_anything_else() {
    let start = draw_in(&customs(), "@.d").carrying("apple").start();
    assert_eq!(start.legal_actions(), [Action::Drop(Slot::new(0))]);
    assert_eq!(
        refusal(&start, r#"do shoot "dart" 2,0,0"#),
        Rejection::refused("Put the apple down first.")
    );
    assert!(is_legal(&try_step(&start, Idle.choose(&view(&start))).unwrap(), "wait"));
}

#[test]
fn routes_and_monsters_go_round_what_is_refused() {
    let start = draw_in(&customs(), "@*.\n...").start();
    let journey = Navigator::new(&view(&start)).to(at(2, 0)).unwrap();
    assert_eq!(journey.squares(), [at(0, 0), at(1, 1), at(2, 0)]);

    let chased = play(&draw_in(&customs(), "@.*r\n....").start(), "wait");
    assert_eq!(find(&chased, "rat").unwrap().position(), at(2, 1));
}

#[test]
fn the_laws_hold() {
    let start = draw_in(&customs(), "@.d..\n.*.r.\n.a..#").key('a', "apple").start();
    Walk::new(start).runs(12).arbitrary(20).check_laws().unwrap();
}
