//! Text as people have it: in any usual encoding, with any line ends.

use std::borrow::Cow;

/// The bytes as UTF-8, without a byte-order mark. UTF-16 needs no mark if it starts with ASCII.
pub(crate) fn as_utf8(bytes: &[u8]) -> Cow<'_, [u8]> {
    match bytes {
        [0xef, 0xbb, 0xbf, rest @ ..] => rest.into(),
        [0xff, 0xfe, rest @ ..] => from_utf16(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => from_utf16(rest, u16::from_be_bytes).into(),
        [1..=127, 0, ..] => from_utf16(bytes, u16::from_le_bytes).into(),
        [0, 1..=127, ..] => from_utf16(bytes, u16::from_be_bytes).into(),
        _ => bytes.into(),
    }
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Vec<u8> {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    let letters = char::decode_utf16(units).map(|it| it.unwrap_or(char::REPLACEMENT_CHARACTER));
    letters.collect::<String>().into_bytes()
}

/// One line of a text, without its line end.
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    /// Where it starts in the text.
    pub offset: usize,
    pub bytes: &'a [u8],
    /// Only the last line can lack its end.
    pub ended: bool,
}

/// Splits at LF, CRLF and CR.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    let mut next = 0;
    (1..).map_while(move |number| {
        let (offset, rest) = (next, text.get(next..).filter(|rest| !rest.is_empty())?);
        let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let (bytes, after) = rest.split_at(end.unwrap_or(rest.len()));
        next += bytes.len() + if after.starts_with(b"\r\n") { 2 } else { 1 };
        Some(Line { number, offset, bytes, ended: end.is_some() })
    })
}

/// The first word, and the rest.
pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

/// The start of a user's word, quoted for an error message.
pub(crate) fn quoted(word: &str) -> String {
    format!("{:?}", word.chars().take(40).collect::<String>())
}

/// `; did you mean "x"?` if one of the known words is close to this one, and otherwise nothing.
pub(crate) fn suggestion<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let word: String = word.chars().take(64).flat_map(char::to_lowercase).collect();
    let distances = known.into_iter().map(|it| (strsim::osa_distance(&word, it), it));
    let best = distances.filter(|(distance, _)| *distance <= 1 + word.len() / 4).min();
    best.map_or_else(String::new, |(_, best)| format!("; did you mean {best:?}?"))
}

/// "1 action", or "2 actions".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A value as JSON, but a string without its quotes.
pub(crate) fn bare(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}
