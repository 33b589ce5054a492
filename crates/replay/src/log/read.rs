//! From bytes to a [`Log`].

use std::path::Path;

use undelve_core::{GameState, Setup};

use super::entry::Entry;
use super::{Log, Rules, Warning, limits, start};
use crate::error::{Error, ErrorKind};
use crate::text::{self, Line, first_word};

/// A log, and how its file can be continued.
pub(crate) struct Reading {
    pub log: Log,
    /// How many bytes are whole, if the file is sealed and encoded as a recorder writes it.
    pub whole: Option<usize>,
}

pub(crate) fn read(file: &Path, bytes: &[u8], rules: &dyn Rules) -> Result<Reading, Error> {
    ErrorKind::check_size("the file", bytes.len(), limits::FILE_BYTES)
        .map_err(|kind| Error::new(file, kind))?;
    let text = text::decode(bytes);
    let mut reader = Reader::default();
    for line in text::lines(&text) {
        reader.take(&line).map_err(|kind| Error::new(file, kind).at(line.number))?;
    }
    let start = reader.first_state(rules).map_err(|kind| match reader.header_end {
        0 => Error::new(file, kind),
        line => Error::new(file, kind).at(line),
    })?;
    let Reader { fork, start: packed, header_end, mut entries, torn, waiting, .. } = reader;
    let (sealed, cut) = (packed.is_some(), waiting.or(torn));
    if let Some(cut) = cut {
        entries.retain(|(line, _)| *line < cut.line);
    }
    let mut log =
        Log { file: file.into(), start, sealed, fork, header_end, entries, warning: None };
    let unchecked = (sealed && log.unchecked() > 0).then(|| Warning::unchecked(&log));
    log.warning = cut.map(|cut| Warning::torn(&log, cut.line)).or(unchecked);
    let as_recorded = sealed && *text == *bytes && !bytes.contains(&b'\r');
    Ok(Reading { log, whole: as_recorded.then(|| cut.map_or(bytes.len(), |cut| cut.offset)) })
}

#[derive(Default)]
struct Reader<'a> {
    seed: Option<u64>,
    fork: Option<usize>,
    start: Option<&'a str>,
    /// The header's last line so far.
    header_end: usize,
    in_body: bool,
    entries: Vec<(usize, Entry)>,
    torn: Option<Cut>,
    /// The first `with` whose action has not come yet.
    waiting: Option<Cut>,
}

#[derive(Clone, Copy)]
struct Cut {
    line: usize,
    offset: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, line: &Line<'a>) -> Result<(), ErrorKind> {
        if line.number > limits::LINES {
            return Err(ErrorKind::TooLarge {
                what: "the log",
                limit: limits::LINES,
                unit: "lines",
            });
        }
        let here = Cut { line: line.number, offset: line.offset };
        // Split as bytes, so that a comment can be in any encoding.
        let mut parts = line.bytes.splitn(2, |byte| *byte == b'#');
        let (code, comment) = (text::utf8(parts.next().unwrap_or_default()), parts.next());
        let code = code.map(|it| it.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
        let word = code.map_or("", |code| first_word(code).0);
        if !line.ended && self.start.is_some() && !code.is_ok_and(is_whole_check) {
            self.torn = (code != Ok("") || comment.is_some()).then_some(here);
            return Ok(());
        }
        if self.header_end == 0 && code != Ok("") && !word.eq_ignore_ascii_case("undelve-log") {
            return Err(code
                .map_or_else(|why| syntax(format!("this is not a log: {why}")), |_| not_a_log()));
        }
        let is_start = word.eq_ignore_ascii_case("start");
        let limit = if is_start { limits::START_BYTES } else { limits::LINE_BYTES };
        ErrorKind::check_size("this line", line.bytes.len(), limit)?;
        if let Some(comment) = comment {
            let comment = Entry::Comment(String::from_utf8_lossy(comment).trim().into());
            self.entries.push((line.number, comment));
        }
        let code = code.map_err(syntax)?;
        if code.is_empty() {
            Ok(())
        } else if !self.in_body && self.header(code)? {
            self.header_end = line.number;
            Ok(())
        } else {
            self.body(code, here)
        }
    }

    /// Whether the line was one of the header's.
    fn header(&mut self, code: &'a str) -> Result<bool, ErrorKind> {
        let (word, rest) = first_word(code);
        match word.to_ascii_lowercase().as_str() {
            "undelve-log" if self.header_end == 0 => check_format(rest)?,
            "seed" if self.seed.is_none() => {
                let bad = |_| syntax(format!("a seed is a whole number from 0 to {}", u64::MAX));
                self.seed = Some(rest.parse().map_err(bad)?);
            }
            "fork" if self.fork.is_none() => {
                self.fork = Some(rest.parse().map_err(|_| syntax("write this as: fork ACTIONS"))?);
            }
            "start" => (self.start, self.in_body) = (Some(rest), true),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn body(&mut self, code: &str, here: Cut) -> Result<(), ErrorKind> {
        self.in_body = true;
        let entry = Entry::parse(code).map_err(ErrorKind::Syntax)?;
        self.waiting = match (&entry, self.waiting) {
            (Entry::With(_), waiting) => waiting.or(Some(here)),
            (Entry::Action(_), _) | (_, None) => None,
            (_, Some(_)) => return Err(syntax("an action must follow \"with\"")),
        };
        self.entries.push((here.line, entry));
        Ok(())
    }

    fn first_state(&self, rules: &dyn Rules) -> Result<GameState, ErrorKind> {
        match (self.start, self.seed, rules.ruleset()) {
            (Some(packed), ..) => start::unpack(packed, rules.registry()),
            (_, Some(seed), Some(ruleset)) => {
                GameState::new(ruleset, Setup::seed(seed)).map_err(start::refused)
            }
            (_, Some(_), None) => Err(start::refused("a log without \"start\" needs a ruleset")),
            _ if self.header_end == 0 => Err(not_a_log()),
            _ => Err(syntax("the header needs a line such as \"seed 42\" after this one")),
        }
    }
}

fn check_format(version: &str) -> Result<(), ErrorKind> {
    match first_word(version) {
        ("1", "") => Ok(()),
        (number, _) if number.len() < 40 && number.parse::<f64>().is_ok_and(|it| it > 1.0) => {
            Err(ErrorKind::NewerFormat(number.into()))
        }
        _ => Err(not_a_log()),
    }
}

fn is_whole_check(code: &str) -> bool {
    code.len() <= limits::LINE_BYTES && matches!(Entry::parse(code), Ok(Entry::Check(_)))
}

fn not_a_log() -> ErrorKind {
    syntax("this is not a log: a log starts with the line \"undelve-log 1\"")
}

fn syntax(cause: impl Into<String>) -> ErrorKind {
    ErrorKind::Syntax(cause.into())
}
