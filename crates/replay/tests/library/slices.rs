//! Long work a slice at a time, and recording without a file.

use std::io;
use std::path::Path;

use undelve_core::Action;
use undelve_replay::{
    Continuation, Hindsight, HindsightSearch, Opening, PlayError, Progress, Recorder, Reopened,
    Sink, Timeline, Work, hindsight,
};

use crate::game::*;

/// How many slices of one step it takes.
fn slices(work: &mut dyn Work) -> usize {
    let mut slices = 0;
    while !work.is_done() {
        work.advance(1);
        assert!(work.done() <= work.total());
        slices += 1;
    }
    slices
}

#[test]
fn a_log_opens_in_slices() {
    let text = format!("undelve-log 1\nseed 1\n{}", "wait\n".repeat(2000));
    let mut opening = Opening::new("a", text.as_bytes(), &rules());
    assert!(slices(&mut opening) > 5);
    assert_eq!((opening.done(), opening.finish().unwrap().len()), (text.len(), 2000));
    let mut opening = Opening::new("a", format!("{text}wiat\n").as_bytes(), &rules());
    slices(&mut opening);
    assert_eq!(opening.finish().unwrap_err().line(), Some(2003));
}

#[test]
fn a_timeline_has_the_moments_that_are_read_so_far() {
    let log = wander(&meadow(), 150, 60);
    let (whole, mut partial) = (timeline(log.clone()), Timeline::unread(log));
    for read in (0..=150).step_by(25) {
        assert_eq!((partial.len(), partial.total()), (read, 150));
        for moment in [read, read / 2, read.saturating_sub(1)] {
            assert_eq!(partial.seek(moment), whole.seek(moment), "{moment} of {read}");
        }
        assert!(partial.marks().iter().eq(whole.marks().iter().filter(|it| it.moment <= read)));
        partial.advance(25);
    }
    assert!(partial.is_done());
}

#[test]
fn a_timeline_forks_as_its_log_does() {
    let log = wander(&meadow(), 100, 30);
    let timeline = timeline(log.clone());
    for at in [0, 30, 64, 65, 100, 101] {
        let replayed = log.fork(at, &Progress::new()).unwrap();
        assert_eq!(timeline.fork(at).to_text().unwrap(), replayed.to_text().unwrap());
    }
}

#[test]
fn hindsight_in_slices_finds_the_same() {
    let died = log(&scenario(&rules(), "@..s").start(), "e; e; 4*wait");
    let mut search = HindsightSearch::new(Timeline::unread(died.clone()), 20_000);
    assert!(slices(&mut search) > 20);
    let found = [search.finish(), hindsight(&timeline(died.clone()), 20_000, &Progress::new())];
    let [Hindsight::Survivable(sliced), Hindsight::Survivable(whole)] = found else { panic!() };
    assert_eq!(sliced.log.to_text().unwrap(), whole.log.to_text().unwrap());
    let hurried = HindsightSearch::new(Timeline::unread(died), 20_000).finish();
    assert!(matches!(hurried, Hindsight::Undecided { .. }));
}

#[test]
fn a_game_is_recorded_and_resumed_in_any_sink() {
    let mut game = Recorder::with_sink(String::new(), &meadow()).unwrap();
    actions("e; 70*wait").into_iter().for_each(|action| _ = game.play(action).unwrap());
    game.check().unwrap();
    let text = game.sink().clone();
    assert_eq!(text, log(&meadow(), "e; 70*wait").to_text().unwrap());
    for stored in [text.trim_end().into(), format!("{text}wai"), text.replace('\n', "\r\n")] {
        let mut reopened = Reopened::with_sink(parse(&stored).unwrap(), stored);
        assert!(slices(&mut reopened) > 70);
        let mut game = reopened.finish().unwrap().recorder;
        game.play(Action::Wait).unwrap();
        game.check().unwrap();
        let log = parse(game.sink()).unwrap();
        assert_eq!((log.len(), &end(&log), log.warning()), (72, game.state(), None));
    }
}

#[test]
fn what_a_sink_refuses_is_not_played() {
    struct TakesOnce(bool);

    impl Sink for TakesOnce {
        fn path(&self) -> &Path {
            Path::new("slot 1")
        }

        fn append(&mut self, _: &str) -> io::Result<()> {
            if std::mem::replace(&mut self.0, true) {
                Err(io::Error::other("full"))
            } else {
                Ok(())
            }
        }

        fn resume(&mut self, _: Continuation<'_>) -> io::Result<()> {
            unreachable!()
        }
    }

    let mut game = Recorder::with_sink(TakesOnce(false), &meadow()).unwrap().boxed();
    let Err(PlayError::Log(error)) = game.play(Action::Wait) else { panic!("it was played") };
    assert_eq!((error.to_string(), game.state()), ("slot 1: full".into(), &meadow()));
}
