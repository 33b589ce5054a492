//! Making sense of a log's lines, one by one.

use std::path::Path;

use undelve_core::{BoundSave, GameState, LoadError, Name, Save, Setup};

use super::extent::check_lines;
use super::note::GAME;
use super::{Entry, Extent, Log, Rules, Warning, start};
use crate::error::{Error, ErrorKind};
use crate::limits;
use crate::text::{self, Line, Position, first_word};

#[derive(Default)]
pub(super) struct Reader {
    seed: Option<u64>,
    fork: Option<usize>,
    start: Option<String>,
    loading: Loading,
    game: Option<Name>,
    /// The header's last line so far.
    header_end: usize,
    in_body: bool,
    entries: Vec<(usize, Entry)>,
    actions: usize,
    last_line: usize,
    torn: Option<Position>,
    /// The first `with` whose action has not come yet.
    waiting: Option<Position>,
}

/// How far the start has come on its way to being a state.
#[derive(Default)]
enum Loading {
    #[default]
    Packed,
    Unpacked(Vec<u8>),
    Parsed(Box<Save>),
    Bound(Box<BoundSave>),
}

impl Reader {
    /// Once every line is read, does a part of loading the first state. The last part gives it.
    pub fn load(&mut self, file: &Path, rules: &dyn Rules) -> Result<Option<GameState>, Error> {
        self.load_part(rules).map_err(|kind| match self.header_end {
            0 => Error::new(file, kind),
            line => Error::new(file, kind).at(line),
        })
    }

    /// `recorded` is the text, if it is encoded as a recorder writes it.
    pub fn finish(self, file: &Path, start: GameState, recorded: Option<&[u8]>) -> Log {
        let Self { fork, game, header_end, mut entries, actions, .. } = self;
        let (is_sealed, cut) = (self.start.is_some(), self.waiting.or(self.torn));
        if let Some(cut) = cut {
            entries.truncate(entries.partition_point(|(line, _)| *line < cut.number));
        }
        let whole = recorded.filter(|_| is_sealed).map(|text| match cut {
            Some(cut) => Extent { bytes: cut.offset, lines: cut.number - 1, is_open: false },
            None => {
                Extent { bytes: text.len(), lines: self.last_line, is_open: !text.ends_with(b"\n") }
            }
        });
        let (file, packed) = (file.into(), self.start.map(|it| it.to_ascii_lowercase().into()));
        let log = Log {
            file,
            game,
            start,
            packed,
            is_sealed,
            fork,
            header_end,
            entries,
            actions,
            whole,
            warning: None,
        };
        let unchecked = (is_sealed && log.unchecked() > 0).then(|| Warning::unchecked(&log));
        Log { warning: cut.map(|cut| Warning::torn(&log, cut.number)).or(unchecked), ..log }
    }

    pub fn take(&mut self, line: &Line<'_>) -> Result<(), ErrorKind> {
        self.last_line = line.at.number;
        check_lines(self.last_line)?;
        let (code, comment) = line.split_comment();
        let code = text::utf8(code);
        let code = code.map(|it| it.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'));
        let word = code.map_or("", |code| first_word(code).0);
        if !line.ended && self.start.is_some() && !code.is_ok_and(is_whole_check) {
            self.torn = (code != Ok("") || comment.is_some()).then_some(line.at);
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
            self.entries.push((line.at.number, comment));
        }
        let code = code.map_err(syntax)?;
        if code.is_empty() {
            Ok(())
        } else if !self.in_body && self.header(code)? {
            self.header_end = line.at.number;
            Ok(())
        } else {
            self.body(code, line.at)
        }
    }

    /// Whether the line was one of the header's.
    fn header(&mut self, code: &str) -> Result<bool, ErrorKind> {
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
            "start" => (self.start, self.in_body) = (Some(rest.into()), true),
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn body(&mut self, code: &str, here: Position) -> Result<(), ErrorKind> {
        self.in_body = true;
        let entry = Entry::parse(code).map_err(ErrorKind::Syntax)?;
        self.waiting = match (&entry, self.waiting) {
            (Entry::With(_), waiting) => waiting.or(Some(here)),
            (Entry::Action(_), _) | (_, None) => None,
            (_, Some(_)) => return Err(syntax("an action must follow \"with\"")),
        };
        self.actions += usize::from(matches!(entry, Entry::Action(_)));
        match &entry {
            Entry::Note(note) if note.key() == GAME && self.game.is_none() => {
                self.game = note.value().ok()
            }
            _ => self.entries.push((here.number, entry)),
        }
        Ok(())
    }

    fn load_part(&mut self, rules: &dyn Rules) -> Result<Option<GameState>, ErrorKind> {
        // A registry without a name may be that game's own, with something missing.
        let names = self.game.as_deref().zip(rules.registry().name());
        let other = names.filter(|(a, b)| a != b).map(|(game, _)| game);
        let other_game = || other.map(|game| ErrorKind::OtherGame(game.into()));
        let refuse = |why| match why {
            LoadError::Damaged(_) => start::refused(why),
            _ => other_game().unwrap_or_else(|| start::refused(why)),
        };
        self.loading = match (std::mem::take(&mut self.loading), &self.start, self.seed) {
            (Loading::Packed, Some(word), _) => Loading::Unpacked(start::unpack(word)?),
            (Loading::Unpacked(json), ..) => Loading::Parsed(start::parse(&json)?.into()),
            (Loading::Parsed(save), ..) => {
                let hosted = other.zip(rules.toml_games()).map(|(game, it)| it.clone().named(game));
                let registry = hosted.as_ref().unwrap_or(rules.registry());
                Loading::Bound(save.bind(registry).map_err(refuse)?.into())
            }
            (Loading::Bound(save), ..) => return save.load().map(Some).map_err(refuse),
            (_, _, Some(seed)) => {
                other_game().map_or(Ok(()), Err)?;
                let ruleset = rules.typed_ruleset().map_err(start::refused)?;
                return GameState::new(&ruleset, Setup::seed(seed))
                    .map(Some)
                    .map_err(start::refused);
            }
            _ if self.header_end == 0 => return Err(not_a_log()),
            _ => return Err(syntax("the header needs a line such as \"seed 42\" after this one")),
        };
        Ok(None)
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
