//! Queries, `find` and `shrink`.

use undelve_core::{GameState, HeroId};
use undelve_replay::{Audit, ErrorKind, Log, Progress, Query, Viewpoint, find, parting, shrink};

use crate::game::*;

fn story() -> Log {
    log(&scenario(&rules(), "@(.s").start(), "e; take; e; 4*wait; resign")
}

fn moments(query: &Query) -> Vec<usize> {
    let log = story();
    find(&log, |state| query.holds(state), &Progress::new()).map(|it| it.unwrap().0).collect()
}

#[test]
fn queries_find_events_and_conditions() {
    let found = |text| moments(&Query::parse(text, &rules()).unwrap());
    assert_eq!(found("took"), [2]);
    assert_eq!(found("health<3"), [5, 6, 7, 8]);
    assert_eq!(found("HEALTH below 3"), [5, 6, 7, 8]);
    assert_eq!(found("turn = 0"), [0]);
    assert_eq!(found("died killer=snapper cause.how = melee"), [7]);
    assert_eq!(found("hit damage > 1"), [0; 0]);
    assert_eq!(found("has lamp and not hit and outcome=playing or outcome = died"), [2, 8]);
    assert_eq!(found("max-health != 5 or pace < 100 or broken"), [0; 0]);
}

#[test]
fn a_query_can_be_about_one_creature() {
    let snapper = Viewpoint::named(story().start(), "Snapper").unwrap();
    let found = |text| moments(&Query::parse(text, &rules()).unwrap().about(snapper));
    assert_eq!(found("moved"), [0; 0]);
    assert_eq!(found("died and health = 1000"), [7]);
    let moths = Viewpoint::named(&meadow(), "moth").unwrap_err().to_string();
    assert!(moths.starts_with("2 creatures are called \"moth\"; give a number: "), "{moths}");
}

#[test]
fn a_mistaken_query_is_explained() {
    let error = |text| Query::parse(text, &rules()).unwrap_err().to_string();
    assert_eq!(error("dide"), r#"unknown kind of event "dide"; did you mean "died"?"#);
    assert_eq!(error("helth < 5"), r#"unknown number "helth"; did you mean "health"?"#);
    assert_eq!(error("has lamb"), r#"unknown kind or tag "lamb"; did you mean "lamp"?"#);
    assert_eq!(error("health"), "compare health with a number, as in `health < 5`");
    assert_eq!(error("health < five"), r#""five" is no number"#);
    assert!(error("died and").starts_with("a test is missing"));
}

#[test]
fn an_unknown_field_or_name_is_an_error() {
    let error = |text| Query::parse(text, &rules()).unwrap_err().to_string();
    assert_eq!(error("died kind=snaper"), r#"unknown kind "snaper"; did you mean "snapper"?"#);
    assert!(
        error("not died knid=snapper").starts_with(r#"unknown field "knid"; did you mean "kind"?"#)
    );
    assert!(error("died cause.hwo=melee").contains(r#"did you mean "cause.how"?"#));
    assert!(error("died cause=melee").contains("cause.how"));
    assert!(error("moved manner!=stpe").contains(r#"did you mean "step"?"#));
    assert!(error("hit attacker=snapper").starts_with("attacker is a thing's number"));
    assert!(error("hit damage>lots").starts_with("damage is a number"));
    assert!(error("moved to=3").starts_with("to is a square"));
}

#[test]
fn whatever_trace_prints_of_an_event_finds_it() {
    let mut tried = 0;
    for step in story().replay().map(Result::unwrap) {
        for event in step.state.report().events() {
            for (field, value) in
                event.to_json().as_object().unwrap().iter().filter(|it| !it.1.is_object())
            {
                let text =
                    format!("{} {field}={}", event.kind(), value.to_string().trim_matches('"'));
                assert!(Query::parse(&text, &rules()).unwrap().holds(&step.state), "{text}");
                tried += 1;
            }
        }
    }
    assert!(tried > 40, "{tried}");
}

#[test]
fn an_audit_finds_what_only_play_can_show() {
    let audit = |text, who| {
        let query = Query::parse(text, &rules()).unwrap().about(who);
        let mut audit = Audit::new(&query);
        story().replay().for_each(|step| audit.observe(&step.unwrap().state));
        audit.finish(&rules()).map_err(|it| it.to_string())
    };
    assert!(
        audit("hit how=mele", Viewpoint::Everything)
            .unwrap_err()
            .ends_with(r#"did you mean "melee"?"#)
    );
    assert_eq!(audit("hit how=fire", Viewpoint::Everything), Ok(()));
    assert_eq!(audit("healed", Viewpoint::default()), Ok(()));
    assert!(
        audit("healed", Viewpoint::Hero(HeroId::new(3))).unwrap_err().contains("no such creature")
    );
}

#[test]
fn shrinking_leaves_only_what_the_condition_needs() {
    let start = scenario(&rules(), "......\n@..(..\n......").start();
    let long = wander(&start, 400, 150);
    let query = Query::parse("dropped", &rules()).unwrap();
    let wanted = |state: &GameState| query.holds(state);
    let shrunk = shrink(&long, wanted, 1_000_000, &Progress::new()).unwrap().unwrap();
    assert!(shrunk.is_minimal && wanted(&end(&shrunk.log)));
    assert_eq!(shrunk.log.len(), 5, "three steps, take and drop");

    let hurried = shrink(&long, wanted, 1, &Progress::new()).unwrap().unwrap();
    assert!(!hurried.is_minimal && wanted(&end(&hurried.log)));
    assert!(shrink(&long, |_| false, 100, &Progress::new()).unwrap().is_none());
    assert!(shrink(&long, |_| true, 100, &Progress::new()).unwrap().unwrap().log.is_empty());
}

#[test]
fn a_search_that_is_cancelled_does_not_pass_for_one_that_found_nothing() {
    let (story, cancelled) = (story(), Progress::new());
    cancelled.cancel();
    let errors = [
        shrink(&story, GameState::is_over, 100, &cancelled).unwrap_err(),
        parting(&story, &log(story.start(), "wait"), &cancelled).unwrap_err(),
    ];
    assert!(errors.iter().all(|it| matches!(it.kind(), ErrorKind::Cancelled(_))), "{errors:?}");
}
