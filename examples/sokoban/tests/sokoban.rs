//! The rules, the solver and the commands.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};

use sokoban::{LEVELS, Solution, game, levels, solve};
use undelve_core::testkit::Walk;
use undelve_core::{GameState, Setup};

const CLEAN: &str = " #####\n##   ##\n#  *  #\n# $#$ #\n# .@. #\n#######\n";

/// The exit code, and all that is printed.
fn run(binary: &str, folder: &Path, args: &[&str], input: &str) -> (i32, String) {
    let mut command = Command::new(binary);
    command.args(args).current_dir(folder).env("UNDELVE_HOME", folder);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

fn sokoban(level: impl AsRef<[u8]>, args: &[&str]) -> (i32, String) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("level.xsb"), level).unwrap();
    run(env!("CARGO_BIN_EXE_sokoban"), folder.path(), &[&["level.xsb"], args].concat(), "")
}

/// A search that shares nothing with the game, and prunes nothing.
fn fewest_moves(board: &str) -> Option<usize> {
    let squares = |symbols: &str| -> BTreeSet<i32> {
        let all = (0..).zip(board.lines()).flat_map(|(y, row)| (y * 100..).zip(row.chars()));
        all.filter(|it| symbols.contains(it.1)).map(|it| it.0).collect()
    };
    let (walls, goals) = (squares("#"), squares(".*+"));
    let start = (*squares("@+").first()?, squares("$*"));
    let (mut seen, mut waiting) = (BTreeSet::from([start.clone()]), VecDeque::from([(start, 0)]));
    while let Some(((at, crates), moves)) = waiting.pop_front() {
        if crates.is_subset(&goals) {
            return Some(moves);
        }
        for way in [-1, 1, -100, 100] {
            let (to, mut crates) = (at + way, crates.clone());
            let is_stuck =
                crates.remove(&to) && (walls.contains(&(to + way)) || !crates.insert(to + way));
            if !walls.contains(&to) && !is_stuck && seen.insert((to, crates.clone())) {
                waiting.push_back(((to, crates), moves + 1));
            }
        }
    }
    None
}

#[test]
fn each_level_is_solved_in_the_fewest_moves() {
    let boards: Vec<_> =
        LEVELS.split("\n\n").skip(1).map(|it| it.split_once('\n').unwrap().1).collect();
    assert_eq!(boards.len(), levels(LEVELS).unwrap().len());
    for (number, board) in (1..).zip(boards) {
        let level = ["--level", &number.to_string()];
        let (code, moves) = sokoban(LEVELS, &[&level[..], &["--solve"]].concat());
        assert_eq!(
            (code, Some(moves.trim().len())),
            (0, fewest_moves(board)),
            "level {number}: {moves}"
        );
        assert_eq!(sokoban(LEVELS, &[&level[..], &["--moves", &moves]].concat()).0, 0);
    }
}

#[test]
fn a_level_may_be_impossible_or_solved_already() {
    let solution = |text| solve(&levels(text).unwrap()[0]).unwrap();
    assert_eq!(solution("######\n#@ .$#\n######"), Solution::Impossible);
    assert_eq!(solution("#####\n#@* #\n#####"), Solution::Moves(String::new()));
    assert_eq!(solution("######\n#+$ .#\n######"), Solution::Moves("RR".into()));
}

#[test]
fn moves_exit_with_what_came_of_them() {
    let hall = "########\n#@ $ . #\n########";
    let codes =
        ["rRR", "R r\nr", "rr", "", "l", "rrrl", "rx"].map(|it| sokoban(hall, &["--moves", it]).0);
    assert_eq!(codes, [0, 0, 1, 1, 2, 2, 2]);
    let (code, said) = sokoban("#######\n#@$$..#\n#######", &["--moves", "r"]);
    assert_eq!((code, &*said), (2, "sokoban: move 1, 'r', is refused: The crate will not move.\n"));
}

#[test]
fn levels_are_read_as_collections_write_them() {
    let variants = [
        format!("; 1\n\nLevel 1\n{CLEAN}Title: Out & back\nAuthor: A. Person\n"),
        format!("# Level 1\n#1\n1.\n-----\n***\n\n{CLEAN}\n########\n"),
        CLEAN.replace(' ', "-"),
        CLEAN.replace(' ', "_").replace('\n', "__\r\n"),
        CLEAN.replace('\n', "  ; a row\r"),
        "-5#|2#3-2#|#2-*2-#|#-$#$-#|#-.@.-#|7#".into(),
    ];
    for text in variants {
        assert_eq!(levels(&text), levels(CLEAN), "{text}");
    }
    let wide: Vec<_> =
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in
        [[b"; Andr\xe9\n", CLEAN.as_bytes()].concat(), format!("\u{feff}{CLEAN}").into(), wide]
    {
        assert_eq!(sokoban(bytes, &["--moves", "l"]), (1, "Not solved after 1 move.\n".into()));
    }
}

#[test]
fn a_faulty_level_names_its_fault() {
    for (text, words) in [
        (CLEAN.replace('*', "o"), "line 3: 'o'"),
        (CLEAN.replace('@', " "), "0 players"),
        (CLEAN.replace('*', "$"), "3 crates but 2 goals"),
        ("no board".into(), "no level"),
    ] {
        let (code, said) = sokoban(text, &["--solve"]);
        assert!(code == 2 && said.contains(words), "{said}");
    }
    assert!(sokoban(CLEAN, &["--level", "2", "--solve"]).1.contains("only 1 level"));
}

#[test]
fn the_engines_laws_hold() {
    let rules = game(&levels(CLEAN).unwrap()[0]).ruleset().unwrap();
    assert!(rules.warnings().is_empty(), "{:?}", rules.warnings());
    Walk::new(GameState::new(&rules, Setup::seed(0)).unwrap())
        .runs(8)
        .arbitrary(10)
        .check_laws()
        .unwrap();
}

#[test]
fn undo_outlasts_quitting_and_the_log_verifies() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, binary) = (folder.path(), env!("CARGO_BIN_EXE_sokoban"));
    fs::write(folder.join("hall.xsb"), "########\n# @$ . #\n########").unwrap();
    let wandering = format!("{}e\n", "w\ne\n".repeat(600));
    assert_eq!(run(binary, folder, &["hall.xsb", "--plain", "--log", "a.log"], &wandering).0, 0);
    let (code, said) = run(binary, folder, &["resume", "--plain"], "undo\nrecall 1200\ne\ne\n");
    assert!(code == 0 && said.contains("You take back 1200 moves."), "{said}");
    let (code, said) = run(env!("CARGO_BIN_EXE_sokoban-replay"), folder, &["verify", "a.log"], "");
    assert!(code == 0 && said.starts_with("ok: 1205 actions, turn 2, solved"), "{said}");
}
