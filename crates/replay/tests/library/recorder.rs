//! Recording and resuming.

use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use tempfile::TempDir;
use undelve_core::{Action, Mind, Ruleset, Senses, Sources, Strategy};
use undelve_replay::files::write_file;
use undelve_replay::{ErrorKind, Existing, Log, Note, PlayError, Progress, Recorder, limits};

use crate::game::*;

fn scratch() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.log");
    (folder, path)
}

fn note(value: &str) -> Note {
    Note::new("seat", &value).unwrap()
}

#[test]
fn each_accepted_action_is_in_the_file_when_play_returns() {
    let (_folder, path) = scratch();
    let mut game = Recorder::create(&path, &meadow()).unwrap();
    let played = wander(&meadow(), 70, 30);
    for action in played.actions() {
        game.play(action.clone()).unwrap();
        assert!(matches!(game.play(Action::Ascend), Err(PlayError::Rejected(_))));
        assert_eq!(Log::read(&path, &registry()).unwrap().len(), game.actions());
    }
    game.check().unwrap();
    game.check().unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(text, played.to_text().unwrap());
    let checks = (1..).zip(text.lines()).filter(|(_, line)| line.starts_with("check "));
    assert_eq!(checks.map(|(line, _)| line).collect::<Vec<_>>(), [4 + 64 + 1, 4 + 70 + 2]);
}

#[test]
fn a_log_is_never_overwritten_and_has_one_writer() {
    let (folder, path) = scratch();
    let game = Recorder::create(&path, &meadow()).unwrap();
    let before = fs::read(&path).unwrap();
    assert!(matches!(Recorder::create(&path, &meadow()).unwrap_err().kind(), ErrorKind::Exists));
    assert!(matches!(Recorder::resume(&path, &rules()).unwrap_err().kind(), ErrorKind::Locked));
    let replaced = write_file(&path, b"", Existing::Replace);
    assert!(matches!(replaced.unwrap_err().kind(), ErrorKind::Locked));
    assert_eq!(fs::read(&path).unwrap(), before);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "no draft is left");
    drop(game);
    assert_eq!(Recorder::resume(&path, &rules()).unwrap().recorder.path(), path);
}

#[test]
#[cfg(unix)]
fn a_file_that_is_replaced_keeps_its_permissions_and_its_link() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let (folder, path) = scratch();
    let link = folder.path().join("link");
    fs::write(&path, "old").unwrap();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    symlink(&path, &link).unwrap();
    write_file(&link, b"new", Existing::Replace).unwrap();
    assert!(link.is_symlink());
    assert_eq!(fs::read_to_string(&path).unwrap(), "new");
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_log_cut_at_any_byte_opens_at_its_last_whole_action_and_resumes() {
    let (_folder, path) = scratch();
    let mut game = Recorder::create(&path, &meadow()).unwrap();
    // Each length of the file at which it was whole, and the state then.
    let mut whole = vec![(0, 0, meadow())];
    for (count, action) in (1..).zip(actions(r#"ne; se; recall 1; join "Zoë #1"; wait"#)) {
        game.play_with(action, &[note("a"), note("b")]).unwrap();
        whole.push((path.metadata().unwrap().len() as usize, count, game.state().clone()));
        game.comment("déjà vu").unwrap();
    }
    game.check().unwrap();
    drop(game);
    let bytes = fs::read(&path).unwrap();
    let header = bytes.iter().position(|byte| *byte == b'#').unwrap();
    for cut in header - 1..=bytes.len() {
        fs::write(&path, &bytes[..cut]).unwrap();
        let mut resumed = Recorder::resume(&path, &registry()).unwrap();
        let (_, count, state) = whole.iter().rfind(|it| it.0 <= cut).unwrap();
        assert_eq!(resumed.recorder.state(), state, "cut at {cut}");
        assert_eq!(resumed.log.notes().count(), 2 * count, "cut at {cut}");
        let looks_whole = cut >= bytes.len() - 1 || cut < header;
        let looks_new = *count == 0 && bytes[..cut].ends_with(b"\n") && cut < header + 30;
        assert_eq!(resumed.log.warning().is_none(), looks_whole || looks_new, "cut at {cut}");
        resumed.recorder.play(Action::Wait).unwrap();
        resumed.recorder.check().unwrap();
        let again = Log::read(&path, &registry()).unwrap();
        assert_eq!((again.len(), again.notes().count()), (count + 1, 2 * count), "cut at {cut}");
        assert_eq!((&end(&again), again.warning()), (resumed.recorder.state(), None));
    }
}

#[test]
fn a_typed_or_reencoded_log_goes_on_in_a_sealed_copy() {
    let recorded = log(&meadow(), "e").to_text().unwrap();
    let texts = ["undelve-log 1\nseed 1\ne".into(), recorded.replace('\n', "\r\n")];
    let (folder, path) = scratch();
    for (text, copy) in texts.iter().zip(["game-sealed.log", "game-sealed-2.log"]) {
        fs::write(&path, text).unwrap();
        let mut game = Recorder::resume(&path, &rules()).unwrap().recorder;
        game.play(Action::Wait).unwrap();
        assert_eq!(game.path(), folder.path().join(copy));
        assert_eq!(end(&Log::read(game.path(), &registry()).unwrap()), *game.state());
        assert_eq!((game.actions(), &fs::read_to_string(&path).unwrap()), (2, text));
    }
}

#[test]
fn a_log_that_diverges_is_not_resumed_or_changed() {
    let (_folder, path) = scratch();
    let text = log(&meadow(), "e").to_text().unwrap() + "up\ntorn";
    fs::write(&path, &text).unwrap();
    let error = Recorder::resume(&path, &rules()).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::Diverged(_)) && error.line() == Some(7), "{error}");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn notes_hold_any_text_and_only_a_fork_drops_them() {
    let (_folder, path) = scratch();
    let mut game = Recorder::create(&path, &meadow()).unwrap();
    let awkward = "# \"é\"\n\u{2028}\x1b";
    game.note(note("first")).unwrap();
    game.comment("one\nwait\r").unwrap();
    game.play_with(Action::Wait, &[note(awkward)]).unwrap();
    game.play_with(Action::Ascend, &[note("rejected")]).unwrap_err();
    let log = Log::read(&path, &registry()).unwrap();
    let notes = |log: Log| -> Vec<(usize, String)> {
        let again = parse(log.to_text().unwrap()).unwrap();
        again.notes().map(|(moment, note)| (moment, note.value().unwrap())).collect()
    };
    assert_eq!(log.len(), 1);
    assert_eq!(
        notes(log.seal(&Progress::new()).unwrap()),
        [(0, "first".into()), (1, awkward.into())]
    );
    assert_eq!(notes(log.fork(1, &Progress::new()).unwrap()), []);
    assert!(Note::new("two words", &1).is_err());
}

