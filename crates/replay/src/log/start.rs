//! A state as one word: its `Save` as JSON, compressed by zlib, in base 32.
//!
//! Base 32 is longer than base 64, but it survives a change of case, as the rest of a log does.

use data_encoding::BASE32_NOPAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::Deserialize;
use undelve_core::{GameState, Save};

use crate::error::ErrorKind;
use crate::limits::{START_BYTES, START_DEPTH, START_VALUES, UNPACKED_START_BYTES};

const UNPACKED: &str = "the unpacked start";

/// The word for a state, if that state can be loaded from it again.
pub(super) fn pack(state: &GameState) -> Result<String, ErrorKind> {
    let json = serde_json::to_vec(&state.to_save()).map_err(refused)?;
    ErrorKind::check_size(UNPACKED, json.len(), UNPACKED_START_BYTES)?;
    let unreadable = |why: String| ErrorKind::Unreadable(format!("the first state: {why}"));
    let again = GameState::from_save(parse(&json)?, state.ruleset().registry());
    if again.map_err(|why| unreadable(why.to_string()))?.fingerprint() != state.fingerprint() {
        return Err(unreadable("a memory changes on being saved and loaded".into()));
    }
    let word = BASE32_NOPAD.encode(&miniz_oxide::deflate::compress_to_vec_zlib(&json, 6));
    ErrorKind::check_size("the start", "start ".len() + word.len(), START_BYTES)?;
    Ok(word.to_ascii_lowercase())
}

/// The JSON in a word.
pub(super) fn unpack(word: &str) -> Result<Vec<u8>, ErrorKind> {
    let damaged = |how| refused(format!("this line is damaged or cut short ({how})"));
    let packed = BASE32_NOPAD.decode(word.to_ascii_uppercase().as_bytes());
    let packed = packed.map_err(|error| damaged(format!("base 32: {error}")))?;
    let json = decompress_to_vec_zlib_with_limit(&packed, UNPACKED_START_BYTES);
    json.map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => {
            ErrorKind::TooLarge { what: UNPACKED, limit: UNPACKED_START_BYTES, unit: "bytes" }
        }
        _ => damaged(format!("zlib: {error}")),
    })
}

pub(super) fn parse(json: &[u8]) -> Result<Save, ErrorKind> {
    check_shape(json)?;
    let mut parser = serde_json::Deserializer::from_slice(json);
    // Its own limit of 128 is less than content can nest.
    parser.disable_recursion_limit();
    let save = Save::deserialize(&mut parser).map_err(refused)?;
    parser.end().map(|()| save).map_err(refused)
}

fn check_shape(json: &[u8]) -> Result<(), ErrorKind> {
    let over = |limit, unit| Err(ErrorKind::TooLarge { what: UNPACKED, limit, unit });
    let (mut values, mut depth, mut in_string, mut escaped) = (0, 0_usize, false, false);
    for byte in json {
        match (byte, in_string) {
            _ if escaped => escaped = false,
            (b'\\', true) => escaped = true,
            (b'"', _) => in_string = !in_string,
            (b',', false) => values += 1,
            (b'[' | b'{', false) => (values, depth) = (values + 1, depth + 1),
            (b']' | b'}', false) => depth = depth.saturating_sub(1),
            _ => {}
        }
        if values > START_VALUES {
            return over(START_VALUES, "values");
        } else if depth > START_DEPTH {
            return over(START_DEPTH, "levels of nesting");
        }
    }
    Ok(())
}

pub(super) fn refused(cause: impl ToString) -> ErrorKind {
    // A cause may quote the file, at any length.
    ErrorKind::Start(cause.to_string().chars().take(2000).collect())
}
