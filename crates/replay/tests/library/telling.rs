//! Portraits, traces and differences.

use undelve_core::{GameState, Setup};
use undelve_replay::{Log, Portrait, Progress, Viewpoint, differences, explain, parting};

use crate::game::*;

#[test]
fn a_portrait_shows_what_its_viewpoint_knows() {
    let state = end(&log(&scenario(&rules(), "@(#..s").start(), "e; take"));
    let seen = |who: Viewpoint| Portrait::new(&who.view(&state).unwrap()).to_string();
    assert_eq!(
        seen(Viewpoint::default()),
        ".@#\n\n@ walker at 1,0,0, health 5/5\nPack:\n  @0 a lamp\nYou pick up a lamp."
    );
    assert!(seen(Viewpoint::Everything).starts_with(".@#..s\n"));
}

#[test]
fn a_trace_tells_hidden_choices_with_their_rolls() {
    let log = log(&scenario(&rules(), "@s#.m.").start(), "wait; wait");
    let step = log.replay().last().unwrap().unwrap();
    let told = |who| explain(&step, Viewpoint::named(&step.state, who).unwrap()).to_string();
    let (all, moth) = (told("all"), told("moth"));
    assert!(all.starts_with("action 2 (line 6, turn 1): wait\n"), "{all}");
    assert!(all.contains("snapper #1 chooses `attack w` by the strategy bite\n"), "{all}");
    assert!(all.contains("hit: The snapper hits the walker for 1."), "{all}");
    assert!(moth.contains("by the strategy roam") && !moth.contains("snapper"), "{moth}");
    let first = log.replay().next().unwrap().unwrap();
    let rolled = explain(&first, Viewpoint::Everything).to_string();
    assert!(
        rolled.contains("by the strategy roam (rolled ") && rolled.contains(" of 0..1)"),
        "{rolled}"
    );
}

#[test]
fn differences_are_in_the_games_words() {
    let start = scenario(&rules(), "@(+").start();
    let later = end(&log(&start, "e; take; e"));
    let said: Vec<_> = differences(&start, &later).iter().map(ToString::to_string).collect();
    let expected = [
        "the game: turn 0 -> 3",
        "walker #2: place at 0,0,0 -> at 1,0,0",
        "lamp #1: place at 1,0,0 -> held by walker #2",
        "terrain: door -> open door at 2,0,0",
    ];
    assert_eq!(said, expected);
    assert_eq!(differences(&later, &later), []);
    let other = GameState::new(&rules(), Setup::seed(9)).unwrap();
    assert_eq!(differences(&start, &other)[0].to_string(), "the game: seed 0 -> 9");
}

#[test]
fn logs_part_at_the_first_action_that_makes_a_difference() {
    let ours = log(&meadow(), "wait; e; e");
    let part = |other: Log| parting(&ours, &other, &Progress::new()).unwrap().map(|it| it.moment);
    assert_eq!(part(log(&meadow(), "hero 1 wait; e; e")), None);
    assert_eq!(part(log(&meadow(), "wait; s; e")), Some(2));
    assert_eq!(part(log(&meadow(), "wait; e")), Some(3));
    assert_eq!(part(log(&meadow().reseeded(5), "wait; e; e")), Some(0));
}
