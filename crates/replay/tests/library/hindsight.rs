//! "Could I have survived?"

use undelve_core::{Action, Outcome};
use undelve_replay::{Escape, Hindsight, Log, Progress, hindsight};

use crate::game::*;

fn search(log: Log, budget: usize) -> Hindsight {
    let progress = Progress::new();
    let found = hindsight(&timeline(log), budget, &progress);
    assert!(progress.done() <= budget);
    found
}

fn escape(log: Log) -> Escape {
    let death = end(&log).turn();
    let Hindsight::Survivable(escape) = search(log, 20_000) else { panic!("no escape") };
    let written = parse(escape.log.to_text().unwrap()).unwrap();
    assert_eq!(written.forked_at(), Some(escape.moment));
    assert!(written.actions().skip(escape.moment).all(|it| !matches!(it, Action::Recall(_))));
    assert_eq!((end(&written).outcome(), end(&written).turn()), (&Outcome::Playing, death + 20));
    *escape
}

#[test]
fn it_finds_the_last_moment_that_was_not_too_late() {
    // Waiting costs 2 health a turn, and the way out past the snappers costs 5.
    let corridor = scenario(&rules_with("creature.hero.stats.health = 12"), "@....\nsss##").start();
    let early = escape(log(&corridor, "6*wait"));
    assert_eq!((early.moment, early.turns_before, early.is_latest), (3, 3, true));

    let start = scenario(&rules(), "@..s").start();
    let escape = escape(log(&start, "e; e; 4*wait"));
    assert_eq!((escape.moment, escape.turns_before, escape.is_latest), (5, 1, true));
    assert_eq!(escape.actions[0].to_string(), "w");
}

#[test]
fn it_stays_out_of_time_that_was_erased() {
    let start = scenario(&rules(), "@..s").start();
    assert_eq!(escape(log(&start, "e; e; 4*wait; recall 1; wait")).moment, 7);
}

#[test]
fn it_says_there_was_no_way_only_when_it_has_tried_all() {
    let trapped = || log(&scenario(&rules(), "@s").start(), "5*wait");
    assert!(matches!(search(trapped(), 20_000), Hindsight::Hopeless));
    for budget in [0, 10] {
        let found = search(trapped(), budget);
        assert!(matches!(found, Hindsight::Undecided { .. }));
        assert!(found.to_string().starts_with("The budget ran out"));
    }
    assert!(matches!(search(log(&meadow(), "wait"), 10), Hindsight::NoDeath));
}

#[test]
fn a_cancelled_search_is_undecided() {
    let (died, progress) = (log(&scenario(&rules(), "@s").start(), "5*wait"), Progress::new());
    progress.cancel();
    assert!(matches!(hindsight(&timeline(died), 1000, &progress), Hindsight::Undecided { .. }));
    assert_eq!(progress.done(), 0);
}
