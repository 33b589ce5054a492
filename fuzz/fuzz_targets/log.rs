//! A log's bytes: they give a harmless error, or a log that seals and reads back as the same game.

#![no_main]

use libfuzzer_sys::fuzz_target;
use undelve_fuzz::SMALL;
use undelve_replay::{Log, Progress};

fuzz_target!(|bytes: &[u8]| {
    let log = Log::parse("game.log", bytes, &*SMALL);
    match log.and_then(|log| Ok((log.seal(&Progress::new())?.to_text()?, log))) {
        Ok((text, log)) => {
            let sealed = Log::parse("sealed.log", text.as_bytes(), SMALL.registry());
            let sealed = sealed.expect("a log that was sealed opens");
            assert!(
                sealed.warning().is_none() && sealed.replay().finish() == log.replay().finish()
            );
        }
        Err(error) => assert!(error.to_string().chars().all(|c| c == '\n' || !c.is_control())),
    }
});
