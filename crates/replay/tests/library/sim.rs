//! Games played by bots.

use std::sync::Mutex;
use std::sync::mpsc;

use undelve_core::bot::{Bot, Idle};
use undelve_core::{Action, View};
use undelve_replay::{Log, Statistics, in_parallel, simulate};

use crate::game::*;

#[test]
fn a_tally_counts_the_game_that_its_log_holds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.log");
    let start = scenario(&rules(), "@s").start();
    let tally = simulate(&start, &mut Idle, 100, Some(&path)).unwrap();
    assert_eq!((tally.summary.actions, &*tally.summary.outcome), (6, "died"));
    assert_eq!((tally.events["hit"], tally.killed_by.as_deref()), (5, Some("snapper")));
    assert_eq!(end(&Log::read(&path, &registry()).unwrap()), tally.state);

    let mut statistics = Statistics::default();
    statistics.add(&tally);
    statistics.add(&simulate(&meadow(), &mut Idle, 9, None).unwrap());
    let report = statistics.to_string();
    assert!(report.contains("died 1 (50%), playing 1 (50%)\nkilled by  snapper 1"), "{report}");
    assert!(report.contains("least 5, median 9, most 9"), "{report}");
}

#[test]
fn a_bot_that_is_always_refused_waits_instead() {
    struct Stubborn;

    impl Bot for Stubborn {
        fn choose(&mut self, _: &View) -> Action {
            Action::Ascend
        }
    }

    let tally = simulate(&meadow(), &mut Stubborn, 7, None).unwrap();
    assert_eq!((tally.summary.turn, tally.rejections), (7, 7));
}

#[test]
fn parallel_results_come_in_order_and_stop_at_an_error() {
    // With a second core, the first item finishes after the second.
    let (second_done, wait) = mpsc::channel();
    let wait = Mutex::new(wait);
    let work = |item: u64| {
        match item {
            0 if rayon::current_num_threads() > 1 => wait.lock().unwrap().recv().unwrap(),
            1 => second_done.send(()).unwrap(),
            _ => {}
        }
        item
    };
    let mut taken = Vec::new();
    let stopped = in_parallel(0.., work, |item| {
        taken.push(item);
        if item < 4 { Ok(()) } else { Err("enough") }
    });
    assert_eq!((taken, stopped), (vec![0, 1, 2, 3, 4], Err("enough")));
}
