//! Undelve's logs: one text file that is both the save and the replay, and the tools that read it.

mod content;
mod error;
mod file;
mod log;
mod parallel;
mod portrait;
mod progress;
mod recorder;
mod replay;
mod sim;
mod summary;
mod text;
mod viewpoint;

#[cfg(feature = "standard")]
pub use content::load_content;
pub use content::{ContentDirError, read_sources};
pub use error::{Error, ErrorKind};
pub use file::{Existing, unused_path, write_file};
pub use log::{Log, Note, Rules, Warning, limits};
pub use parallel::in_parallel;
pub use portrait::Portrait;
pub use progress::{Cancelled, Progress};
pub use recorder::{PlayError, Recorder, Resumed};
pub use replay::{Divergence, Mismatch, Replay, Step};
pub use sim::{Statistics, Tally, simulate};
pub use summary::Summary;
pub use viewpoint::{NoSuchCreature, Viewpoint};
