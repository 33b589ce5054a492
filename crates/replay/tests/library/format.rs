//! Reading, verifying, sealing and forking.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use undelve_core::{GameState, Rejection, Setup, testkit};
use undelve_replay::{ErrorKind, Log, Mismatch, Progress, limits};

use crate::game::*;

const TYPED: &str = "undelve-log 1\nseed 42\ne\nse\nwait\nrecall 2\ns\n";

fn error(text: impl AsRef<[u8]>) -> String {
    parse(text).unwrap_err().to_string()
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(unit).collect()
}

#[test]
fn a_typed_log_starts_from_its_seed() {
    let start = GameState::new(&rules(), Setup::seed(42)).unwrap();
    assert_eq!(end(&parse(TYPED).unwrap()), testkit::play(&start, "e; se; wait; recall 2; s"));
    let without_content = Log::parse("a", TYPED.as_bytes(), &registry()).unwrap_err();
    assert!(without_content.to_string().ends_with("needs a ruleset"), "{without_content}");
}

#[test]
fn files_as_people_have_them_read_as_the_clean_one() {
    for clean in [TYPED.into(), wander(&meadow(), 70, 30).to_text().unwrap()] {
        let windows = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let variants = [
            windows.clone().into_bytes(),
            utf16(&windows, u16::to_le_bytes),
            utf16(&windows, u16::to_be_bytes),
            clean.replace('\n', "\r").into(),
            clean.to_uppercase().into(),
            clean.replace(' ', "\t").into(),
            clean.replace(' ', " \u{a0} ").replace('\n', " \t\n  ").into(),
            format!("\n\n{}", clean.replace('\n', "\n\n")).into(),
            format!("# first\n{}", clean.replace('\n', "# café\n # check 1\n")).into(),
            [b"# caf\xe9\n", clean.as_bytes()].concat(),
            clean.trim_end().into(),
            format!("{} # last", clean.trim_end()).into(),
        ];
        let expected = end(&parse(&clean).unwrap());
        for (index, variant) in variants.iter().enumerate() {
            let log = parse(variant).unwrap_or_else(|why| panic!("variant {index}: {why}"));
            assert_eq!((end(&log), log.warning()), (expected.clone(), None), "variant {index}");
        }
    }
}

#[test]
fn utf16_without_a_mark_is_told_how_to_be_saved() {
    for text in [TYPED.into(), format!("# first\n{TYPED}")] {
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let said = error(utf16(&text, unit));
            assert!(said.ends_with("byte-order mark does; save the file as UTF-8"), "{said}");
        }
    }
}

