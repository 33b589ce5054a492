//! Three ways to play in a test: an app with no terminal, and the real binary between pipes or in a
//! pseudo-terminal.

mod driver;
mod piped;
#[cfg(unix)]
mod pty;
mod table;

use std::time::Duration;

pub use driver::{Driver, game, home_at, remap, ui_at};
pub use piped::{Piped, assert_tells, ends_with_a_check, logged, record, world};
#[cfg(unix)]
pub use pty::{Pty, signal};
pub use table::{HALL, Shared, deadly_game, play, race, scenario};

/// Only there so that a broken test ends.
const PATIENCE: Duration = Duration::from_secs(120);
