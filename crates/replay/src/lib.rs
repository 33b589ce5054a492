//! Undelve's logs: one text file that is both the save and the replay, and the tools that read it.
//!
//! Everything here works for any game on the engine, given its [`Rules`].
//!
//! ```
//! # #[cfg(feature = "standard")] {
//! use undelve_core::{Action, GameState, Setup, standard};
//! use undelve_replay::{Log, Progress, Recorder, Timeline};
//!
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("game.log");
//! let rules = standard::ruleset();
//! let mut game = Recorder::create(&path, &GameState::new(&rules, Setup::seed(42))?)?;
//! for _ in 0..3 {
//!     game.play(Action::Wait)?;
//! }
//! game.check()?;
//!
//! let timeline = Timeline::new(Log::read(&path, &rules)?, &Progress::new())?;
//! assert_eq!(timeline.seek(3), *game.state());
//! assert_eq!(timeline.seek(1).turn(), 1);
//! # }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | use |
//! |---|---|
//! | record and resume a game | [`Recorder`], in a file or any other [`Sink`] |
//! | read, verify, fork or seal a log, or make one from actions | [`Log`], [`Replay`] |
//! | reach any moment at once | [`Timeline`] |
//! | show, explain or compare moments | [`Portrait`], [`explain`], [`differences`], [`parting`] |
//! | search | [`find()`], [`shrink()`], [`hindsight()`], [`Query`] |
//! | make an asciicast or a GIF | [`Film`] |
//! | do long work without a thread | [`Work`] |
//! | give a game the whole replay command | `main`, with the feature `cli` |
//! | let bots play | [`simulate`], [`in_parallel`] |

#![warn(clippy::missing_errors_doc)]

#[cfg(feature = "cli")]
mod cli;
pub mod command;
mod content;
mod diff;
mod divergence;
mod error;
mod export;
pub mod files;
mod find;
mod hindsight;
pub mod limits;
mod log;
mod parallel;
mod portrait;
mod progress;
mod query;
mod recorder;
mod shrink;
mod sim;
mod summary;
mod text;
mod timeline;
mod trace;
mod viewpoint;
mod work;

#[cfg(feature = "cli")]
pub use cli::main;
pub use content::{ContentDirError, LoadedRules, load_game, load_rules, read_sources};
pub use diff::{Difference, Parting, differences, parting};
pub use divergence::{Divergence, Mismatch};
pub use error::{Error, ErrorKind};
pub use export::Film;
pub use files::Existing;
pub use find::find;
pub use hindsight::{Escape, HINDSIGHT_BUDGET, Hindsight, HindsightSearch, hindsight};
pub use log::{Log, Note, Opening, Replay, Rules, Step, Warning};
pub use parallel::in_parallel;
pub use portrait::Portrait;
pub use progress::{Cancelled, Progress};
pub use query::{Audit, Query, QueryError};
pub use recorder::{
    Continuation, LogFile, PlayError, Recorder, Relocation, RelocationCause, Reopened, Resumed,
    Sink,
};
pub use shrink::{SHRINK_BUDGET, Shrunk, shrink};
pub use sim::{Statistics, Tally, simulate};
pub use summary::Summary;
pub use timeline::{Erasure, Mark, MarkKind, Timeline};
pub use trace::{Explanation, explain};
pub use viewpoint::{NoSuchCreature, Viewpoint};
pub use work::Work;
