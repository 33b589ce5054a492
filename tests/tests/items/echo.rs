//! The erased self, as a body.

use undelve_core::assist::EchoPath;
use undelve_core::event::{Hit, Missed};
use undelve_core::testkit::play;
use undelve_core::{GameState, Point};

use crate::arena::*;

fn echo_at(state: &GameState) -> Option<(i32, i32)> {
    let echo = state.world().things().find(|it| it.kind() == "erased-self")?;
    Some((echo.position().x, echo.position().y))
}

#[test]
fn it_retraces_the_steps_that_the_view_shows_and_then_fades() {
    let back = play(&timely("@....\n.....").start(), "e; e; wait; e; rewind 4");
    let path = [1, 2, 2, 3].map(|x| Point::new(x, 0, 0));
    assert_eq!(view(&back).fact(), Some(EchoPath(path.into())));
    let mut state = back;
    for x in [1, 2, 2, 3] {
        state = play(&state, "wait");
        assert_eq!(echo_at(&state), Some((x, 0)));
    }
    state = play(&state, "wait");
    assert_told(&state, "The echo fades: its time has run out.");
    assert_eq!((echo_at(&state), view(&state).fact()), (None, Some(EchoPath(vec![]))));
}

#[test]
fn it_waits_for_its_hero_to_make_way_but_not_for_ever() {
    let back = play(&wait(&timely("@.").start(), 3), "rewind 3");
    assert_eq!(echo_at(&play(&back, "wait; wait; e")), Some((0, 0)));
    assert_eq!(echo_at(&play(&wait(&back, 5), "e")), None);
}

#[test]
fn it_strikes_as_hard_as_its_hero_and_has_nothing_to_drop() {
    let start = timely("@d\n..").wearing("sword").carrying("potion-of-healing").start();
    let state = play(&start, "e; e; e; rewind 3; s");
    let (echo, hit) = (the(&state, "erased-self"), state.report().all::<Hit>().next().unwrap());
    assert_eq!((hit.attacker, echo.stat("strength"), echo.pack().len()), (Some(echo.id()), 3, 0));
    let state = decree(&state, echo.position(), r#"{"effect":"harm","amount":99}"#);
    assert_eq!(
        (count(&state, "sword"), count(&state, "potion-of-healing"), count(&state, "erased-self")),
        (1, 1, 0)
    );
}

#[test]
fn its_kills_earn_no_loot() {
    let start = timely("@p\n..").key('p', "pinata").start();
    let killed = play(&start, "e");
    assert_eq!(count(&killed, "glowcap"), 2);
    let state = play(&killed, "rewind 1; s");
    assert_eq!((count(&state, "pinata"), count(&state, "glowcap")), (0, 0));
}

#[test]
fn it_fades_when_it_cannot_do_what_was_done() {
    let back = play(&timely("@.s\n...").start(), "e; e; wait; rewind 3");
    let state = play(
        &decree(&play(&back, "s"), Point::new(2, 0, 0), r#"{"effect":"harm","amount":9}"#),
        "wait",
    );
    assert_told(&state, "The echo cannot do what was done, and fades.");
    assert_eq!(echo_at(&state), None);
}

#[test]
fn it_opens_doors_and_pulls_levers() {
    let start = timely("@+.L\n.###").key('L', "lever-1").start();
    let state = wait(&play(&start, "e; e; e; do pull e; do pull e; rewind 5; s"), 4);
    assert_eq!((echo_at(&state), count(&state, "lever-3")), (Some((2, 0)), 1));
}

#[test]
fn it_draws_the_blows_of_all_but_the_timeless() {
    let blows_at_echo = |foe| {
        let start = timely("@z\n..").key('z', foe).start();
        let mut state = play(&wait(&start, 2), "rewind 2; s");
        let echo = the(&state, "erased-self").id();
        state = play(&state, "wait");
        let struck = state.report().all::<Hit>().map(|it| it.defender);
        struck
            .chain(state.report().all::<Missed>().map(|it| it.defender))
            .filter(|it| *it == echo)
            .count()
    };
    assert_eq!([blows_at_echo("skeleton"), blows_at_echo("hound-of-hours")], [1, 0]);
}

#[test]
fn a_second_rewind_leaves_one_echo_and_it_is_of_the_latest_turns() {
    let state = play(&timely("@.....\n......").start(), "e; e; e; e; rewind 4; s; e; e; rewind 1");
    assert_eq!(
        (echo_at(&state), view(&state).fact()),
        (None, Some(EchoPath(vec![Point::new(2, 1, 0)])))
    );
    assert_eq!(echo_at(&play(&state, "wait")), Some((2, 1)));
}
