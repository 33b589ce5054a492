//! What each command prints.

use serde_json::json;
use undelve_core::{GameState, Registry};
use undelve_replay::Log;

use crate::Desk;

#[test]
fn verify_takes_many_files_and_exits_with_the_worst() {
    let desk = Desk::new();
    let good = desk.read("fall.log");
    let check = good.lines().last().unwrap().strip_prefix("check ").unwrap();
    let summary = json!({"actions": 8, "turn": 7, "outcome": "died", "fingerprint": check});
    assert_eq!(desk.json("verify fall.log --invariants --current-rules")[0]["actions"], 8);
    assert_eq!(desk.json("verify fall.log"), [summary]);

    desk.write("bad.log", &good.replace("\ntake\n", "\nup\n"));
    let ran = desk.run("verify bad.log fall.log --json");
    assert_eq!((ran.status, &ran.json()[1]["file"]), (1, &json!("fall.log")));
    assert_eq!(ran.json()[0]["divergence"]["last_good_line"], 6);
    assert!(ran.err.starts_with("error: bad.log:7: `up` is rejected"), "{}", ran.err);
    assert_eq!([desk.run("fork bad.log").status, desk.run("seal bad.log").status], [1, 1]);
    let ran = desk.run("verify bad.log gone.log fall.log");
    assert_eq!((ran.status, ran.out.lines().count()), (2, 3));
}

#[test]
fn show_and_fork_agree_on_a_moment() {
    let desk = Desk::new();
    let shown = desk.json("show fall.log --at 3").remove(0);
    assert_eq!(shown["view"]["pack"][0]["name"], "lamp");
    assert_eq!(desk.json("fork fall.log --at 3")[0]["file"], "fall-fork.log");
    assert_eq!(desk.json("verify fall-fork.log")[0]["fingerprint"], shown["fingerprint"]);
    assert!(desk.run("show fall.log --at 3 --as all").out.contains("\n.@."));
    for past_the_end in
        ["show fall.log --at 9", "fork fall.log --at 9", "trace fall.log --at 9..10"]
    {
        let ran = desk.run(past_the_end);
        assert!(ran.status == 2 && ran.err.contains("its moments are 0 to 8"), "{}", ran.err);
    }
}

#[test]
fn find_and_shrink_exit_with_one_if_nothing_matches() {
    let desk = Desk::new();
    assert_eq!(
        desk.json("find fall.log health < 5"),
        [json!({"at": 7, "turn": 7, "action": "jump e"})]
    );
    assert_eq!(desk.json("find fall.log --all x = 1").len(), 3);
    assert_eq!(desk.json("shrink fall.log died -o short.log")[0]["actions"], 3);
    assert_eq!(desk.json("find short.log died")[0]["at"], 3);
    assert_eq!(desk.run("find fall.log recalled").status, 1);
    assert_eq!(desk.run("shrink fall.log broken").status, 1);
    assert_eq!(desk.run("find fall.log recaled").status, 2);
}

/// Behaviours cannot break an invariant, and a save that breaks one is refused. But a valid save can
/// have its clock just short of the limit, which no game reaches, and then time alone breaks one.
#[test]
fn verify_find_and_shrink_catch_a_broken_invariant() {
    let (desk, registry) = (Desk::new(), Registry::new());
    let log = Log::parse("fall.log", desk.read("fall.log").as_bytes(), &registry).unwrap();
    let (mut save, late) = (json!(log.start().without_history().to_save()), (1_u64 << 53) - 250);
    (save["now"]["tick"], save["now"]["actors"][0][2]) = (late.into(), late.into());
    let start = GameState::from_save(serde_json::from_value(save).unwrap(), &registry).unwrap();
    let actions = ["e", "w", "recall 1", "take", "w", "wait"].map(|it| it.parse().unwrap());
    desk.write("late.log", &Log::record(&start, actions).to_text().unwrap());

    assert_eq!(desk.json("verify late.log")[0]["actions"], 6);
    let ran = desk.run("verify late.log --invariants");
    let cause = "error: late.log:9: `w` breaks an invariant: the clock reads";
    assert!(ran.status == 1 && ran.err.starts_with(cause), "{}", ran.err);
    assert_eq!(desk.json("find late.log broken")[0]["at"], 5);
    assert_eq!(desk.json("shrink late.log broken -o short.log")[0]["actions"], 3);
    assert_eq!(desk.run("verify short.log --invariants").status, 1);
}

#[test]
fn trace_and_diff_explain() {
    let desk = Desk::new();
    let traced = desk.json("trace fall.log --at 2..3 --who walker");
    assert_eq!([&traced[0]["trace"][0]["kind"], &traced[1]["trace"][0]["kind"]], ["moved", "took"]);
    assert!(desk.run("diff fall.log --at 0 --at 7").out.contains("walker #2: health 5 -> 0"));
    desk.json("fork fall.log --at 4");
    let parted = desk.json("diff fall.log fall-fork.log").remove(0);
    assert_eq!(parted["at"], 5);
    assert_eq!(parted["sides"], json!([{"line": 9, "action": "e"}, null]));
    assert_eq!(desk.json("diff fall.log fall-fork.log --at 4")[0]["same"], true);
    assert_eq!(desk.run("diff fall.log").status, 2);
}

