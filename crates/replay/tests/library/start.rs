//! A `start` that has been tampered with.

use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::{Value, json};
use undelve_core::{Action, GameState, Setup, Size, step};
use undelve_replay::{Error, ErrorKind, Log, limits};

use crate::game::*;

/// Packs a start as the documentation says, apart from the library.
fn open(json: &[u8]) -> Result<Log, Error> {
    let word = BASE32_NOPAD.encode(&compress_to_vec_zlib(json, 1));
    Log::parse("game.log", format!("undelve-log 1\nstart {word}\n").as_bytes(), &registry())
}

fn numbers(json: &Value, path: String) -> Vec<String> {
    match json {
        Value::Number(_) => vec![path],
        Value::Array(items) => {
            (0..).zip(items).flat_map(|(i, it)| numbers(it, format!("{path}/{i}"))).collect()
        }
        Value::Object(fields) => {
            fields.iter().flat_map(|(key, it)| numbers(it, format!("{path}/{key}"))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn any_changed_number_is_refused_or_gives_a_valid_game() {
    let state = end(&log(&meadow(), "e; e; take"));
    let save = json!(state.to_save());
    assert_eq!(*open(save.to_string().as_bytes()).unwrap().start(), state);
    let mut refused = 0;
    for path in numbers(&save, String::new()) {
        for number in [json!(0), json!(-1), json!(u32::MAX), json!(u64::MAX)] {
            let mut tampered = save.clone();
            *tampered.pointer_mut(&path).unwrap() = number;
            match open(tampered.to_string().as_bytes()) {
                Ok(log) => step(log.start(), Action::Wait).check_invariants().unwrap(),
                Err(error) => {
                    assert!(matches!(error.kind(), ErrorKind::Start(_)), "{path}: {error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(refused > 100, "{refused}");
}

#[test]
fn a_changed_letter_or_a_cut_is_noticed() {
    let text = log(&meadow(), "e").to_text().unwrap();
    let word = text.lines().nth(2).unwrap().strip_prefix("start ").unwrap();
    for at in (0..word.len()).step_by(97) {
        let other = if &word[at..=at] == "a" { "b" } else { "a" };
        for damaged in [[&word[..at], other, &word[at + 1..]].concat(), word[..at].into()] {
            let error = parse(text.replace(word, &damaged)).unwrap_err();
            assert!(error.to_string().starts_with("game.log:3: the game cannot start"), "{error}");
        }
    }
}

#[test]
fn a_start_that_unpacks_to_too_much_is_refused() {
    let unit = |json: Vec<u8>| match open(&json).unwrap_err().kind() {
        ErrorKind::TooLarge { unit, .. } => *unit,
        other => panic!("{other}"),
    };
    assert_eq!(unit(vec![b' '; limits::UNPACKED_START_BYTES + 1]), "bytes");
    assert_eq!(unit(b"[0,".repeat(limits::START_VALUES / 2 + 1)), "values");
    let deep = format!("{{\"format\":1,\"content\":{}", "[".repeat(100_000));
    assert!(open(deep.as_bytes()).unwrap_err().to_string().contains("recursion limit"));
}

#[test]
fn the_largest_world_with_a_full_history_is_within_the_limits() {
    let start = GameState::new(&rules(), Setup::seed(1).size(Size::MAX)).unwrap();
    let state = actions("45*e").into_iter().fold(start, |state, action| step(&state, action));
    assert!(state.world_at(40).is_some());
    assert!(*parse(Log::record(&state, []).to_text().unwrap()).unwrap().start() == state);
}

#[test]
fn a_log_of_another_game_says_what_is_missing() {
    let text = log(&meadow(), "e").to_text().unwrap();
    let error = Log::parse("a", text.as_bytes(), &undelve_core::Registry::new()).unwrap_err();
    assert!(error.to_string().contains("bite"), "{error}");
}
