//! Frames, one to a line. After a guest's digit a frame is for the server, whose log must still
//! replay. Any other is for a client, whose views must be usable.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use serde_json::Value;
use undelve_core::Setup;
use undelve_fuzz::{SMALL, read, reshape};
use undelve_replay::{Log, Recorder};
use undelve_server::{fuzzing, new_game};

fuzz_target!(|text: &str| {
    fuzzing::receive(text.lines()).iter().for_each(read);

    let guests = text.lines().filter_map(|line| line.split_at_checked(1));
    let mut frames = guests.filter_map(|(id, frame)| Some((id.parse().ok()?, frame))).peekable();
    if frames.peek().is_some() {
        let (folder, start) = (tempfile::tempdir().unwrap(), new_game(&SMALL, Setup::seed(1)));
        let path = folder.path().join("game.log");
        fuzzing::serve(Recorder::create(&path, &start.unwrap()).unwrap(), frames).unwrap();
        Log::read(path, &*SMALL).unwrap().replay().checking_invariants().finish().unwrap();
    }
});

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    reshape::mutate(data, size, most, seed, |text, dice| {
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        let mut place = || dice.word() as usize % lines.len().max(1);
        let (from, to) = (place(), place());
        let line = lines.get(from)?.clone();
        let (guest, frame) = line.split_at(line.find('{')?);
        let mut frame: Value = serde_json::from_str(frame).ok()?;
        if dice.chance(30) {
            let guest = if guest.is_empty() { String::new() } else { dice.roll(1..=4).to_string() };
            lines.insert(to, format!("{guest}{frame}"));
        } else {
            reshape::values(&mut frame, dice)?;
            lines[from] = format!("{guest}{frame}");
        }
        Some(lines.join("\n"))
    })
});
