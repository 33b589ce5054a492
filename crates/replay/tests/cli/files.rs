//! How commands treat files and pipes.

use std::io::Read;

use crate::Desk;

const TYPED: &str = "undelve-log 1\nseed 42\nwait\nwait\nrecall 1";

#[test]
fn a_dash_is_standard_input_and_output() {
    let desk = Desk::new();
    let sealed = desk.pipe("seal -", TYPED).out;
    assert!(sealed.lines().nth(2).unwrap().starts_with("start "));
    let [typed, sealed] = [TYPED, &sealed].map(|text| desk.pipe("verify - --json", text).json());
    assert_eq!((&typed, &typed[0]["actions"]), (&sealed, &3.into()));
    let ran = desk.pipe("verify -", "undelve-log 1\nseed 1\nwiat\n");
    assert!(ran.status == 2 && ran.err.starts_with("error: standard input:3: "), "{}", ran.err);
}

#[test]
fn nothing_is_overwritten_unless_told() {
    let desk = Desk::new();
    let before = desk.read("fall.log");
    for command in ["seal", "fork", "hindsight", "export", "shrink"] {
        let condition = if command == "shrink" { " died" } else { "" };
        let ran = desk.run(&format!("{command} fall.log{condition} -o fall.log"));
        assert!(ran.status == 2 && ran.err.contains("--force"), "{command}: {}", ran.err);
    }
    assert_eq!(desk.read("fall.log"), before);
    desk.json("fork fall.log");
    assert_eq!(desk.json("fork fall.log")[0]["file"], "fall-fork-2.log");
    desk.json("fork fall.log --at 2 -o fall.log --force");
    assert_eq!(desk.json("verify fall.log")[0]["actions"], 2);
}

#[test]
fn a_torn_log_verifies_with_a_warning() {
    let desk = Desk::new();
    let text = desk.read("fall.log");
    desk.write("torn.log", &text[..text.find("ump e").unwrap()]);
    let ran = desk.run("verify torn.log --json");
    assert_eq!((ran.status, &ran.json()[0]["actions"]), (0, &6.into()));
    assert_eq!(
        ran.err,
        "warning: torn.log:11: dropped a torn last line; the log ends at action 6\n"
    );
}

#[test]
fn a_log_that_diverges_is_of_use_up_to_that_point() {
    let desk = Desk::new();
    desk.write("bad.log", &desk.read("fall.log").replace("\ntake\n", "\nup\n"));
    for command in
        ["show bad.log --at 2", "fork bad.log --at 2", "export bad.log", "find bad.log moved"]
    {
        desk.json(command);
    }
    for command in ["show bad.log", "fork bad.log --at 3", "seal bad.log", "find bad.log died"] {
        assert_eq!(desk.run(command).status, 1, "{command}");
    }
}

#[test]
fn a_content_folder_changes_the_game_or_names_its_mistake() {
    let desk = Desk::new();
    desk.write("typed.log", TYPED);
    desk.write("mod/hero/health.toml", "\u{feff}[creature.hero]\r\nstats.health = 777\r\n");
    for (name, text) in undelve_core::standard::sources().files() {
        desk.write(&format!("mod/{name}"), text);
    }
    desk.json("seal typed.log --content mod");
    assert_eq!(desk.json("show typed-sealed.log")[0]["view"]["me"]["max_health"], 777);
    desk.write("mod/typo.toml", "\n[creature.hero]\nglyf = 'x'\n");
    let ran = desk.run("sim --seeds 1 --content mod");
    assert!(ran.status == 2 && ran.err.contains("typo.toml:3: "), "{}", ran.err);
    assert!(desk.run("sim --seeds 1 --content gone").err.starts_with("error: gone: "));
}

#[test]
fn work_that_a_closed_pipe_cuts_short_ends_quietly_and_is_no_success() {
    let desk = Desk::new();
    let endless = "sim --seeds 0..18446744073709551615 --bot idle --max-actions 0";
    let mut child = desk.command(endless).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(141), vec![]));
}

#[test]
fn a_closed_pipe_changes_no_verdict_and_leaves_no_file_unwritten() {
    let desk = Desk::new();
    desk.write("bad.log", &desk.read("fall.log").replace("\ntake\n", "\nup\n"));
    desk.write("mod/typo.toml", "[creature.hero]\nglyf = 'x'\n");
    for (line, status) in [
        ("verify bad.log", 1),
        ("verify fall.log fall.log bad.log --json", 1),
        ("verify fall.log gone.log", 2),
        ("show bad.log", 1),
        ("find fall.log turn>99", 1),
        ("content check mod --json", 2),
        ("trace bad.log", 141),
        ("fork fall.log -o -", 141),
        ("verify fall.log", 0),
        ("sim --seeds 1..3 --bot idle --max-actions 1 --logs games", 0),
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let ran = desk.command(line).stdout(writer).output().unwrap();
        assert_eq!(ran.status.code(), Some(status), "{line}");
    }
    assert_eq!(desk.json("verify games/idle-3.log")[0]["actions"], 1);
}
