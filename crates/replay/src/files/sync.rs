//! Waiting until a file is on the disk.

use std::fs::File;
use std::io;

/// As surely as the file system allows. The standard library asks macOS for a full sync, which network
/// shares refuse, though they take a plain one.
#[cfg(unix)]
pub(crate) fn sync(file: &File) -> io::Result<()> {
    unless_refused(file.sync_data(), || {
        unless_refused(rustix::fs::fsync(file).map_err(Into::into), || Ok(()))
    })
}

#[cfg(not(unix))]
pub(crate) fn sync(file: &File) -> io::Result<()> {
    file.sync_data()
}

/// A sync that is refused has lost nothing, unlike one that fails.
#[cfg(unix)]
fn unless_refused(
    result: io::Result<()>,
    instead: impl FnOnce() -> io::Result<()>,
) -> io::Result<()> {
    use rustix::io::Errno;

    let refusals = [Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOTTY, Errno::INVAL, Errno::NOSYS];
    match result.as_ref().err().and_then(Errno::from_io_error) {
        Some(error) if refusals.contains(&error) => instead(),
        _ => result,
    }
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::io::Errno;

    use super::*;

    #[test]
    fn a_refused_sync_is_tried_another_way_and_a_failed_one_is_an_error() {
        let after = |error: Errno| unless_refused(Err(error.into()), || Ok(())).is_ok();
        let errors = [Errno::NOTSUP, Errno::NOTTY, Errno::IO, Errno::NOSPC];
        assert_eq!(errors.map(after), [true, true, false, false]);
    }
}
