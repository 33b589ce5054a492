//! `--plain`, through the real binary and pipes.

use tempfile::TempDir;

use crate::harness::{Piped, assert_tells, ends_with_a_check, logged, record, world};

const RESUME: [&str; 2] = ["resume", "game.log"];

/// What a drawn game says to some input, and the actions that its log then has.
fn play(drawing: &str, input: &str) -> (String, Vec<String>) {
    let home = TempDir::new().unwrap();
    record(&home.path().join("game.log"), &world(drawing), "");
    (Piped::run(home.path(), &RESUME, input), logged(&home.path().join("game.log")))
}

#[test]
fn a_new_game_is_saved_at_the_end_of_input_and_resumed() {
    let home = TempDir::new().unwrap();
    let log = home.path().join("game.log");
    let said =
        Piped::run(home.path(), &["--seed", "42", "--log", "game.log"], "wait\r\nWAIT # a\n\nwait");
    assert_tells(&said, &["100% fame", "Turn 0.", "Turn 1.", "Turn 2.", "Turn 3.", "game.log"]);
    assert!(ends_with_a_check(&log));

    let said = Piped::run(home.path(), &["resume"], "recall 2\nquit\nwait\n");
    assert_tells(&said, &["Turn 3.", "Time runs back 2 turns.", "Turn 1."]);
    assert_eq!(logged(&log), ["wait", "wait", "wait", "recall 2"]);
}

#[test]
fn threats_are_told_by_direction_and_distance() {
    let (said, _) = play("....d\n.....\n.@...", "ne\nlook dummy\n");
    assert_tells(
        &said,
        &[
            "Threat: a dummy, 3 squares north-east (2 north, 3 east), health 900 of 900",
            "Turn 0. Health 20 of 20.",
            "Threat: a dummy, 2 squares east (1 north, 2 east)",
            "Square 4,0,0",
            "\nDummy",
            "It stands there.",
        ],
    );
}

#[test]
fn bad_lines_are_explained_and_cost_nothing() {
    let long = "e".repeat(10_000);
    let input = format!("wiat\nw\n\x1b[2J\n{long}\npass\nlook \x1b[2J\nlook 9,9,9\npast 7\ne\n");
    let (said, actions) = play("#@..", &input);
    assert_tells(
        &said,
        &[
            "Line 1: unknown action \"wiat\"; did you mean \"wait\"?",
            "The way is blocked.",
            "Line 3: unknown action",
            "Line 4: the line is too long",
            "Line 5: that is for a host",
            "You know of nothing called",
            "outside the world",
            "You do not remember so far back.",
        ],
    );
    assert!(!said.contains('\x1b'));
    assert_eq!(actions, ["e"]);
}

#[test]
fn activities_log_plain_actions_and_questions_log_none() {
    let input = "around\nmap\ngo pebble\nactions pick\ntake\npack\nhelp pebble\npast 1\nrun w\n";
    let (said, actions) = play("######\n#@..*#\n######", input);
    assert_tells(
        &said,
        &[
            "You see a pebble, 3 squares east.",
            "North: wall.",
            "East: 2 clear, then pebble.",
            "#@..*#",
            "You arrive.",
            "Here: a pebble.",
            "take: Pick up a pebble.",
            "@1: a pebble.",
            "Round and grey.",
            "A pebble, here.",
            "You stop at the wall.",
        ],
    );
    assert_eq!(actions, ["e", "e", "e", "take", "w", "w", "w"]);
}

#[test]
fn death_offers_a_recall_and_the_end_ends_the_program() {
    let (said, actions) = play("@._", "e\ne\nwait\nrecall 1\ne\ne\nwait\n");
    let offer = ["You died.", "Type recall and up to", "The game is lost", "Time runs back"];
    assert_tells(
        &said,
        &[&offer[..], &["You died.", "The game is over", "undelve watch"]].concat(),
    );
    assert_eq!(actions[..3], ["e", "e", "recall 1"]);
    assert!(!actions.contains(&"wait".into()));
}

#[test]
#[cfg(unix)]
fn a_signal_leaves_a_whole_log() {
    let home = TempDir::new().unwrap();
    let log = home.path().join("game.log");
    record(&log, &world("@.."), "");
    let mut game = Piped::spawn(home.path(), &RESUME);
    game.send("e\n").expect("Turn 1.");
    crate::harness::signal(game.child.id(), "TERM");
    game.expect("The log is");
    assert!(ends_with_a_check(&log));
}

#[test]
fn a_log_whose_first_hero_has_fallen_goes_on_with_one_who_lives() {
    let home = TempDir::new().unwrap();
    let actions = "join \"Bo\";hero 2 wait;hero 1 e;hero 1 leave;hero 2 leave";
    record(&home.path().join("game.log"), &world("@_\n..\n.."), actions);
    assert_tells(&Piped::run(home.path(), &RESUME, "wait\n"), &["Health 20 of 20."]);
    assert_eq!(logged(&home.path().join("game.log"))[5..], ["hero 2 return", "wait"]);
}

#[test]
fn input_is_read_as_its_byte_order_mark_says() {
    let home = TempDir::new().unwrap();
    record(&home.path().join("game.log"), &world("@.."), "");
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    assert_eq!(Piped::spawn(home.path(), &RESUME).send(wide("\u{feff}e\r\ne")).exit(), 0);
    let mut unmarked = Piped::spawn(home.path(), &RESUME);
    unmarked.send(wide("wait\n")).expect("save it as UTF-8").exit();
    assert_eq!(logged(&home.path().join("game.log")), ["e", "e"]);
}

#[test]
fn the_games_own_pages_are_read_out_with_what_to_type() {
    let home = TempDir::new().unwrap();
    let said = Piped::run(home.path(), &["--seed", "42"], "help\nrace\nrecipes\nhelp rules\n");
    let race = ["You, surface, 0% fame", "The Stone lies unclaimed", "To go there: go "];
    let rest = ["Potion of healing", "To choose it: do brew", "Growing stronger"];
    assert_tells(&said, &[&["quests, race, fame: "], &race[..], &rest].concat());
}

#[test]
fn printed_commands_are_quoted_and_a_closed_output_is_no_success() {
    let home = TempDir::new().unwrap();
    record(&home.path().join("my game's.log"), &world("@._"), "e;e;resign");
    let said = Piped::run(home.path(), &["resume", "my game's.log"], "");
    assert!(cfg!(windows) || said.contains(r"undelve watch 'my game'\''s.log'"), "{said}");

    let mut game = std::process::Command::new(env!("CARGO_BIN_EXE_undelve"));
    game.args(["--plain", "--seed", "1"]).env("UNDELVE_HOME", home.path());
    let closed = std::io::pipe().unwrap().1;
    assert_eq!(
        game.stdin(std::process::Stdio::null()).stdout(closed).status().unwrap().code(),
        Some(141)
    );
}

#[test]
fn a_known_hazard_is_named_and_a_fight_needs_one_word() {
    let (said, actions) = play("d.@_", "fight\nfight\ne\ne\n");
    assert_tells(&said, &["the doom", "Yes, as no one is typing."]);
    assert_eq!(actions, ["w", "w", "e", "e"]);
}
