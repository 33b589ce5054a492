use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use undelve_core::testkit::{Walk, play};
use undelve_core::{Dice, GameState, Memory, Save, Setup, WorldBuilder, is_default, step};

use crate::game::*;

fn load(json: Value) -> Result<GameState, String> {
    let save: Save = serde_json::from_value(json).map_err(|why| why.to_string())?;
    GameState::from_save(save, &registry()).map_err(|why| why.to_string())
}

fn stored(state: &GameState) -> Value {
    serde_json::to_value(state.to_save()).unwrap()
}

fn eventful() -> GameState {
    let actions = r#"e; e; take; stow @0 @1; equip @2; e; e; e; recall 2; join "Ash"; do shoot "spark" 1,1,0"#;
    afflicted(&play(&playground().start(), actions), "burning", 5)
}

#[test]
fn saving_loading_and_going_on_equals_going_on_across_recalls() {
    let recalls = Walk::new(playground().start())
        .runs(24)
        .weights(|action| if matches!(action, undelve_core::Action::Recall(_)) { 2 } else { 1 });
    let mut recalled = 0;
    for case in recalls.cases() {
        let reloading = case.actions().iter().fold(case.start().clone(), |state, action| {
            step(&load(stored(&state)).unwrap(), action.clone())
        });
        assert_eq!((&reloading, reloading.fingerprint()), (&case.end(), case.end().fingerprint()));
        recalled += reloading.ledger().recalls();
    }
    assert!(recalled >= 10, "{recalled}");
}

#[test]
fn a_fingerprint_tells_states_apart_and_reads_back() {
    let start = draw("@.").start();
    let prints = ["", "wait", "e", "e; w"].map(|actions| play(&start, actions).fingerprint());
    assert_eq!(std::collections::BTreeSet::from(prints).len(), 4);
    assert_eq!(prints[0].to_string().to_uppercase().parse(), Ok(prints[0]));
}

/// The canonical form is written out here by hand, as the documentation of formats describes it.
#[test]
fn a_fingerprint_is_the_hash_of_the_documented_form() {
    let hash = |bytes: &[u8]| format!("{:032x}", twox_hash::XxHash3_128::oneshot(bytes));
    let canonical = concat!(
        r#"{"ledger":{"seats":[{"name":"hero"}]},"size":[2,1,1],"world":{"actors":[[1,"0,0,0",0]],"#,
        r#""contenders":[{"hero":1,"map":[[0,"LAYER"]],"thing":1}],"next_id":2,"terrain":[[0,"LAYER"]],"#,
        r#""things":[{"id":1,"kind":"hero","own":{"health":10,"spot":{"standing":0}}}]}}"#
    );
    let hash = hash(canonical.replace("LAYER", &hash(&[4, 10])).as_bytes());
    assert_eq!(draw("@#").start().fingerprint().to_string(), hash);
    // From the reference implementation of XXH3.
    assert_eq!(hash, "07caec510d238f08ca230c76cfdaa3da");
}

#[test]
fn a_new_field_at_its_default_changes_no_fingerprint_and_no_save() {
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    struct Old {
        seen: u8,
        heard: u8,
    }
    #[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
    struct New {
        heard: u8,
        #[serde(default, skip_serializing_if = "is_default")]
        smelt: u8,
        seen: u8,
    }
    impl Memory for Old {
        const NAME: &'static str = "senses";
    }
    impl Memory for New {
        const NAME: &'static str = "senses";
    }
    let ruleset = draw("@").start().ruleset().clone();
    let begin = |setup: Setup| WorldBuilder::new(&ruleset, setup.without_heroes()).begin().unwrap();
    let old = begin(Setup::seed(1).remember(Old { seen: 1, heard: 2 }));
    let new = |smelt| begin(Setup::seed(1).remember(New { heard: 2, smelt, seen: 1 }));
    assert_eq!((new(0).fingerprint(), new(0).to_save()), (old.fingerprint(), old.to_save()));
    assert_ne!(new(1).fingerprint(), old.fingerprint());
    assert_eq!(GameState::from_save(old.to_save(), &registry().memory::<New>()), Ok(new(0)));
}

