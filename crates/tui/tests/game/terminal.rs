//! The real binary in a pseudo-terminal: its log, and every way out.

use std::fs;
use std::path::Path;

use tempfile::TempDir;
use undelve_core::{Action, GameState, Setup, standard, step};
use undelve_replay::Log;

use crate::harness::{Pty, ends_with_a_check};

const NEW: [&str; 5] = ["--seed", "42", "--log", "game.log", "--no-animation"];

fn begin(home: &TempDir) -> Pty {
    let mut game = Pty::spawn(home.path(), &NEW);
    game.expect("turn 0").expect("help");
    game
}

/// A log's actions and last state, once every check in it has passed.
fn verify(log: &Path) -> (Vec<String>, GameState) {
    let log = Log::read(log, &standard::ruleset()).unwrap();
    assert_eq!(log.warning().and_then(|it| it.torn_line()), None);
    (log.actions().map(Action::to_string).collect(), log.replay().finish().unwrap())
}

#[test]
fn a_game_is_played_saved_resumed_and_verified() {
    let home = TempDir::new().unwrap();
    let log = home.path().join("game.log");
    let mut game = begin(&home);
    game.expect("100% fame").send("...").expect("turn 3");
    assert_eq!(verify(&log).0, ["wait"; 3], "the log is written before the frame");
    game.send("R").expect("Recall: 1 turn ago").send("\x1b[D").expect("2 turns ago");
    game.send("\r").expect("Time runs back").expect("turn 1");
    game.send("Q").expect("Save and quit?").send("y");
    assert_eq!(game.exit(), 0);
    assert!(game.is_restored() && game.text().contains("game.log") && ends_with_a_check(&log));

    let mut game = Pty::spawn(home.path(), &["resume"]);
    game.expect("turn 1").send("5").expect("turn 2").send("o");
    game.until("exploring", |screen| !screen.contents().contains("turn 2")).send("Qy");
    assert_eq!(game.exit(), 0);

    let (actions, end) = verify(&log);
    assert_eq!(actions[..5], ["wait", "wait", "wait", "recall 2", "wait"]);
    assert!(actions.len() > 5);
    let start = GameState::new(&standard::ruleset(), Setup::seed(42)).unwrap();
    assert_eq!(end, actions.iter().fold(start, |state, it| step(&state, it.parse().unwrap())));
}

#[test]
fn signals_and_ctrl_c_leave_a_whole_log_and_a_usable_terminal() {
    for way in ["TERM", "HUP", "INT", "\x03"] {
        let home = TempDir::new().unwrap();
        let mut game = begin(&home);
        game.send(".?").expect("Rules");
        assert!(!game.is_restored());
        if way == "\x03" {
            game.send(way)
        } else {
            game.signal(way)
        };
        assert_eq!(game.exit(), 0, "{way:?}");
        let log = home.path().join("game.log");
        assert!(game.is_restored() && game.text().contains("game.log"), "{way:?}");
        assert!(ends_with_a_check(&log) && verify(&log).0 == ["wait"], "{way:?}");
    }
}

#[test]
fn suspending_gives_the_terminal_back_until_the_game_continues() {
    let home = TempDir::new().unwrap();
    let mut game = begin(&home);
    game.send("\x1a").until("the main screen", |screen| !screen.alternate_screen());
    let state =
        format!("ps -o stat= -p {0} 2>/dev/null || cut -d' ' -f3 /proc/{0}/stat", game.pid());
    let state = || std::process::Command::new("sh").args(["-c", &state]).output().unwrap().stdout;
    assert!((0..10_000).any(|_| state().contains(&b'T')), "it stops");
    game.signal("CONT").expect("turn 0").send(".").expect("turn 1").send("Qy");
    assert_eq!(game.exit(), 0);
    assert!(game.is_restored());
}

#[test]
fn a_log_is_never_overwritten_or_written_by_two() {
    let home = TempDir::new().unwrap();
    let mut game = begin(&home);
    game.send(".").expect("turn 1");
    let before = fs::read(home.path().join("game.log")).unwrap();
    for (args, cause) in [(&NEW[..], "never overwrites"), (&["resume"], "another game is writing")]
    {
        let mut second = Pty::spawn(home.path(), args);
        assert_eq!(second.exit(), 2);
        assert!(second.text().contains(cause), "{}", second.text());
    }
    assert_eq!(fs::read(home.path().join("game.log")).unwrap(), before);
}

#[test]
fn the_game_stops_when_its_log_cannot_be_written() {
    let home = TempDir::new().unwrap();
    let log = home.path().join("game.log");
    let mut game = begin(&home);
    game.send("Qy").exit();
    // Room for less than two more blocks, of the 512 bytes that `ulimit` counts in.
    let blocks = fs::metadata(&log).unwrap().len() / 512 + 2;
    let script = format!("ulimit -f {blocks}; exec \"$0\" resume --no-animation");
    let mut game = Pty::run(home.path(), &["sh", "-c", &script, Pty::BINARY]);
    game.expect("turn 0").send(&".".repeat(300));
    assert_eq!(game.exit(), 2);
    assert!(
        game.is_restored() && game.text().contains("the log cannot be written"),
        "{}",
        game.text()
    );
    assert!((1..300).contains(&verify(&log).0.len()));
}