#[test]
fn mistakes_get_their_line_and_a_suggestion() {
    let after_header = |lines| error(format!("undelve-log 1\r\nseed 1\r\n\r\n{lines}"));
    assert_eq!(after_header("wiat"), r#"game.log:4: unknown action "wiat"; did you mean "wait"?"#);
    assert_eq!(after_header("chek 1"), r#"game.log:4: unknown word "chek"; did you mean "check"?"#);
    assert_eq!(after_header("e\ncheck 12"), "game.log:5: a fingerprint is 32 hexadecimal digits");
    assert!(after_header("seed 2").starts_with("game.log:4: \"seed\" belongs in the header"));
    assert_eq!(after_header("with a 1\nnote b 2\ne"), "game.log:5: an action must follow \"with\"");
    assert!(!after_header("\x1b[2Jwait").contains('\x1b'));
    assert!(error("undelve-log 1\nseed -1").starts_with("game.log:2: a seed is a whole number"));
    assert!(error("undelve-log 1\ne").starts_with("game.log:1: the header needs"));
    for other in [&b""[..], b"seed 1\ne\n", b"\x89PNG\r\n", b"undelve-log one\n"] {
        assert!(error(other).contains("this is not a log"));
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let error = parse("undelve-log 2\nanything at all\n").unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::NewerFormat(version) if version == "2"));
    assert!(
        error.to_string().starts_with("game.log:1: the format \"undelve-log 2\" needs a later")
    );
}

#[test]
fn what_is_over_a_limit_is_refused() {
    let line = |length| format!("{TYPED}#{}\n", "x".repeat(length - 1));
    assert!(parse(line(limits::LINE_BYTES)).is_ok());
    assert_eq!(
        error(line(limits::LINE_BYTES + 1)),
        "game.log:8: this line is over the limit of 65536 bytes"
    );
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(limits::FILE_BYTES as u64 + 1).unwrap();
    let error = Log::read(file.path(), &rules()).unwrap_err();
    assert!(matches!(error.kind(), ErrorKind::TooLarge { what: "the file", .. }));
}

#[test]
fn a_divergence_names_its_line_and_the_last_good_one() {
    let rejected = parse("undelve-log 1\nseed 1\ne\n# why\nup\ne\n").unwrap();
    let divergence = rejected.replay().finish().unwrap_err();
    assert_eq!((divergence.line(), divergence.last_good_line(), divergence.actions()), (5, 3, 1));
    assert!(matches!(divergence.mismatch(), Mismatch::Rejected(_, Rejection::NoStairs)));

    let text = log(&scenario(&rules(), ".@.").start(), "100*wait; e; 50*wait").to_text().unwrap();
    let edited = parse(text.replace("\ne\n", "\nw\n")).unwrap();
    let divergence = edited.replay().finish().unwrap_err();
    let checks: Vec<_> = (1..).zip(text.lines()).filter(|it| it.1.starts_with("check")).collect();
    assert_eq!((divergence.last_good_line(), divergence.line()), (checks[0].0, checks[1].0));
    assert_eq!((divergence.checked_actions(), divergence.actions()), (64, 128));
    assert_eq!(edited.replay().count(), 129, "it ends after the divergence");
    assert_eq!(end(&edited.fork(128, &Progress::new()).unwrap()).turn(), 128);
    assert_eq!(edited.fork(129, &Progress::new()).unwrap_err().to_string(), divergence.to_string());
    assert_eq!(timeline(edited).len(), 128);
}

#[test]
fn current_rules_turn_the_switches_on_and_ignore_checks() {
    let bitten = log(&scenario(&rules(), "@s").start(), "3*wait");
    let health = |log: &Log| end(log).world().contenders().next().unwrap().health();
    assert_eq!(health(&bitten), 2);
    assert_eq!(health(&bitten.with_current_rules().unwrap()), 5);
}

#[test]
fn a_sealed_log_keeps_its_comments_and_needs_no_content() {
    let typed = parse(format!("{TYPED}# so long\n")).unwrap();
    let text = typed.seal(&Progress::new()).unwrap().to_text().unwrap();
    assert!(text.ends_with(&format!("s\n# so long\ncheck {}\n", end(&typed).fingerprint())));
    let changed = rules_with("creature.hero.stats.health = 99");
    for sealed in
        [Log::parse("a", text.as_bytes(), &changed), Log::parse("a", text.as_bytes(), &registry())]
    {
        assert_eq!(end(&sealed.unwrap()), end(&typed));
    }
    assert_eq!(parse(&text).unwrap().seal(&Progress::new()).unwrap().to_text().unwrap(), text);
}

#[test]
fn a_fork_is_marked_and_ends_at_its_moment() {
    let parent = wander(&meadow(), 100, 30);
    for at in [0, 29, 30, 64, 100] {
        let fork = parse(parent.fork(at, &Progress::new()).unwrap().to_text().unwrap()).unwrap();
        assert_eq!((fork.forked_at(), fork.len(), fork.warning()), (Some(at), at, None));
        assert_eq!(end(&fork), *parent.replay().play_to(at).unwrap());
    }
}

#[test]
fn forking_and_sealing_count_their_actions_and_can_be_cancelled() {
    let (log, progress) = (log(&meadow(), "10*wait"), Progress::new());
    log.fork(7, &progress).unwrap();
    assert_eq!((progress.done(), progress.total()), (7, 7));
    log.seal(&progress).unwrap();
    assert_eq!((progress.done(), progress.total()), (17, 17));
    progress.cancel();
    assert!(matches!(log.fork(7, &progress).unwrap_err().kind(), ErrorKind::Cancelled(_)));
}

#[test]
fn any_state_and_actions_make_a_log() {
    let midgame = end(&log(&meadow(), "10*wait"));
    let text = Log::record(&midgame, actions("e; up; recall 8")).to_text().unwrap();
    assert!(text.contains("\ne\n# up: There are no such stairs here.\nrecall 8\n"));
    assert_eq!(end(&parse(text).unwrap()), testkit::play(&midgame, "e; recall 8"));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
    })]

    #[test]
    fn a_damaged_file_gives_a_log_or_a_harmless_error(damage in any::<[(usize, u8); 2]>()) {
        let mut bytes = format!("{TYPED}note a \"b\"\nwith c 1\nhero 1 wait\n").into_bytes();
        for (at, byte) in damage {
            let at = at % bytes.len();
            bytes[at] = byte;
        }
        let said = match parse(bytes) {
            Ok(log) => log.seal(&Progress::new()).map_or_else(|it| it.to_string(), |it| it.to_text().unwrap()),
            Err(error) => error.to_string(),
        };
        prop_assert!(said.chars().all(|c| c == '\n' || !c.is_control()), "{said:?}");
    }
}