#[test]
fn what_cannot_be_written_is_not_played() {
    let (_folder, path) = scratch();
    let mut game = Recorder::create(&path, &meadow()).unwrap();
    let before = fs::read(&path).unwrap();
    let long = note(&"x".repeat(limits::LINE_BYTES));
    assert!(matches!(game.play_with(Action::Wait, &[long]), Err(PlayError::Log(_))));
    assert_eq!((game.state(), fs::read(&path).unwrap()), (&meadow(), before));
    let below_a_file = Recorder::create(path.join("game.log"), &meadow()).unwrap_err();
    assert!(matches!(below_a_file.kind(), ErrorKind::Io(_)));
}

#[test]
fn an_action_that_crashes_the_game_is_noted() {
    #[derive(serde::Deserialize)]
    struct Crash;

    impl Strategy for Crash {
        fn choose(&self, _: &Senses<'_>, _: &mut Mind<'_>) -> Action {
            panic!("a bug in a strategy")
        }
    }

    let imp = "strategy.crash = {}\ncreature.imp = { strategy = 'crash', stats.health = 1 }";
    let sources = Sources::new().with("game", include_str!("game.toml")).with("imp", imp);
    let rules = Ruleset::new(&sources, &registry().strategy::<Crash>("crash")).unwrap();
    let (_folder, path) = scratch();
    let mut game =
        Recorder::create(&path, &scenario(&rules, "@.i").key('i', "imp").start()).unwrap();
    catch_unwind(AssertUnwindSafe(|| (0..2).for_each(|_| _ = game.play(Action::Wait))))
        .unwrap_err();
    assert!(fs::read_to_string(&path).unwrap().ends_with("\n# the game crashed on: wait\n"));
}

#[test]
fn taking_over_plays_on_in_a_fork() {
    let (_folder, path) = scratch();
    let fork = log(&meadow(), "70*wait").fork(63, &Progress::new()).unwrap();
    fork.save(&path, Existing::Keep).unwrap();
    let mut game = Recorder::resume(&path, &registry()).unwrap().recorder;
    game.play("e".parse().unwrap()).unwrap();
    let log = Log::read(&path, &registry()).unwrap();
    assert_eq!((log.forked_at(), log.len(), log.warning()), (Some(63), 64, None));
    assert_eq!(end(&log), *game.state());
}
