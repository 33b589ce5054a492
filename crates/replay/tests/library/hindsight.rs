//! "Could I have survived?"

use undelve_core::event::Manner;
use undelve_core::{
    Action, Arg, Context, Fault, Outcome, Rejection, Ruleset, Senses, Slot, Sources, TURN, ThingId,
    Verb,
};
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
    let rules = log.start().ruleset().clone();
    let Hindsight::Survivable(escape) = search(log, 20_000) else { panic!("no escape") };
    let written = Log::parse("a", escape.log.to_text().unwrap().as_bytes(), &rules).unwrap();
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

/// Takes the hero to any square within three, and lists only the one that they stand on, if that.
#[derive(serde::Deserialize)]
struct Leap {
    listed: bool,
}

impl Verb for Leap {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        self.listed
            .then(|| vec![Slot::new(0).into(), senses.position().into()])
            .into_iter()
            .collect()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        match args {
            [Arg::Slot(_), Arg::Square(to)] if to.distance(senses.position()) <= 3 => Ok(()),
            _ => Err(Rejection::refused("That is too far.")),
        }
    }

    fn perform(&self, cx: &mut Context<'_>, actor: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        if let [_, Arg::Square(to)] = args {
            cx.move_to(actor, *to, Manner::Forced)?;
        }
        Ok(TURN)
    }
}

#[test]
fn it_tries_every_aim_even_of_a_command_that_is_not_listed() {
    for listed in [true, false] {
        let sources = Sources::new().with("game", include_str!("game.toml")).with("beasts", BEASTS);
        let sources = sources.with("leap", &format!("verb.leap.listed = {listed}"));
        let rules = Ruleset::new(&sources, &registry().verb::<Leap>("leap")).unwrap();
        let escape = escape(log(&scenario(&rules, "@s..").carrying("lamp").start(), "5*wait"));
        assert_eq!((escape.moment, escape.is_latest), (4, true));
        assert_eq!(escape.actions[0].to_string(), "do leap @0 3,0,0");
    }
}
