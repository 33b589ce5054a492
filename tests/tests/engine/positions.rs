//! The key by which a search knows a position again.

use std::collections::BTreeMap;

use serde_json::json;
use undelve_core::testkit::{Walk, play};
use undelve_core::{GameState, Ignoring};

use crate::game::*;

fn same(a: &GameState, b: &GameState, ignoring: Ignoring) -> bool {
    a.position_key(ignoring) == b.position_key(ignoring)
}

fn spawned(state: &GameState, x: i32) -> GameState {
    play(state, &format!("host {x},0,0 {}", json!({"effect": "spawn", "kind": "miser"})))
}

#[test]
fn each_thing_is_ignored_only_when_asked() {
    let start = draw("@.....................").start();
    let [near, far] = ["e; w; e; w", "e; e; w; w"].map(|walk| play(&start, walk));
    let pairs = [
        (start.clone(), play(&start, "wait"), Ignoring { clock: false, ..Ignoring::ALL }),
        (start.clone(), start.reseeded(99), Ignoring { dice: false, ..Ignoring::ALL }),
        (
            spawned(&spawned(&start, 3), 4),
            spawned(&spawned(&start, 4), 3),
            Ignoring { ids: false, ..Ignoring::ALL },
        ),
        (near, far, Ignoring { explored: false, ..Ignoring::ALL }),
    ];
    for (a, b, heeding) in pairs {
        assert!(same(&a, &b, Ignoring::ALL) && !same(&a, &b, heeding), "{heeding:?}");
    }
}

#[test]
fn what_bears_on_play_is_never_ignored() {
    let start = draw("d@+*").carrying("sword").carrying("bag").start();
    let changed = [
        play(&start, "w"),
        play(&start, "e"),
        play(&start, "e; e"),
        play(&start, "e; e; e"),
        play(&start, "e; e; e; take"),
        play(&start, "equip @0"),
        play(&start, "stow @0 @1"),
        play(&start, "drop @0"),
        afflicted(&start, "hasted", 3),
        afflicted(&start, "hasted", 4),
        start,
    ];
    let keys: BTreeMap<_, _> =
        changed.iter().map(|it| (it.position_key(Ignoring::ALL), ())).collect();
    assert_eq!(keys.len(), changed.len());
}

#[test]
fn ignoring_nothing_tells_states_apart_as_fingerprints_do() {
    let (mut by_key, mut by_fingerprint) = (BTreeMap::new(), BTreeMap::new());
    for case in Walk::new(playground().start()).runs(60).length(12).cases() {
        for (_, _, state) in case.steps() {
            let (key, fingerprint) = (state.position_key(Ignoring::NOTHING), state.fingerprint());
            assert_eq!(*by_key.entry(key).or_insert(fingerprint), fingerprint);
            assert_eq!(*by_fingerprint.entry(fingerprint).or_insert(key), key);
        }
    }
    assert!((300..60 * 12).contains(&by_key.len()), "{}", by_key.len());
}
