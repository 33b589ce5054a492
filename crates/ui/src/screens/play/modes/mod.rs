//! What a key can open over the game: a question, a cursor, a list or the timeline.

mod aim;
mod ask;
mod choose;
mod examine;
mod mode;
mod timeline;
mod world_map;

pub use aim::Aim;
pub use ask::{Confirm, Which};
pub use choose::Choose;
pub use examine::{Examine, trail};
pub use mode::{Mode, Order, Reply, Scope};
pub use timeline::{Offer, Timeline};
pub use world_map::WorldMap;
