//! Logs that other programs remove, replace or add to during play, and games that go on in copies.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use tempfile::TempDir;
use undelve_core::Action;
use undelve_replay::{ErrorKind, Log, Progress, Recorder, RelocationCause};

use crate::game::*;

fn wait(game: &mut Recorder, turns: usize) {
    (0..turns).for_each(|_| _ = game.play(Action::Wait).unwrap());
}

fn playing() -> (TempDir, PathBuf, Recorder) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("logs/game.log");
    let mut game = Recorder::create(&path, &meadow()).unwrap();
    wait(&mut game, 3);
    (folder, path, game)
}

fn assert_whole(game: &Recorder) {
    let log = Log::read(game.path(), &registry()).unwrap();
    assert_eq!((log.len(), &end(&log)), (game.actions(), game.state()));
}

fn moves(game: &mut Recorder) -> Vec<(RelocationCause, PathBuf)> {
    game.take_relocations().into_iter().map(|it| (it.cause, it.to)).collect()
}

fn append(path: &Path, text: &str) {
    File::options().append(true).open(path).unwrap().write_all(text.as_bytes()).unwrap();
}

/// As `sed -i` and most editors do it.
fn replace(path: &Path, edit: impl FnOnce(String) -> String) {
    fs::write(path.with_extension("new"), edit(fs::read_to_string(path).unwrap())).unwrap();
    fs::rename(path.with_extension("new"), path).unwrap();
}

/// Each thing that a game can do next has to notice.
const SEQUELS: [fn(&mut Recorder); 3] =
    [|game| wait(game, 2), |game| game.sync().unwrap(), |game| game.check().unwrap()];

#[test]
fn a_log_that_is_removed_is_written_again() {
    let removals: [fn(&Path); 3] = [
        |path| fs::remove_file(path).unwrap(),
        |path| fs::remove_dir_all(path.parent().unwrap()).unwrap(),
        |path| fs::rename(path, path.with_extension("old")).unwrap(),
    ];
    for (remove, sequel) in removals.into_iter().flat_map(|it| SEQUELS.map(|next| (it, next))) {
        let (_folder, path, mut game) = playing();
        remove(&path);
        sequel(&mut game);
        assert_whole(&game);
        assert_eq!(moves(&mut game), [(RelocationCause::Removed, path.clone())]);
        assert!(matches!(Recorder::resume(&path, &rules()).unwrap_err().kind(), ErrorKind::Locked));
    }
}

#[test]
fn a_change_to_comments_is_kept_and_play_goes_on_in_the_same_file() {
    let edits: [fn(&Path); 3] = [
        |path| append(path, "# mine\n"),
        |path| replace(path, |text| text.replace("# recorded", "# mine\n\n#")),
        |path| fs::write(path, format!("# mine\n{}", fs::read_to_string(path).unwrap())).unwrap(),
    ];
    for (edit, sequel) in edits.into_iter().flat_map(|it| SEQUELS.map(|next| (it, next))) {
        let (_folder, path, mut game) = playing();
        edit(&path);
        sequel(&mut game);
        wait(&mut game, 1);
        assert_whole(&game);
        assert_eq!((moves(&mut game), game.path()), (vec![], &*path));
        assert!(fs::read_to_string(&path).unwrap().contains("# mine\n"));
        assert!(matches!(Recorder::resume(&path, &rules()).unwrap_err().kind(), ErrorKind::Locked));
    }
}

#[test]
fn any_other_change_is_left_as_it_is_and_play_goes_on_beside_it() {
    let edits: [fn(&Path); 6] = [
        |path| append(path, "wait\n"),
        |path| append(path, "# no line end"),
        |path| replace(path, |text| text.replacen("\nwait\n", "\n", 1)),
        |path| replace(path, |text| text.replace('\n', "\r\n")),
        |path| fs::write(path, "").unwrap(),
        |path| fs::write(path, "a shopping list\n").unwrap(),
    ];
    for (edit, sequel) in edits.into_iter().flat_map(|it| SEQUELS.map(|next| (it, next))) {
        let (_folder, path, mut game) = playing();
        edit(&path);
        let theirs = fs::read(&path).unwrap();
        sequel(&mut game);
        assert_whole(&game);
        let beside = path.with_file_name("game-continued.log");
        assert_eq!(moves(&mut game), [(RelocationCause::Changed, beside)]);
        assert_eq!(fs::read(&path).unwrap(), theirs);
    }
}

