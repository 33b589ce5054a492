//! Why an activity ended, or a fight was not carried on.

use crate::content::Stairs;
use crate::show::capital;

/// Why there is no next action. It reads as a sentence addressed to the player, which is empty if
/// the reason is plain to see. Things are named with their articles.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's message is its documentation")]
pub enum Stop {
    #[error("You cannot act now.")]
    NotDue,
    #[error("You have a choice to make first.")]
    MustChoose,
    #[error("You pause for breath.")]
    Paused,

    #[error("{} is too near.", capital(.0))]
    TooNear(String),
    #[error("{} can attack you from where it is.", capital(.0))]
    UnderFire(String),
    #[error("You see {0}.")]
    Sees(String),
    #[error("You find {0}.")]
    Finds(String),
    #[error("You stop: you are being hurt.")]
    Hurt,
    #[error("You stop: you are under attack.")]
    Attacked,
    #[error("You stop to take that in.")]
    News,

    #[error("You cannot keep to a path while {0}.")]
    Erratic(String),
    #[error("You cannot walk while {0}.")]
    Rooted(String),
    #[error("You cannot act while {0}.")]
    Helpless(String),
    #[error("You are {0}, and it could kill you.")]
    Fatal(String),
    /// It is said once for as long as the condition lasts.
    #[error("You are {condition}, and {cure} would end that. Ask again to go on without it.")]
    Curable { condition: String, cure: String },
    #[error("That would risk {0}.")]
    Risky(String),
    #[error("You know no safe way off {0}.")]
    Stranded(String),

    /// `opener` is something on the layer, such as a lever, that is still to be worked.
    #[error(
        "You have explored all that you can reach here.{}",
        .opener.as_ref().map(|it| format!(" {} may open more.", capital(it))).unwrap_or_default()
    )]
    Explored { opener: Option<String> },
    #[error("What is left to explore lies beyond {0}.")]
    Beyond(String),
    #[error("You have no room for {0}.")]
    NoRoom(String),
    #[error("You can do nothing with {0}.")]
    Unusable(String),

    #[error("You arrive.")]
    Arrived,
    #[error("You are there.")]
    AlreadyThere,
    #[error("")]
    Climbed,
    #[error("You reach {0}.")]
    Reached(String),
    #[error("{} is in the way.", capital(.0))]
    InTheWay(String),
    #[error("You know no way there.")]
    NoWay,
    #[error("The only way that you know crosses {0}.")]
    WayCrosses(String),
    #[error("{}", match .0 {
        Stairs::Up => "You know of no way up from here.",
        Stairs::Down => "You have not found a way down yet.",
    })]
    NoStairs(Stairs),
    #[error("This is the lowest level.")]
    Lowest,
    #[error("The stairs are blocked.")]
    StairsBlocked,

    #[error("You stop at {0}.")]
    StopsAt(String),
    #[error("You come to a door.")]
    Door,
    #[error("The way opens out.")]
    OpensOut,
    #[error("The world ends here.")]
    Edge,

    #[error("You are rested.")]
    Rested,
    #[error("You need no rest.")]
    NoNeed,
    #[error("You cannot rest with {0} in sight.")]
    Threatened(String),
    #[error("You do not mend with {0} in sight.")]
    Watched(String),
    #[error("It is not safe to rest here, because of {0}.")]
    Unsafe(String),
    #[error("Resting is doing you no good.")]
    Fruitless,

    #[error("There is no foe in sight.")]
    NoFoe,
    #[error("You are too badly hurt to fight without thinking. Step into a foe to strike it.")]
    TooHurt,
    #[error("{} is out of your reach.", capital(.0))]
    OutOfReach(String),
    #[error("No one fights on safe ground, or from it.")]
    SafeGround,
}
