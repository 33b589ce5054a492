//! What outlasts a recall: amber, and the timeless.

use std::collections::BTreeMap;

use undelve_core::assist::preserved;
use undelve_core::content::Class;
use undelve_core::testkit::{Walk, play};
use undelve_core::{Action, Dice, GameState, HeroId, Point, step};

use crate::arena::*;

fn at(x: i32) -> Point {
    Point::new(x, 0, 0)
}

fn harm(state: &GameState, x: i32, amount: i32) -> GameState {
    decree(state, at(x), &format!(r#"{{"effect":"harm","amount":{amount}}}"#))
}

#[test]
fn a_foe_keeps_its_wounds_through_one_recall_and_the_amber_is_spent() {
    let start = timely("@..d").carrying("bead-of-amber").start();
    let sealed = throw_at(&wait(&start, 2), "bead-of-amber", at(3));
    assert_told(&sealed, "Amber sets on the dummy.");
    assert_eq!(preserved(&view(&sealed)), [("the dummy".into(), at(3))]);
    let hurt = play(&harm(&sealed, 3, 30), "wait");
    let lost = wounds(the(&hurt, "dummy"));

    let back = play(&hurt, "rewind 3");
    assert_eq!((wounds(the(&back, "dummy")), count(&back, "bead-of-amber")), (lost, 0));
    assert_told(&back, "The dummy is untouched by it.");
    assert_eq!(preserved(&view(&back)), []);
    let further = play(&back, "rewind 1");
    assert_eq!((wounds(the(&further, "dummy")), count(&further, "bead-of-amber")), (0, 0));
}

#[test]
fn amber_is_spent_by_a_recall_to_after_the_throw_too() {
    let state = wait(
        &throw_at(&timely("@..d").carrying("bead-of-amber").start(), "bead-of-amber", at(3)),
        4,
    );
    let once = play(&harm(&state, 3, 30), "rewind 1");
    let twice = play(&harm(&once, 3, 30), "rewind 1");
    assert!(wounds(the(&once, "dummy")) >= 30 && wounds(the(&twice, "dummy")) < 30);
}

#[test]
fn a_foe_stays_in_the_pit_and_the_dead_stay_dead() {
    let start = timely("@d:").above("...").carrying("bead-of-amber").wearing("shield").start();
    let sealed = throw_at(&start, "bead-of-amber", at(1));
    let rich = decree(&sealed, at(0), r#"{"effect":"coins","amount":9}"#);
    let pushed = play(&rich, &format!("do use {} {}", slot(&rich, "shield"), at(1)));
    assert_eq!(the(&play(&pushed, "rewind 2"), "dummy").position(), Point::new(2, 0, 1));
    assert_eq!(count(&play(&harm(&sealed, 1, 999), "rewind 1"), "dummy"), 0);
}

#[test]
fn what_did_not_exist_is_not_kept_and_a_taken_square_gives_the_nearest() {
    let start = play(&timely("@....").carrying("bead-of-amber").start(), "wait");
    let made = decree(&play(&start, "wait"), at(3), r#"{"effect":"spawn","kind":"dummy"}"#);
    assert_eq!(count(&play(&throw_at(&made, "bead-of-amber", at(3)), "rewind 2"), "dummy"), 0);

    let start = timely("..@.B").carrying("bead-of-amber").start();
    let lured = play(&throw_at(&start, "bead-of-amber", at(4)), "w; w");
    assert_eq!(the(&lured, "brute").position(), at(1));
    let back = play(&lured, "rewind 1");
    assert_eq!(
        (hero(&back).position(), the(&back, "brute").position().distance(at(1))),
        (at(1), 1)
    );
}

#[test]
fn a_kept_item_is_in_one_place_and_a_kept_chest_gives_nothing_twice() {
    let start = timely("@.!").key('!', "sword").carrying("bead-of-amber").start();
    let back = play(&throw_at(&start, "bead-of-amber", at(2)), "e; e; take; rewind 4");
    assert_eq!((listed(&back), count(&back, "sword")), (vec!["a sword".to_owned()], 1));

    let scene = timely("@C").key('C', "chest").carrying("bead-of-amber");
    let start = scene.start_with(|site| {
        let chest = site.world().lying_at(at(1)).next().unwrap().id();
        site.spawn_in("sword", chest).map(drop)
    });
    let back = play(&throw_at(&start, "bead-of-amber", at(1)), "do search e; rewind 2");
    assert_eq!((count(&back, "empty-chest"), count(&back, "sword")), (1, 1));
    assert!(the(&back, "sword").holder().is_none());
}

#[test]
fn amber_does_not_take_on_the_stone_a_teammate_or_bare_ground() {
    let start = timely("@.S\n..2").key('S', "stone").carrying("bead-of-amber").start();
    for aim in [at(1), at(2), Point::new(2, 1, 0)] {
        let state = play(&throw_at(&start, "bead-of-amber", aim), "wait");
        assert_eq!(
            (count(&state, "bead-of-amber"), preserved(&view(&state))),
            (1, vec![]),
            "{aim}"
        );
    }
}

#[test]
fn the_timeline_knows_where_a_kept_foe_was_last_seen_and_no_more() {
    let start = timely("@+..d").carrying("bead-of-amber").start();
    let sealed = play(&throw_at(&play(&start, "e"), "bead-of-amber", at(4)), "close e");
    let moved = play(&decree(&sealed, at(4), r#"{"effect":"blink","range":2}"#), "wait");
    assert_ne!(the(&moved, "dummy").position(), at(4));
    assert_eq!(preserved(&view(&moved)), [("the dummy".into(), at(4))]);
}

#[test]
fn the_hound_keeps_its_place_and_its_wounds_and_remembers() {
    let start = timely("@......H").key('H', "hound-of-hours").start();
    let near = harm(&wait(&start, 4), 3, 20);
    let back = play(&near, "rewind 4");
    let hound = the(&back, "hound-of-hours");
    assert_eq!((hound.position(), wounds(hound), hound.is("forewarned")), (at(3), 20, true));
    assert_eq!(preserved(&view(&back)), [("the hound of hours".into(), at(3))]);
}

/// A small world with much to seal, steal, stow, brew with and use up.
fn market() -> GameState {
    let keys = [
        ('t', "pilferer"),
        ('b', "bag"),
        ('k', "key"),
        ('D', "locked-door"),
        ('c', "red-catalyst"),
        ('!', "sword"),
    ];
    let scene = timely("t.b.D.\n.@W!#.\nk2c.#d");
    let scene =
        keys.into_iter().fold(scene, |it, (key, names)| it.key(key, names)).wearing("spear");
    let pack = ["bead-of-amber"; 6]
        .into_iter()
        .chain(["potion-of-recall"; 4])
        .chain(["potion-of-healing", "red-catalyst"]);
    pack.fold(scene, |it, kind| it.carrying(kind)).start()
}

fn census(state: &GameState) -> BTreeMap<String, usize> {
    let mut counts = BTreeMap::new();
    for it in state.world().things().filter(|it| it.class() == Class::Item) {
        let essence =
            it.memories().contains_key("essence").then_some(["red-catalyst", "potion-of-healing"]);
        for kind in essence.into_iter().flatten().chain([it.kind()]) {
            *counts.entry(kind.into()).or_default() += 1;
        }
    }
    counts
}

#[test]
fn no_sequence_of_recalls_multiplies_anything() {
    let (start, mut kept) = (market(), 0);
    let most = census(&start);
    for seed in 0..120 {
        let (mut state, mut dice) = (start.clone(), Dice::new(seed, 0, "test"));
        for _ in 0..60 {
            let hero = state.due().first().copied().unwrap_or(HeroId::FIRST);
            let view = state.view(hero).unwrap();
            let things: Vec<_> =
                view.things().iter().chain(view.creatures()).map(|it| it.position()).collect();
            let action = match dice.pick(view.legal_actions()).cloned() {
                _ if view.rewind_reach() > 0 && dice.chance(8) => {
                    Action::Rewind(dice.roll(1..=view.rewind_reach() as i32) as u32)
                }
                Some(Action::Recall(reach)) => Action::Recall(dice.roll(1..=reach as i32) as u32),
                Some(Action::Do(it)) => {
                    it.aimed_at(dice.pick(&things).copied().unwrap_or(at(0))).into()
                }
                other => other.unwrap_or(Action::Wait),
            };
            state = step(&state, action);
            if state.report().all::<undelve_core::event::Recalled>().next().is_some() {
                kept += state.report().all::<undelve_core::event::Kept>().count();
                state.check_invariants().unwrap();
                let now = census(&state);
                assert!(
                    most.iter().all(|(kind, most)| now.get(kind).is_none_or(|it| it <= most)),
                    "seed {seed}: {now:?}"
                );
            }
        }
    }
    assert!(kept > 40, "only {kept} things were kept");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn the_engines_laws_hold_with_amber_and_echoes() {
    Walk::new(market()).runs(12).length(50).check_laws().unwrap();
}