#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_found_by_the_last_check() {
    let (_folder, path, mut game) = playing();
    let time = path.metadata().unwrap().modified().unwrap();
    fs::write(&path, fs::read_to_string(&path).unwrap().replace("\nwait\n", "\ndown\n")).unwrap();
    File::options().write(true).open(&path).unwrap().set_modified(time).unwrap();
    game.check().unwrap();
    assert_whole(&game);
    assert_ne!(game.path(), path);
}

#[test]
fn a_log_whose_folder_cannot_be_made_again_goes_on_elsewhere() {
    let (folder, path, mut game) = playing();
    fs::remove_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path.parent().unwrap(), "in the way").unwrap();
    wait(&mut game, 1);
    assert_whole(&game);
    assert!(!game.path().starts_with(folder.path()));
    assert_eq!(moves(&mut game), [(RelocationCause::Removed, game.path().into())]);
    fs::remove_file(game.path()).unwrap();
}

#[test]
fn a_private_log_stays_private_when_it_is_written_again() {
    use std::os::unix::fs::PermissionsExt;

    let (_folder, path, mut game) = playing();
    fs::set_permissions(&path, fs::Permissions::from_mode(0o600)).unwrap();
    fs::remove_file(&path).unwrap();
    wait(&mut game, 1);
    assert_eq!(path.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn resuming_an_old_version_that_replaced_a_log_finds_the_whole_game() {
    let (_folder, path, mut game) = playing();
    let old = fs::read_to_string(&path).unwrap();
    wait(&mut game, 2);
    replace(&path, |_| old);
    wait(&mut game, 2);
    let beside = game.path().to_owned();
    drop(game);
    let mut game = Recorder::resume(&path, &registry()).unwrap().recorder;
    assert_eq!((game.actions(), moves(&mut game)), (7, vec![(RelocationCause::WentOn, beside)]));
}

#[test]
fn a_typed_or_reencoded_log_goes_on_in_its_one_copy_every_time() {
    let recorded = log(&meadow(), "e").to_text().unwrap();
    for text in ["undelve-log 1\nseed 1\ne".into(), recorded.replace('\n', "\r\n")] {
        let folder = tempfile::tempdir().unwrap();
        let [path, copy] = ["game.log", "game-sealed.log"].map(|it| folder.path().join(it));
        fs::write(&path, text).unwrap();
        let causes = [RelocationCause::Copied, RelocationCause::WentOn, RelocationCause::WentOn];
        for (actions, cause) in (1..).zip(causes) {
            let mut game = Recorder::resume(&path, &rules()).unwrap().recorder;
            assert_eq!((game.actions(), moves(&mut game)), (actions, vec![(cause, copy.clone())]));
            wait(&mut game, 1);
            let again = Recorder::resume(&path, &rules()).unwrap_err();
            assert!(matches!(again.kind(), ErrorKind::Locked));
        }
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}

#[test]
fn of_several_copies_the_furthest_goes_on_unless_the_log_has_changed_since() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let typed = |actions: &str| format!("undelve-log 1\nseed 1\n{actions}");
    let sealed =
        |actions| parse(typed(actions)).unwrap().seal(&Progress::new()).unwrap().to_text().unwrap();
    let resume = |actions| {
        write("game.log", &typed(actions));
        let game = Recorder::resume(folder.path().join("game.log"), &rules()).unwrap().recorder;
        (game.path().file_name().unwrap().to_str().unwrap().to_owned(), game.actions())
    };
    write("game-sealed.log", &sealed("e\nwait"));
    write("game-sealed-2.log", &sealed("s\nwait\nwait\nwait"));
    write("game-sealed-4.log", &sealed("e\nwait\nwait"));
    assert_eq!(resume("e"), ("game-sealed-4.log".into(), 3));
    assert_eq!(resume("wait\ne"), ("game-sealed-3.log".into(), 2));
    assert_eq!(resume("wait"), ("game-sealed-5.log".into(), 1));
}