#[test]
fn bad_files_and_names_are_explained_and_left_alone() {
    let home = TempDir::new().unwrap();
    let (log, toml) = ("undelve-log 1\nseed 1\nwait\nwiat\x1b[31m\n", "[item.mop]\nglyf = '/'\n");
    fs::write(home.path().join("bad.log"), log).unwrap();
    fs::create_dir(home.path().join("mod")).unwrap();
    fs::write(home.path().join("mod/mop.toml"), toml).unwrap();
    for (args, cause) in [
        (&["resume", "bad.log"][..], "bad.log:4"),
        (&["resume", "missing.log"], "missing.log"),
        (&["resume"], "no game to resume"),
        (&["--content", "mod"], "mop.toml:2"),
        (&["--seed", "1", "--gear", "mop"], "choose from"),
    ] {
        let mut game = Pty::spawn(home.path(), args);
        assert_eq!(game.exit(), 2, "{args:?}");
        assert!(game.text().contains(cause) && !game.output.contains(&0x1b), "{}", game.text());
    }
    assert_eq!(fs::read_to_string(home.path().join("bad.log")).unwrap(), log);
    assert!(!home.path().join("logs").exists());
}

#[test]
fn each_terminal_is_sent_only_what_it_has() {
    let run = |environment: &str| {
        let home = TempDir::new().unwrap();
        let script = format!("{environment} exec \"$0\" --seed 42 --no-animation");
        let mut game = Pty::run(home.path(), &["sh", "-c", &script, Pty::BINARY]);
        game.expect("help").send("M").expect("Map: surface").send("\x03").exit();
        String::from_utf8(game.output.clone()).unwrap()
    };
    let has = |output: &str| [";38;2;", ";38;5;", ";40m"].map(|it| output.contains(it));
    assert_eq!(has(&run("COLORTERM=truecolor"))[..2], [true, false]);
    assert_eq!(has(&run("TERM=xterm-256color"))[..2], [false, true]);
    assert_eq!(has(&run("TERM=xterm")), [false, false, true]);
    assert_eq!(has(&run("COLORTERM=truecolor NO_COLOR=1")), [false; 3]);
    assert!(run("LC_ALL=C").is_ascii());
}

#[test]
fn it_plays_on_through_any_resizing() {
    let home = TempDir::new().unwrap();
    let mut game = begin(&home);
    for (turn, (width, height)) in (1..).zip([(0, 0), (1, 1), (7, 3), (200, 60)]) {
        game.resize(width, height).send(".").resize(80, 24).expect(&format!("turn {turn}"));
    }
    assert_eq!(game.send("Qy").exit(), 0);
}

#[test]
fn no_key_waits_for_the_next_after_a_resize() {
    let home = TempDir::new().unwrap();
    let mut game = begin(&home);
    for turn in 1..=100 {
        game.resize(81, 25).resize(80, 24).send(".").expect(&format!("turn {turn}"));
    }
}

#[test]
fn a_long_paste_is_read_to_its_end() {
    let home = TempDir::new().unwrap();
    let redraws = "\x0c".repeat(3000);
    begin(&home).send(&format!("{redraws}.")).expect("turn 1");
}

#[test]
fn a_log_is_watched_from_a_pipe() {
    let home = TempDir::new().unwrap();
    let script = r#"printf 'undelve-log 1\nseed 1\nwait\n' | "$0" watch - --at 0"#;
    let mut game = Pty::run(home.path(), &["sh", "-c", script, Pty::BINARY]);
    game.expect("0 of 1").send("l").expect("1 of 1").send("q");
    assert_eq!(game.exit(), 0);
}

#[test]
fn completions_are_printed() {
    let home = TempDir::new().unwrap();
    let mut shell = Pty::spawn(home.path(), &["completions", "bash"]);
    assert_eq!(shell.exit(), 0);
    assert!(String::from_utf8_lossy(&shell.output).contains("--ghost"));
}

#[test]
fn the_middle_of_the_keypad_waits_and_a_resize_after_it_is_drawn() {
    let home = TempDir::new().unwrap();
    let mut game = begin(&home);
    game.send("\x1b[E").expect("turn 1").resize(120, 40);
    game.until("the hints on the new last row", |it| {
        it.rows(0, 120).last().unwrap().contains("help")
    });
}

#[test]
fn a_dumb_terminal_gets_the_plain_mode() {
    let home = TempDir::new().unwrap();
    let mut game =
        Pty::run(home.path(), &["sh", "-c", "TERM=dumb exec \"$0\" --seed 42", Pty::BINARY]);
    game.expect("Turn 0.").send("wait\n").expect("Turn 1.").send("quit\n");
    assert_eq!(game.exit(), 0);
    assert!(!game.output.contains(&0x1b));
}

#[test]
fn a_log_that_is_removed_during_play_is_whole_at_the_end() {
    let home = TempDir::new().unwrap();
    let mut game = begin(&home);
    game.send("..").expect("turn 2");
    fs::remove_file(home.path().join("game.log")).unwrap();
    game.send("...").expect("turn 5").send("Qy");
    assert_eq!(game.exit(), 0);
    let log = crate::harness::home_at(home.path()).last_log().unwrap();
    assert_eq!(verify(&log).0, ["wait"; 5]);
    assert!(game.text().contains(log.file_name().unwrap().to_str().unwrap()), "{}", game.text());
}
