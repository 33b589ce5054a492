//! The most that a log may hold. Reading refuses more, and recording never writes more.

/// A whole file, as it is on the disk.
pub const FILE_BYTES: usize = 128 << 20;

/// The lines of a file.
pub const LINES: usize = 4_000_000;

/// Any line but `start`.
pub const LINE_BYTES: usize = 64 << 10;

/// The `start` line.
pub const START_BYTES: usize = 32 << 20;

/// The JSON that `start` unpacks to.
pub const UNPACKED_START_BYTES: usize = 128 << 20;

/// The values in that JSON, counted by its commas and opening brackets. Small values take far more
/// memory than text, so the bytes alone would not bound it.
pub const START_VALUES: usize = 4_000_000;

/// How deeply that JSON nests.
pub const START_DEPTH: usize = 512;
