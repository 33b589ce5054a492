//! The engine keeps its own laws, and the test kit catches behaviours that do not.

use std::sync::atomic::{AtomicI32, Ordering};

use proptest::prelude::*;
use proptest::test_runner::{TestError, TestRunner};
use serde::{Deserialize, Serialize};
use undelve_core::event::{Dropped, Moved};
use undelve_core::testkit::{Failure, Walk, arbitrary_actions, legal_actions};
use undelve_core::{
    Action, Cause, Context, Event, Fact, Facts, Fault, GameState, Interests, Memory, Subsystem,
    Witness, step, try_step,
};

use crate::game::*;

#[test]
fn the_engine_keeps_its_laws_under_legal_and_arbitrary_actions() {
    Walk::new(playground().start()).runs(40).length(60).check_laws().unwrap();
    Walk::new(playground().start()).runs(80).length(60).arbitrary(40).check_laws().unwrap();
}

#[test]
fn invariants_hold_after_every_single_step() {
    let walk = Walk::new(playground().start()).runs(150).length(80).arbitrary(25).seed(1);
    walk.check(|_, _, _| true, |_, _, after| after.check_invariants()).unwrap();
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Tally {
    #[serde(skip)]
    drops: usize,
    things: usize,
}

impl Memory for Tally {
    const NAME: &'static str = "tally";
}

impl Fact for Tally {
    const NAME: &'static str = "tally";
}

/// Misbehaves in one way when something is dropped.
#[derive(Deserialize)]
struct Rogue {
    flaw: String,
    #[serde(skip)]
    calls: AtomicI32,
}

impl Subsystem for Rogue {
    fn interests(&self) -> Interests {
        Interests::new().event::<Dropped>()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let Dropped { who, item, .. } = *event.get().unwrap();
        let kind = cx.thing(item)?.kind().to_owned();
        match self.flaw.as_str() {
            "hidden state" => {
                _ = cx.harm(
                    who,
                    self.calls.fetch_add(1, Ordering::Relaxed) % 2,
                    Cause::new("spite"),
                )?
            }
            "duplicates" if kind == "pebble" => _ = cx.spawn_in(&kind, who)?,
            "forgets" if kind == "pebble" => cx.remember(Tally { drops: 1, things: 0 }),
            _ => {}
        }
        Ok(())
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        if self.flaw == "leaks" {
            facts.add(Tally { drops: 0, things: witness.world().things().count() });
        }
    }
}

fn rogue(flaw: &str) -> Walk {
    let registry = registry().subsystem::<Rogue>("rogue").memory::<Tally>();
    let ruleset = changed(&format!("subsystem.rogue.flaw = '{flaw}'"), &registry);
    Walk::new(draw_in(&ruleset, "...#.\n@.*#d\n..*#.").start()).length(100)
}

#[track_caller]
fn assert_caught(failure: Failure, why: &str, last: &str) {
    let actions = failure.case().unwrap().actions();
    assert!(failure.to_string().contains(why), "{failure}");
    assert!(actions.len() < 10 && failure.to_string().ends_with(&format!("{last}\n")), "{failure}");
}

#[test]
fn it_catches_hidden_mutable_state() {
    assert_caught(rogue("hidden state").check_laws().unwrap_err(), "hidden state", "take\ndrop @0");
}

#[test]
fn it_catches_a_memory_that_does_not_survive_saving() {
    assert_caught(rogue("forgets").check_laws().unwrap_err(), "does not survive", "take\ndrop @0");
}

#[test]
fn it_catches_a_fact_that_gives_away_the_unseen() {
    assert_caught(rogue("leaks").check_laws().unwrap_err(), "cannot know", "");
}

#[test]
fn it_catches_duplicated_items() {
    let dropping =
        |_: &GameState, action: &Action, _: &GameState| matches!(action, Action::Drop(_));
    let conserved = |before: &GameState, _: &Action, after: &GameState| {
        count(before, "pebble") == count(after, "pebble")
    };
    assert!(rogue("none").check(dropping, conserved).unwrap() > 10);
    assert_caught(
        rogue("duplicates").check(dropping, conserved).unwrap_err(),
        "does not hold",
        "take\ndrop @0",
    );
}

#[test]
fn a_check_fails_if_its_precondition_never_held() {
    let walk = Walk::new(draw("@.").start())
        .runs(2)
        .length(5)
        .weights(|action| u32::from(*action == Action::Wait));
    let failure = walk
        .check(|_, _, after| after.report().all::<Moved>().count() > 0, |_, _, _| true)
        .unwrap_err();
    assert_eq!(
        failure.to_string(),
        "the precondition held in none of 10 steps; change the start or the weights"
    );
}

#[test]
fn under_proptest_a_case_shrinks_to_the_fewest_actions() {
    let walk = Walk::new(draw("@...").start()).length(60);
    let result = TestRunner::deterministic().run(&walk, |case| {
        prop_assert!(hero(&case.end()).position().x < 3);
        Ok(())
    });
    let Err(TestError::Fail(_, case)) = result else { panic!("{result:?}") };
    assert!(format!("{case:?}").ends_with("\ne\ne\ne\n"), "{case:?}");
}

#[test]
fn legal_actions_are_accepted_and_arbitrary_ones_read_back_and_change_nothing_when_refused() {
    let steps = Walk::new(playground().start())
        .length(10)
        .states()
        .prop_flat_map(|state| (legal_actions(&state), arbitrary_actions(&state), Just(state)));
    let result = TestRunner::deterministic().run(&steps, |(legal, arbitrary, state)| {
        prop_assert!(state.is_over() || try_step(&state, legal).is_ok());
        prop_assert_eq!(arbitrary.to_string().parse(), Ok(arbitrary.clone()));
        let next = step(&state, arbitrary);
        prop_assert_eq!(next.report().rejection().is_some(), next == state);
        Ok(())
    });
    result.unwrap();
}

#[test]
fn a_walk_shrinks_to_the_fewest_moves() {
    let start = draw("@....\n.....\n.....\n.....\n.....").start();
    for seed in 0..12 {
        let walk = Walk::new(start.clone()).length(150).seed(seed);
        let failure = walk
            .check(|_, _, _| true, |_, _, after| hero(after).position() != at(4, 4))
            .unwrap_err();
        assert_eq!(failure.case().unwrap().actions().len(), 4, "{failure}");
    }
}

/// Looks one name up whenever something moves.
#[derive(Deserialize)]
struct Asker {
    what: String,
    name: String,
}

impl Subsystem for Asker {
    fn interests(&self) -> Interests {
        Interests::new().event::<Moved>()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let who = event.get::<Moved>().unwrap().who;
        let (me, senses) = (cx.thing(who)?, cx.senses(who)?);
        _ = match self.what.as_str() {
            "stat" => senses.stat(&self.name) > 0,
            "tag" => cx.terrain(me.position()).has(&self.name),
            "condition" => me.is(&self.name),
            _ => cx.content().switch(&self.name),
        };
        Ok(())
    }
}

#[test]
fn a_misspelt_name_in_code_breaks_a_law() {
    let laws = |what, name| {
        let asker = format!("subsystem.asker = {{ what = '{what}', name = '{name}' }}");
        let rules = changed(&asker, &registry().subsystem::<Asker>("asker").switch("fixed"));
        Walk::new(draw_in(&rules, "@..").start()).runs(2).length(8).check_laws()
    };
    for (what, right, wrong) in [
        ("stat", "might", "migth"),
        ("tag", "flier", "flyer"),
        ("condition", "blind", "blnd"),
        ("switch", "fixed", "fixd"),
    ] {
        laws(what, right).unwrap();
        let said = laws(what, wrong).unwrap_err().to_string();
        assert!(
            said.contains("testkit.rs:") && said.contains(&format!("did you mean {right:?}")),
            "{said}"
        );
    }
}
