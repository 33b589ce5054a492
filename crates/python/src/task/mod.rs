//! Tasks, and the episodes in which an agent plays them.

mod batch;
mod episode;
mod file;
mod text;
mod vocabulary;

pub use batch::Batch;
pub use episode::Episode;
pub use file::Task;
pub use text::TextEpisode;