#[test]
fn a_map_is_stored_as_the_runs_that_it_has_right_and_they_stay_inside_the_world() {
    let mut save = stored(&draw("@.#.").start());
    assert_eq!(save["now"]["contenders"][0]["map"], json!({"right": [[0, 3]]}));
    for (run, at) in [([2, 3], "2,0,0"), ([4, 1], "0,0,1")] {
        save["now"]["contenders"][0]["map"]["right"] = json!([run]);
        let cause = format!("the save is damaged: what is known at {at} is outside the world");
        assert_eq!(load(save.clone()).unwrap_err(), cause);
    }
}

#[test]
fn a_later_format_is_refused_by_name() {
    let text = serde_json::to_string(&eventful().to_save()).unwrap().replacen(
        r#""format":1"#,
        r#""format":2,"new":0"#,
        1,
    );
    let error = serde_json::from_str::<Save>(&text).unwrap_err().to_string();
    assert!(error.starts_with("save format 2 needs a later release"), "{error}");
}

#[test]
fn a_save_whose_things_hold_each_other_is_refused() {
    let mut save = stored(&draw("@").carrying("bag").start());
    save["now"]["things"][0]["own"]["spot"] = json!({"carried": 2});
    save["now"]["things"][1]["own"]["contents"] = json!([1]);
    assert_eq!(load(save).unwrap_err(), "the save is damaged: #1 is nested too deep");
}

fn pointers(value: &Value, path: String, all: &mut Vec<String>) {
    match value {
        Value::Array(items) => {
            (0..).zip(items).for_each(|(i, it)| pointers(it, format!("{path}/{i}"), all))
        }
        Value::Object(keys) => {
            keys.iter().for_each(|(key, it)| pointers(it, format!("{path}/{key}"), all))
        }
        _ => {}
    }
    all.push(path);
}

#[test]
fn a_save_that_lists_a_crowd_backward_or_a_thing_twice_is_refused() {
    let original = stored(&eventful());
    let mut crowded = original.clone();
    let actors = crowded["now"]["actors"].as_array_mut().unwrap();
    actors.extend((1000..101_000).rev().map(|id| json!([id, "0,0,0", 0])));
    assert!(load(crowded).unwrap_err().to_string().contains("#1000 is listed at 0,0,0"));

    let mut doubled = original;
    let things = doubled["now"]["things"].as_array_mut().unwrap();
    things.insert(0, things[0].clone());
    assert!(load(doubled).unwrap_err().to_string().contains("out of order"));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn a_tampered_save_is_refused_or_is_a_valid_game() {
    let (original, mut dice, mut paths) =
        (stored(&eventful()), Dice::new(0, 0, "tamper"), Vec::new());
    pointers(&original, String::new(), &mut paths);
    let extremes = [
        json!(0),
        json!(-1),
        json!(7),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(i32::MIN),
        json!("9999,-1,1"),
        json!([]),
        json!({}),
    ];
    let mut accepted = 0;
    for _ in 0..1500 {
        let (mut save, path) = (original.clone(), dice.pick(&paths).unwrap());
        let shape = |path: &str| path.replace(|c: char| c.is_ascii_digit(), "");
        let alike: Vec<_> = paths.iter().filter(|other| shape(other) == shape(path)).collect();
        let value = match dice.chance(50) {
            true => dice.pick(&extremes).unwrap(),
            false => original.pointer(dice.pick(&alike).unwrap()).unwrap(),
        };
        *save.pointer_mut(path).unwrap() = value.clone();
        let Ok(state) = load(save) else { continue };
        accepted += 1;
        let recalled = step(&state, "recall 3".parse().unwrap());
        for case in [state, recalled]
            .into_iter()
            .flat_map(|it| Walk::new(it).runs(1).length(4).cases().next())
        {
            for state in [case.start().clone(), case.end()] {
                assert_eq!(state.check_invariants(), Ok(()), "{path} = {value}");
            }
        }
    }
    assert!((200..1300).contains(&accepted), "{accepted}");
}

#[test]
fn a_fingerprinter_agrees_with_each_state_in_whatever_order_they_come() {
    let fingerprinter = std::cell::RefCell::new(undelve_core::Fingerprinter::default());
    let agrees = |state: &GameState| fingerprinter.borrow_mut().of(state) == state.fingerprint();
    let walk = undelve_core::testkit::Walk::new(playground().start()).runs(10).length(60);
    let law = |before: &GameState, _: &_, after: &GameState| {
        if agrees(after) && agrees(before) { Ok(()) } else { Err("the fingerprints differ") }
    };
    walk.check(|_, _, _| true, law).unwrap();
}
