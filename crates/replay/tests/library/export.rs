//! Asciicasts and GIFs, read back by other programs' readers.

use serde_json::Value;
use undelve_replay::{Film, Log, Progress};

use crate::game::*;

/// What a terminal shows after each event, and when.
fn play(log: Log) -> Vec<(f64, String)> {
    let mut cast = Vec::new();
    Film::new(&timeline(log))
        .size(80, 24)
        .speed(4)
        .write_cast(&mut cast, &Progress::new())
        .unwrap();
    let cast = String::from_utf8(cast).unwrap();
    let mut lines = cast.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let header = lines.next().unwrap();
    assert_eq!([&header["version"], &header["width"], &header["height"]], [2, 80, 24]);
    let mut terminal = vt100::Parser::new(24.try_into().unwrap(), 80.try_into().unwrap(), 0);
    let frame = |event: Value| {
        assert_eq!(event[1], "o");
        terminal.process(event[2].as_str().unwrap().as_bytes());
        (event[0].as_f64().unwrap(), terminal.screen().contents())
    };
    lines.map(frame).collect()
}

#[test]
fn a_cast_shows_each_moment_and_runs_a_recall_backward() {
    let frames = play(log(&scenario(&rules(), "@(..").start(), "e; take; e; recall 3"));
    let expected = [
        "@(..",
        ".@..",
        "You pick up a lamp.",
        "..@.",
        "runs backward",
        "turn 2",
        "turn 1",
        "@(..",
    ];
    for ((_, screen), expected) in frames[1..].iter().zip(expected) {
        assert!(screen.contains(expected), "{expected:?} is not in\n{screen}");
    }
    assert_eq!(frames.len(), expected.len() + 2);
    assert_eq!(frames[3].0, 0.5);
    assert!(frames.is_sorted_by(|a, b| a.0 <= b.0));
}

#[test]
fn a_name_cannot_steer_the_terminal_or_shift_the_layout() {
    let rules = rules_with(r#"creature.snapper = { name = "\u001b[2J字", glyph = "\u0007" }"#);
    let frames = play(log(&scenario(&rules, "@(.s").start(), "wait"));
    let screen = &frames.last().unwrap().1;
    assert!(screen.contains("@(.?") && screen.contains(r"? \u{1b}[2J字"), "{screen}");
}

#[cfg(feature = "gif")]
#[test]
fn a_gifs_frames_add_up_to_the_picture_of_its_last_moment() {
    let timeline = timeline(log(&scenario(&rules(), "@....").start(), "e; e; e"));
    let picture = |moments| {
        let mut bytes = Vec::new();
        let film = Film::new(&timeline).size(40, 12).moments(moments);
        film.write_gif(&mut bytes, &Progress::new()).unwrap();
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(&bytes[..]).unwrap();
        let width = usize::from(decoder.width());
        let (mut canvas, mut delays) =
            (vec![[0; 4]; width * usize::from(decoder.height())], vec![]);
        for frame in decoder.into_iter().map(Result::unwrap) {
            let [left, top, across] = [frame.left, frame.top, frame.width].map(usize::from);
            let pixels = frame.buffer.as_chunks::<4>().0.iter().enumerate();
            for (index, pixel) in pixels.filter(|(_, pixel)| pixel[3] > 0) {
                canvas[(top + index / across) * width + left + index % across] = *pixel;
            }
            delays.push(frame.delay);
        }
        (canvas, delays)
    };
    let (played, delays) = picture(0..=3);
    assert_eq!(delays, [10, 10, 10, 200]);
    assert!(played == picture(3..=3).0 && played != picture(2..=2).0);
    assert!(played.iter().all(|pixel| pixel[3] == u8::MAX));
}
