//! Seeks, marks and erased time.

use undelve_core::{GameState, HeroId};
use undelve_replay::{Cancelled, Log, MarkKind, Progress, Timeline};

use crate::game::*;

fn assert_seeks_equal_replay(log: Log) {
    let mut states = vec![log.start().clone()];
    states.extend(log.replay().map(|step| step.unwrap().state));
    let timeline = timeline(log);
    let events = |state: &GameState| format!("{:?}", state.report().events());
    // Backward, so that every seek starts from a keyframe; then forward, from the last seek.
    for moment in (0..states.len()).rev().chain(0..states.len()) {
        let sought = timeline.seek(moment);
        assert_eq!(sought, states[moment], "moment {moment}");
        assert_eq!(events(&sought), events(&states[moment]), "moment {moment}");
    }
    assert_eq!(Some(&timeline.seek(usize::MAX)), states.last());
}

#[test]
fn a_seek_gives_the_state_that_a_replay_does() {
    for (history, between) in [(40, 1000), (40, 83), (40, 121), (3, 40), (100, 250), (0, 1000)] {
        let start = scenario(&rules_with(&format!("recall.turns = {history}")), MEADOW).start();
        assert_seeks_equal_replay(wander(&start, 280, between));
    }
}

#[test]
fn seeks_hold_under_unlimited_recall() {
    let start = scenario(&rules_with("recall.unlimited = true"), MEADOW).start();
    assert_seeks_equal_replay(log(&start, "e; 150*wait; recall 1; s; recall 140; 30*wait"));
}

#[test]
fn seeks_hold_for_a_party_and_across_a_loss() {
    assert_seeks_equal_replay(wander(&scenario(&rules(), "@2..\n...m").start(), 260, 170));
    // The death comes one action after a keyframe, and can be recalled only with a history.
    let den = scenario(&rules(), "@.s").start();
    assert_seeks_equal_replay(log(&den, "76*wait; e; 4*wait; recall 30; 100*wait"));
}

#[test]
fn marks_show_levels_fights_deaths_and_recalls() {
    let start = scenario(&rules(), "@>..").above(".<.s").start();
    let timeline = timeline(log(&start, "e; down; e; w; 11*wait; e; 3*wait; recall 4"));
    let marks: Vec<_> = timeline.marks().iter().map(|it| (it.moment, it.kind.clone())).collect();
    let expected = [
        (2, MarkKind::Level(1)),
        (3, MarkKind::Fight),
        (16, MarkKind::Fight),
        (19, MarkKind::Death(HeroId::FIRST, "snapper".into())),
        (19, MarkKind::Ending("died".into())),
        (20, MarkKind::Recall(4)),
    ];
    assert_eq!(marks, expected);
}

#[test]
fn erased_time_is_known_and_can_be_stepped_over() {
    let timeline = timeline(log(&meadow(), "5*wait; recall 2; wait; recall 3; wait"));
    let erased: Vec<_> = timeline.erasures().iter().map(|it| it.moments()).collect();
    assert_eq!(erased, [4..6, 2..8]);
    let back_from = |last| std::iter::successors(Some(last), |it| timeline.before(*it));
    assert_eq!(back_from(9).collect::<Vec<_>>(), [9, 8, 0]);
    assert_eq!(back_from(7).collect::<Vec<_>>(), [7, 6, 2, 1, 0]);
    assert!(timeline.is_erased(7) && !timeline.is_erased(8) && !timeline.is_erased(1));
}

#[test]
fn loading_reports_progress_and_can_be_cancelled() {
    let (log, progress) = (log(&meadow(), "9*wait"), Progress::new());
    Timeline::new(log.clone(), &progress).unwrap();
    assert_eq!((progress.done(), progress.total()), (9, 9));
    progress.cancel();
    assert_eq!(Timeline::new(log, &progress).unwrap_err(), Cancelled);
    assert_eq!(progress.done(), 9);
}
