//! Beside each batch of logs is `verified.jsonl`: what `undelve-replay verify --json` said of them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::PathBuf;
use std::sync::LazyLock;

use serde_json::Value;
use undelve_core::{GameState, standard};
use undelve_replay::{Log, Recorder, Summary, in_parallel};

use crate::{behaviours, files, play_on};

pub struct Replayed {
    pub log: Log,
    /// The state before the last action, and before each that [`behaviours`] cites.
    pub before: BTreeMap<usize, GameState>,
    pub end: GameState,
}

/// Every log, played once with all of its checks.
pub static LOGS: LazyLock<BTreeMap<PathBuf, Replayed>> = LazyLock::new(|| {
    let cited = behaviours::citations();
    let replay = |file: PathBuf| {
        let log = Log::read(&file, &standard::registry()).unwrap();
        assert!(log.warning().is_none(), "{file:?} is not whole");
        let cited = cited.iter().filter(|it| it.log == file).map(|it| it.action);
        let wanted: BTreeSet<_> = cited.chain([log.len()]).collect();
        let (mut replay, mut before) = (log.replay(), BTreeMap::new());
        for number in wanted {
            before.insert(number, replay.play_to(number - 1).unwrap().clone());
        }
        let end = replay.finish().unwrap();
        (file, Replayed { log, before, end })
    };
    let mut logs = BTreeMap::new();
    let keep = |(file, replayed)| {
        logs.insert(file, replayed);
        Ok::<_, ()>(())
    };
    in_parallel(files("logs", "log").into_iter(), replay, keep).unwrap();
    logs
});

#[test]
fn every_log_ends_as_it_did() {
    let mut verified = BTreeSet::new();
    for list in files("logs", "jsonl") {
        for line in fs::read_to_string(&list).unwrap().lines() {
            let then: Value = serde_json::from_str(line).unwrap();
            let file = list.with_file_name(then["file"].as_str().unwrap());
            let Replayed { log, end, .. } = &LOGS[&file];
            let now = serde_json::to_value(Summary::new(end, log.len())).unwrap();
            for key in ["actions", "turn", "outcome", "fingerprint"] {
                assert_eq!(now[key], then[key], "the {key} of {file:?}");
            }
            end.check_invariants().unwrap();
            verified.insert(file);
        }
    }
    assert!(verified.iter().eq(LOGS.keys()));
}

#[test]
fn the_logs_hold_every_ending_nested_recalls_a_party_and_custom_content() {
    let endings: BTreeSet<_> = LOGS.values().map(|it| it.end.outcome().name()).collect();
    assert!(endings.is_superset(&["died", "outraced", "playing", "won"].into()), "{endings:?}");
    assert!(LOGS.values().any(|it| it.end.ledger().seats().count() > 1));
    let is_custom = |it: &Replayed| it.end.ruleset().content().prototype("ink-weasel").is_some();
    assert!(LOGS.values().any(is_custom));
    assert!(LOGS.values().any(|it| it.end.world().size().top() > 0), "none makes a level");
    // One recall goes back past the turn that another returned to.
    let nests = |it: &&Replayed| {
        let steps = it.log.replay().map(Result::unwrap);
        let recalls = steps.filter(|it| it.state.ledger().recalls() > it.before.ledger().recalls());
        !recalls.map(|it| it.state.turn()).is_sorted()
    };
    assert!(LOGS.values().filter(|it| it.log.len() < 500).any(|it| nests(&it)));
}

#[test]
fn every_game_can_be_played_on_from_its_last_move_and_saved() {
    for (file, Replayed { log, before, .. }) in LOGS.iter() {
        let (_, end) = play_on(&before[&log.len()]);
        let loaded = GameState::from_save(end.to_save(), &standard::registry()).unwrap();
        assert_eq!(loaded, end, "{file:?}");
    }
}

#[test]
fn an_unfinished_log_resumes_and_only_grows() {
    let folder = tempfile::tempdir().unwrap();
    let unfinished: Vec<_> = LOGS.iter().filter(|(_, it)| !it.end.is_over()).collect();
    assert!(unfinished.len() >= 3);
    for (file, Replayed { end, .. }) in unfinished {
        let (copy, old) = (folder.path().join("game.log"), fs::read(file).unwrap());
        fs::write(&copy, &old).unwrap();
        let mut recorder = Recorder::resume(&copy, &standard::registry()).unwrap().recorder;
        assert_eq!(recorder.state(), end);
        let (actions, further) = play_on(end);
        for action in actions {
            recorder.play(action).unwrap();
        }
        recorder.check().unwrap();
        assert!(fs::read(&copy).unwrap().starts_with(&old), "{file:?}");
        let log = Log::read(&copy, &standard::registry()).unwrap();
        assert_eq!(log.replay().finish().unwrap(), further, "{file:?}");
    }
}
