//! The growing end of a file.

use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use crate::error::{Error, ErrorKind};
use crate::lock::Locked;
use crate::log::{self, Entry};

#[derive(Debug)]
pub(super) struct Tail {
    path: PathBuf,
    file: Locked,
    /// How much of the file is whole.
    bytes: usize,
    lines: usize,
    /// Whether the last whole line lacks its line end.
    open_line: bool,
    /// Whether something torn may follow what is whole.
    ragged: bool,
}

impl Tail {
    /// Whatever the file holds beyond `whole` is cut off by the first write.
    pub fn new(path: &Path, file: Locked, whole: &[u8]) -> Self {
        let (bytes, lines) = (whole.len(), crate::text::lines(whole).count());
        let open_line = !whole.ends_with(b"\n");
        Self { path: path.into(), file, bytes, lines, open_line, ragged: true }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn sync(&self) -> Result<(), Error> {
        self.file.sync_data().map_err(|error| Error::new(&self.path, error))
    }

    /// Writes all of the entries or none.
    pub fn append(&mut self, entries: &[Entry]) -> Result<(), Error> {
        self.try_append(entries).map_err(|kind| {
            // If this fails too, the next write tries again first.
            _ = self.trim();
            Error::new(&self.path, kind)
        })
    }

    fn try_append(&mut self, entries: &[Entry]) -> Result<(), ErrorKind> {
        let text = String::from(if self.open_line { "\n" } else { "" }) + &log::lines(entries)?;
        let (bytes, lines) = (self.bytes + text.len(), self.lines + entries.len());
        log::check_extent(bytes, lines)?;
        self.trim()?;
        self.ragged = true;
        (&*self.file).write_all(text.as_bytes())?;
        (self.bytes, self.lines, self.open_line, self.ragged) = (bytes, lines, false, false);
        Ok(())
    }

    fn trim(&mut self) -> std::io::Result<()> {
        if self.ragged {
            self.file.set_len(self.bytes as u64)?;
            (&*self.file).seek(SeekFrom::Start(self.bytes as u64))?;
            self.ragged = false;
        }
        Ok(())
    }
}
