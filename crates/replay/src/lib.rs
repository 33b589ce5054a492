//! Undelve's logs: one text file that is both the save and the replay, and the tools that read it.

mod content;
mod diff;
mod error;
mod export;
mod file;
mod find;
mod hindsight;
mod log;
mod parallel;
mod portrait;
mod progress;
mod query;
mod recorder;
mod replay;
mod shrink;
mod sim;
mod summary;
mod text;
mod timeline;
mod trace;
mod viewpoint;

#[cfg(feature = "standard")]
pub use content::load_content;
pub use content::{ContentDirError, read_sources};
pub use diff::{Difference, Parting, differences, parting};
pub use error::{Error, ErrorKind};
pub use export::{Film, Meter};
pub use file::{Existing, unused_path, write_file};
pub use find::find;
pub use hindsight::{Escape, HINDSIGHT_BUDGET, Hindsight, hindsight};
pub use log::{Log, Note, Rules, Warning, limits};
pub use parallel::in_parallel;
pub use portrait::Portrait;
pub use progress::{Cancelled, Progress};
pub use query::{Gauge, Query, QueryError};
pub use recorder::{PlayError, Recorder, Resumed};
pub use replay::{Divergence, Mismatch, Replay, Step};
pub use shrink::{SHRINK_BUDGET, Shrunk, shrink};
pub use sim::{Statistics, Tally, simulate};
pub use summary::Summary;
pub use timeline::{Erasure, Mark, MarkKind, Timeline};
pub use trace::{Explanation, explain};
pub use viewpoint::{NoSuchCreature, Viewpoint};
