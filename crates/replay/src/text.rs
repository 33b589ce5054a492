//! Text as people have it: in UTF-8 or marked UTF-16, with any line ends.

use std::io::Read;
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use undelve_core::harmless;

/// The bytes without a byte-order mark, and as UTF-8 if that mark was UTF-16's. Any others pass as
/// they are, since a comment may hold them.
pub(crate) fn decode(bytes: &[u8]) -> Vec<u8> {
    let mut text = Vec::with_capacity(bytes.len());
    let mut decoder =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
    // Reading from memory cannot fail.
    _ = decoder.read_to_end(&mut text);
    text
}

/// A line as text, or what to tell its author.
pub(crate) fn utf8(line: &[u8]) -> Result<&str, &'static str> {
    if line.contains(&0) {
        return Err(
            "this line has zero bytes, as UTF-16 without a byte-order mark does; save the file as UTF-8",
        );
    }
    str::from_utf8(line).map_err(|_| "this line is not UTF-8; save the file as UTF-8")
}

/// Where a line starts.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    /// Counted from 1.
    pub number: usize,
    pub offset: usize,
}

impl Position {
    pub const FIRST: Self = Self { number: 1, offset: 0 };
}

/// One line of a text, without its line end.
pub(crate) struct Line<'a> {
    pub at: Position,
    pub next: Position,
    pub bytes: &'a [u8],
    /// Only the last line can lack its end.
    pub ended: bool,
}

impl<'a> Line<'a> {
    /// What comes before `#`, and what after. They are bytes, since a comment can be in any encoding.
    pub fn split_comment(&self) -> (&'a [u8], Option<&'a [u8]>) {
        let mut parts = self.bytes.splitn(2, |byte| *byte == b'#');
        (parts.next().unwrap_or_default(), parts.next())
    }
}

/// A line ends at LF, CRLF or CR.
pub(crate) fn line_at(text: &[u8], at: Position) -> Option<Line<'_>> {
    let rest = text.get(at.offset..).filter(|rest| !rest.is_empty())?;
    let end = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
    let (bytes, after) = rest.split_at(end.unwrap_or(rest.len()));
    let offset = at.offset + bytes.len() + if after.starts_with(b"\r\n") { 2 } else { 1 };
    Some(Line { at, next: Position { number: at.number + 1, offset }, bytes, ended: end.is_some() })
}

pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = Line<'_>> {
    std::iter::successors(line_at(text, Position::FIRST), |line| line_at(text, line.next))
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

/// A value as JSON, but a string without its quotes.
pub(crate) fn bare(value: &serde_json::Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), Into::into)
}

/// `file:line`, safe to show.
pub(crate) fn place(file: &Path, line: Option<usize>) -> String {
    let file = file.to_string_lossy();
    let file = if file == "-" { "standard input".into() } else { harmless(&file) };
    line.map_or_else(|| file.to_string(), |line| format!("{file}:{line}"))
}

/// The fields that have a value, under the names that a query gives them.
pub(crate) fn flatten<'a>(
    path: &str,
    json: &'a serde_json::Value,
) -> Vec<(String, &'a serde_json::Value)> {
    match json {
        serde_json::Value::Null => Vec::new(),
        serde_json::Value::Object(fields) => {
            let dot = if path.is_empty() { "" } else { "." };
            fields.iter().flat_map(|(key, it)| flatten(&format!("{path}{dot}{key}"), it)).collect()
        }
        _ => vec![(path.into(), json)],
    }
}
