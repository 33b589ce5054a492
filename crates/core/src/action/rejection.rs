//! Why an action was not taken.

use serde::{Deserialize, Serialize};

/// Why an action was refused. The reason rests only on what the hero knows, and reads as a sentence
/// addressed to the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its documentation")]
pub enum Rejection {
    #[error("The game is over.")]
    GameOver,
    #[error("The game is lost: recall, or resign.")]
    Doomed,
    #[error("The game is not lost.")]
    NotDoomed,
    #[error("There is no such hero.")]
    NoSuchHero,
    #[error("It is not that hero's turn.")]
    NotDue,
    #[error("That is not something a creature can do.")]
    NotADeed,
    #[error("The way is blocked.")]
    Blocked,
    #[error("You cannot get past the corner.")]
    Corner,
    #[error("You cannot go diagonally.")]
    Diagonal,
    #[error("Someone is in the way.")]
    Occupied,
    #[error("It is locked.")]
    Locked,
    /// [`Action::Jump`](crate::Action::Jump) goes there all the same.
    #[error("You would fall.")]
    WouldFall,
    /// [`Action::Jump`](crate::Action::Jump) goes there all the same.
    #[error("You would have no footing there.")]
    NoFooting,
    #[error("There are no such stairs here.")]
    NoStairs,
    #[error("There is no open door there.")]
    NoDoor,
    #[error("There is nothing here to pick up.")]
    NothingHere,
    #[error("You have no such item.")]
    NoSuchItem,
    #[error("There is no room for it.")]
    NoRoom,
    #[error("That cannot be worn or wielded.")]
    CannotEquip,
    #[error("That is not in use.")]
    NotEquipped,
    #[error("There is no companion there.")]
    NoCompanion,
    #[error("That square is outside the world.")]
    Outside,
    #[error("You have nothing to recall with.")]
    CannotRecall,
    #[error("You can go back from 1 to {0} turns.")]
    OutOfReach(u32),
    /// The game's own reason, as a sentence.
    #[error("{}", crate::data::harmless(.0))]
    Refused(String),
}

impl Rejection {
    /// The game's own reason, as a sentence addressed to the player.
    pub fn refused(sentence: impl Into<String>) -> Self {
        Self::Refused(sentence.into())
    }
}
