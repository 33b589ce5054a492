//! A `start` that has been tampered with.

use data_encoding::BASE32_NOPAD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use serde_json::{Value, json};
use undelve_core::{
    Action, Decree, Game, GameState, HeroId, Memory, Registry, Setup, Size, Sources, step,
};
use undelve_replay::{Error, ErrorKind, Log, Note, Progress, Recorder, limits};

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
#[ignore = "slow; .ci/run runs it"]
fn a_start_that_unpacks_to_too_much_is_refused() {
    let unit = |json: Vec<u8>| match open(&json).unwrap_err().kind() {
        ErrorKind::TooLarge { unit, .. } => *unit,
        other => panic!("{other}"),
    };
    assert_eq!(unit(vec![b' '; limits::UNPACKED_START_BYTES + 1]), "bytes");
    assert_eq!(unit(b"[],".repeat(limits::START_VALUES / 2 + 1)), "values");
    let deep = format!("{{\"format\":1,\"content\":{}", "[".repeat(100_000));
    assert_eq!(unit(deep.into()), "levels of nesting");
}

#[test]
#[ignore = "slow; .ci/run runs it"]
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

fn nested(levels: usize) -> Value {
    (0..levels).fold(json!(1), |inner, _| json!({ "a": inner }))
}

#[test]
fn a_log_of_deeper_content_than_a_folder_may_now_have_opens() {
    let mut save = json!(meadow().to_save());
    save["content"]["creature"]["hero"]["extra"] = nested(300);
    let log = open(save.to_string().as_bytes()).unwrap();
    assert!(parse(Log::record(log.start(), []).to_text().unwrap()).unwrap().start() == log.start());
}

#[test]
fn a_start_that_would_not_read_back_is_not_written() {
    #[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
    struct Anything(Value);

    impl Memory for Anything {
        const NAME: &str = "anything";
    }

    let folder = tempfile::tempdir().unwrap();
    let refusal = |levels| {
        let start = GameState::new(&rules(), Setup::seed(1).remember(Anything(nested(levels))));
        Recorder::create(folder.path().join("a.log"), &start.unwrap()).unwrap_err().to_string()
    };
    assert!(refusal(520).ends_with("512 levels of nesting"), "{}", refusal(520));
    let unregistered = refusal(1);
    assert!(unregistered.contains("could not be read back") && unregistered.contains("anything"));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_note_or_an_action_that_would_not_read_back_is_not_written() {
    let deep = (0..200).fold(json!(1), |inner, _| json!([inner]));
    assert!(Note::new("deep", &deep).is_err());
    let mut game = Recorder::with_sink(String::new(), &meadow()).unwrap();
    let here = meadow().world().start();
    let nothing = (0..200).fold(json!([]), |inner, _| json!([inner]));
    for action in [
        Action::Wait.by(HeroId::FIRST).by(HeroId::FIRST),
        Action::Host(here, Decree::new(&nothing)),
    ] {
        assert!(game.play(action).is_err());
    }
    assert!(parse(game.sink()).unwrap().is_empty());
}

#[test]
fn a_log_notes_its_game_so_that_another_can_say_whose_it_is() {
    let sources =
        Sources::new().with("game", include_str!("game.toml")).with("bite", "strategy.bite = {}");
    let (own, other) = (
        Game::new("meadow", registry(), sources),
        Game::new("chess", Registry::new(), Sources::new()),
    );
    let played = log(&GameState::new(&own.ruleset().unwrap(), Setup::seed(1)).unwrap(), "e; e");
    let read = Log::parse("a", played.to_text().unwrap().as_bytes(), &own).unwrap();
    for log in [read.fork(1, &Progress::new()).unwrap(), read.seal(&Progress::new()).unwrap(), read]
    {
        assert_eq!((log.game(), log.notes().count()), (Some("meadow"), 0));
        let text = log.to_text().unwrap();
        let said = Log::parse("a", text.as_bytes(), &other).unwrap_err().to_string();
        assert!(said.contains("this is a log of the game \"meadow\""), "{said}");
    }
    let nameless = log(&meadow(), "e").to_text().unwrap();
    assert_eq!(Log::parse("a", nameless.as_bytes(), &own).unwrap().game(), None);
}
