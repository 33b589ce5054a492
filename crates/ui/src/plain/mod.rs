//! Playing line by line, for screen readers, pipes and programs.

mod answers;
mod conversation;
mod narrator;
mod request;
mod script;
mod whereabouts;

pub use conversation::{Conversation, Round};
pub use narrator::Narrator;
pub use script::{LONGEST_LINE, Script};
