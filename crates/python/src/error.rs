//! The package's exceptions.

use std::fmt::Display;
use std::io;

use pyo3::exceptions::PyValueError;
use pyo3::{PyErr, create_exception};
use undelve_replay::{ContentDirError, Error, ErrorKind};

create_exception!(undelve, Rejected, PyValueError, "An action is misspelt, or is refused.");
create_exception!(undelve, ContentError, PyValueError, "Content or a task has mistakes.");
create_exception!(undelve, LogError, PyValueError, "A log is damaged, or does not replay.");

pub fn invalid(why: impl Display) -> PyErr {
    PyValueError::new_err(why.to_string())
}

pub fn rejected(why: impl Display) -> PyErr {
    Rejected::new_err(why.to_string())
}

pub fn bad_content(why: impl Display) -> PyErr {
    ContentError::new_err(why.to_string())
}

pub fn bad_log(why: impl Display) -> PyErr {
    LogError::new_err(why.to_string())
}

/// What the system refused is the `OSError` that Python's own files would raise.
pub fn bad_file(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Io(cause) => io::Error::new(cause.kind(), error.to_string()).into(),
        ErrorKind::Exists => io::Error::new(io::ErrorKind::AlreadyExists, error.to_string()).into(),
        _ => bad_log(error),
    }
}

pub fn bad_folder(error: ContentDirError) -> PyErr {
    match error {
        ContentDirError::File(error) if matches!(error.kind(), ErrorKind::Io(_)) => bad_file(error),
        error => bad_content(error),
    }
}
