//! From bytes to a [`Log`], a slice at a time.

use std::fmt;
use std::fs::File;
use std::path::{Path, PathBuf};

use undelve_core::Game;

use super::read::Reader;
use super::{Log, Rules};
use crate::error::{Error, ErrorKind};
use crate::work::Work;
use crate::{files, limits, text};

/// About as many lines are read in the time of one step of a game.
const LINES_A_STEP: usize = 256;

/// [`Log::parse`] as [`Work`], which counts bytes. Its last few slices load the first state.
pub struct Opening<R = Game> {
    file: PathBuf,
    rules: R,
    text: Vec<u8>,
    /// Whether the bytes are encoded as a recorder writes them.
    as_recorded: bool,
    next: text::Position,
    reader: Reader,
    result: Option<Result<Log, Error>>,
}

impl<R: Rules + Clone> Opening<R> {
    /// Begins to read a file's bytes. `name` is only for messages.
    pub fn new(name: impl AsRef<Path>, bytes: &[u8], rules: &R) -> Self {
        let file = name.as_ref();
        let too_large = ErrorKind::check_size("the file", bytes.len(), limits::FILE_BYTES).err();
        let text = if too_large.is_some() { Vec::new() } else { text::decode(bytes) };
        Self {
            file: file.into(),
            rules: rules.clone(),
            as_recorded: text == bytes && !text.contains(&b'\r'),
            text,
            next: text::Position::FIRST,
            reader: Reader::default(),
            result: too_large.map(|kind| Err(Error::new(file, kind))),
        }
    }

    /// Begins to read a file, or standard input if the path is `-`.
    ///
    /// # Errors
    ///
    /// If its bytes cannot be read.
    pub fn read(path: impl AsRef<Path>, rules: &R) -> Result<Self, Error> {
        let path = path.as_ref();
        let bytes = if path == Path::new("-") {
            files::read_stream(std::io::stdin())
        } else {
            File::open(path).map_err(ErrorKind::Io).and_then(|it| files::read_file(&it))
        };
        Ok(Self::new(path, &bytes.map_err(|kind| Error::new(path, kind))?, rules))
    }
}

impl<R: Rules> Opening<R> {
    /// Does what is left, and gives the log.
    ///
    /// # Errors
    ///
    /// As [`Log::parse`] fails.
    pub fn finish(mut self) -> Result<Log, Error> {
        loop {
            match self.result {
                Some(result) => return result,
                None => self.advance(usize::MAX),
            }
        }
    }

    /// False at the end of the text.
    fn read_line(&mut self) -> bool {
        let Some(line) = text::line_at(&self.text, self.next) else { return false };
        self.next = line.next;
        if let Err(kind) = self.reader.take(&line) {
            self.result = Some(Err(Error::new(&self.file, kind).at(line.at.number)));
        }
        true
    }
}

impl<R: Rules> Work for Opening<R> {
    fn advance(&mut self, steps: usize) {
        let lines = 0..steps.saturating_mul(LINES_A_STEP);
        let read = lines.take_while(|_| self.result.is_none() && self.read_line()).count();
        if read == 0 && steps > 0 && !self.is_done() {
            let recorded = self.as_recorded.then_some(self.text.as_slice());
            let start = self.reader.load(&self.file, &self.rules).transpose();
            let finish =
                |start| std::mem::take(&mut self.reader).finish(&self.file, start, recorded);
            self.result = start.map(|start| start.map(finish));
        }
    }

    fn is_done(&self) -> bool {
        self.result.is_some()
    }

    fn done(&self) -> usize {
        self.next.offset.min(self.total())
    }

    fn total(&self) -> usize {
        self.text.len()
    }
}

impl<R> fmt::Debug for Opening<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut opening = f.debug_struct("Opening");
        opening.field("file", &self.file).field("line", &self.next.number).finish_non_exhaustive()
    }
}