#[test]
fn hindsight_writes_a_log_that_verifies_or_blames_its_budget() {
    let desk = Desk::new();
    let found = desk.json("hindsight fall.log").remove(0);
    assert_eq!(found["at"], 6);
    let verified = desk.json("verify fall-hindsight.log").remove(0);
    assert_eq!((&verified["outcome"], &verified["turn"]), (&json!("playing"), &json!(27)));
    assert_eq!(verified["actions"], 6 + found["escape"].as_array().unwrap().len());
    let ran = desk.run("hindsight fall.log --budget 3");
    assert!(ran.status == 1 && ran.out.starts_with("The budget ran out"), "{}", ran.out);
}

#[test]
fn export_goes_by_the_extension() {
    let desk = Desk::new();
    desk.json("export fall.log");
    assert!(desk.read("fall.cast").lines().next().unwrap().contains("\"version\":2"));
    desk.json("export fall.log --at 1..2 -o fall.GIF");
    assert!(std::fs::read(desk.0.path().join("fall.GIF")).unwrap().starts_with(b"GIF89a"));
    assert_eq!(desk.run("export fall.log -o fall.mp4").status, 2);
}

#[test]
fn completions_are_printed() {
    assert!(Desk::new().run("completions fish").out.contains("hindsight"));
    let bash = Desk::new().run("completions bash").out;
    let cases = bash.lines().filter_map(|line| line.trim().strip_prefix("cmd=\"undelve"));
    let is_handled =
        |case: &str| bash.contains(&format!(" undelve{})", case.trim_end_matches('"')));
    assert!(cases.clone().count() > 10 && cases.clone().all(is_handled));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn sim_gives_the_same_lines_on_any_cores_or_machines_and_its_logs_verify() {
    let desk = Desk::new();
    let sim = |seeds| format!("sim --seeds {seeds} --bot random --max-actions 70 --json");
    let together = desk.command(&sim("1..3")).env("RAYON_NUM_THREADS", "3").output().unwrap();
    let first = desk.command(&sim("1..2")).env("RAYON_NUM_THREADS", "1").output().unwrap();
    let last = desk.run(&(sim("3..3") + " --logs games"));
    assert_eq!(together.stdout, [&first.stdout, last.out.as_bytes()].concat());
    assert!(last.err.starts_with("1 game\noutcomes"), "{}", last.err);

    let (line, verified) =
        (last.json().remove(0), desk.json("verify games/random-3.log").remove(0));
    for (key, value) in verified.as_object().unwrap() {
        assert_eq!(&line[key], value);
    }
    assert!(["seed", "depth", "fame", "recalls"].iter().all(|key| line[key].is_u64()));
    assert!(line["events"]["moved"].as_u64() > Some(0));
    assert_eq!(desk.run(&(sim("3..3") + " --logs games")).status, 2);
    assert_eq!(desk.run(&sim("3..1")).status, 2);
}

#[test]
fn nothing_that_is_asked_for_is_ignored() {
    let desk = Desk::new();
    assert_eq!(desk.json("diff fall.log fall.log"), [json!({"same": true, "differences": []})]);
    desk.write("typed.log", "undelve-log 1\nseed 1\nwait\n");
    desk.json("seal typed.log --difficulty HARD -o hard.log");
    desk.json("seal hard.log --difficulty hard");
    for (line, words) in [
        ("seal hard.log --difficulty easy", "sealed already"),
        ("seal typed.log --difficulty harder", "easy, normal, hard"),
        ("completions fish --json", "JSON"),
        ("export fall.log --as 99", "no such creature"),
        ("trace fall.log --who hero-2", "no such creature"),
        ("find fall.log died --who 99", "no such creature"),
        ("shrink fall.log died cause.how=fal", "did you mean \"fall\""),
        ("find hard.log died kind=gobiln", "did you mean \"goblin\""),
        ("find hard.log drank knid=x", "did you mean \"kind\""),
        ("find hard.log drank kind=potion-of-recal", "did you mean \"potion-of-recall\""),
    ] {
        let said = desk.complaint(line);
        assert!(said.contains(words), "{line}: {said}");
    }
}

#[test]
fn a_range_is_replayed_no_further_than_its_end() {
    let desk = Desk::new();
    desk.write("bad.log", &desk.read("fall.log").replace("\ntake\n", "\nup\n"));
    for line in [
        "export bad.log --at 0..2",
        "trace bad.log --at 1..2",
        "show bad.log --at 2",
        "fork bad.log --at 2",
        "diff bad.log --at 2 --at 1",
    ] {
        let ran = desk.run(line);
        assert_eq!((ran.status, &*ran.err), (0, ""), "{line} came to the divergence at action 3");
    }
}

#[test]
fn help_has_the_games_own_name_bots_and_score() {
    let desk = Desk::new();
    for (line, words) in [
        ("--help", "Undelve's logs"),
        ("sim --help", "careful"),
        ("find --help", "fame and any stat"),
        ("world --help", "Print the world"),
    ] {
        assert!(desk.run(line).out.contains(words), "{line}");
    }
}
