use serde_json::json;
use undelve_core::testkit::play;

use crate::game::*;

fn turns(state: &undelve_core::GameState) -> Vec<Option<u32>> {
    hero(state).doses().iter().map(|dose| dose.turns_left()).collect()
}

#[test]
fn a_second_dose_refreshes_extends_or_stacks() {
    let twice =
        |condition| turns(&afflicted(&afflicted(&draw("@").start(), condition, 5), condition, 3));
    assert_eq!(twice("hasted"), [Some(5)]);
    assert_eq!(twice("burning"), [Some(8)]);
    assert_eq!(twice("sturdy"), [Some(5), Some(3)]);
}

#[test]
fn what_a_condition_grants_comes_off_exactly_even_past_a_limit() {
    let start = draw("@").start();
    let blind = afflicted(&start, "blind", 2);
    assert_eq!(hero(&blind).stat("sight"), 0);
    assert_eq!(hero(&play(&blind, "wait; wait")).sheet(), hero(&start).sheet());
}

#[test]
fn a_timed_condition_pulses_once_for_each_turn_whatever_the_pace() {
    let burning = afflicted(&draw("@").start(), "burning", 4);
    for start in
        [burning.clone(), afflicted(&burning, "hasted", 20), afflicted(&burning, "slowed", 20)]
    {
        assert_eq!(hero(&play(&start, &"wait;".repeat(10))).health(), 6);
    }
}

#[test]
fn pulses_keep_their_period_and_the_end_has_its_effect() {
    let aching = afflicted(&draw("@").start(), "aching", 6);
    let health = |waits: usize| hero(&play(&aching, &"wait;".repeat(waits))).health();
    assert_eq!([2, 3, 5, 6, 9].map(health), [10, 9, 9, 6, 6]);
}

#[test]
fn a_permanent_condition_pulses_until_it_is_cured() {
    let aching = upon_hero(&draw("@").start(), json!({"effect": "afflict", "with": "aching"}));
    let later = play(&aching, &"wait;".repeat(9));
    assert_eq!((hero(&later).health(), turns(&later)), (7, vec![None]));
    let cured = upon_hero(&later, json!({"effect": "cure", "of": "aching"}));
    assert_eq!((hero(&cured).health(), turns(&cured)), (5, vec![]));
}

#[test]
fn no_turns_are_no_dose_and_a_passed_hero_gets_none() {
    assert_eq!(turns(&afflicted(&draw("@").start(), "burning", 0)), []);
    assert_eq!(turns(&afflicted(&play(&draw("@2").start(), "pass"), "burning", 3)), []);
}

#[test]
fn doses_that_run_out_together_end_their_condition_once() {
    let twice = afflicted(&afflicted(&draw("@").start(), "sturdy", 1), "sturdy", 1);
    assert_eq!(kinds(&play(&twice, "wait")), ["recovered"]);
}

#[test]
fn a_pulse_that_kills_ends_the_creatures_conditions_with_it() {
    let burning = r#"host 1,0,0 {"effect":"afflict","with":"burning","turns":1}"#;
    assert_eq!(
        kinds(&play(&draw("@M").start(), &format!("{burning}; wait")))[..2],
        ["harmed", "died"]
    );
}
