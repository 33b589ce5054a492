//! A state as one word: its `Save` as JSON, compressed by zlib, in base 32.
//!
//! Base 32 is longer than base 64, but it survives a change of case, as the rest of a log does.

use data_encoding::BASE32_NOPAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use undelve_core::{GameState, Registry};

use super::limits::{START_BYTES, START_VALUES, UNPACKED_START_BYTES};
use crate::error::ErrorKind;

const UNPACKED: &str = "the unpacked start";

pub(super) fn pack(state: &GameState) -> Result<String, ErrorKind> {
    let json = serde_json::to_vec(&state.to_save()).map_err(refused)?;
    ErrorKind::check_size(UNPACKED, json.len(), UNPACKED_START_BYTES)?;
    check_values(&json)?;
    let word = BASE32_NOPAD.encode(&miniz_oxide::deflate::compress_to_vec_zlib(&json, 6));
    ErrorKind::check_size("the start", "start ".len() + word.len(), START_BYTES)?;
    Ok(word.to_ascii_lowercase())
}

pub(super) fn unpack(word: &str, registry: &Registry) -> Result<GameState, ErrorKind> {
    let damaged = |how| refused(format!("this line is damaged or cut short ({how})"));
    let packed = BASE32_NOPAD.decode(word.to_ascii_uppercase().as_bytes());
    let packed = packed.map_err(|error| damaged(format!("base 32: {error}")))?;
    let json = decompress_to_vec_zlib_with_limit(&packed, UNPACKED_START_BYTES);
    let json = json.map_err(|error| match error.status {
        TINFLStatus::HasMoreOutput => {
            ErrorKind::TooLarge { what: UNPACKED, limit: UNPACKED_START_BYTES, unit: "bytes" }
        }
        _ => damaged(format!("zlib: {error}")),
    })?;
    check_values(&json)?;
    GameState::from_save(serde_json::from_slice(&json).map_err(refused)?, registry).map_err(refused)
}

fn check_values(json: &[u8]) -> Result<(), ErrorKind> {
    match json.iter().filter(|byte| matches!(byte, b',' | b'[' | b'{')).nth(START_VALUES) {
        Some(_) => Err(ErrorKind::TooLarge { what: UNPACKED, limit: START_VALUES, unit: "values" }),
        None => Ok(()),
    }
}

pub(super) fn refused(cause: impl ToString) -> ErrorKind {
    // A cause may quote the file, at any length.
    ErrorKind::Start(cause.to_string().chars().take(2000).collect())
}
