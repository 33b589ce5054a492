//! What can be asked of a game, and why it may be refused.

mod notation;
mod rejection;

use serde::Serialize;

pub(crate) use notation::is_verb;
pub use rejection::Rejection;

use crate::data::{Json, Name, to_json};
use crate::geometry::{Direction, Point};
use crate::id::{HeroId, Slot};

/// One complete request, from a player or from a creature's strategy.
///
/// Each has a short text form, which is a line of a log.
///
/// ```
/// use undelve_core::{Action, Command, Direction, HeroId, Slot};
///
/// assert_eq!("NE".parse(), Ok(Action::Move(Direction::NorthEast)));
/// let quaff = Action::Do(Command::new("quaff").with(Slot::new(2)));
/// assert_eq!(quaff.by(HeroId::new(2)).to_string(), "hero 2 do quaff @2");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// `n`, `ne`, …: step, or attack a foe, open a door or swap with a friend who is there.
    Move(Direction),
    /// `wait`: let a turn go by.
    Wait,
    /// `attack n`: strike whoever is there, foe or not, without moving.
    Attack(Direction),
    /// `jump n`: step, even into a drop, a hazard or deep water.
    Jump(Direction),
    /// `close n`: close a door.
    Close(Direction),
    /// `up`: take the stairs up.
    Ascend,
    /// `down`: take the stairs down.
    Descend,
    /// `take`, `take 2`: pick up one of the items underfoot, counted from 0 as the view lists them.
    Take(u16),
    /// `drop @0`: put an item down.
    Drop(Slot),
    /// `equip @0`: wear or wield an item, in place of the oldest in its slot if that is full.
    Equip(Slot),
    /// `unequip @0`: stop wearing or wielding an item.
    Unequip(Slot),
    /// `stow @0 @3`: put an item in a container. `stow @4` takes it out again.
    Stow(Slot, Option<Slot>),
    /// `give @0 n`: hand an item to a neighbour on the same side.
    Give(Slot, Direction),
    /// `do quaff @0`: one of the game's own verbs.
    Do(Command),
    /// `recall 5`: take the world back this many turns.
    Recall(u32),
    /// `rewind 5`: the same, paid for as [a subsystem says](crate::Subsystem::rewind_reach). It cannot
    /// undo a death.
    Rewind(u32),
    /// `resign`: accept a loss instead of recalling.
    Resign,
    /// `pass`: let a turn go by, unharmed and with conditions paused, for a teammate's sake.
    Pass,
    /// `join "Name"`, `join "Name" "kit"`: take the next seat, with a kit or the usual one.
    Join(Name, Option<Name>),
    /// `leave`: go out of play, unharmed.
    Leave,
    /// `hero 2 return`: come back into play, and act before any monster.
    Return,
    /// `hero 2 wait`: a named hero's action. Any other action is the first due hero's.
    As(HeroId, Box<Action>),
    /// `host 3,4,0 {"effect":"heal","amount":5}`: apply effects to a square and whoever is on it.
    /// It is for cutscenes and editors; a server never takes it from a player.
    Host(Point, Decree),
}

impl Action {
    /// This action as a named hero's.
    #[must_use]
    pub fn by(self, hero: HeroId) -> Self {
        Self::As(hero, Box::new(self))
    }

    /// Whether it is something a hero does in the game, which a remote player may send. Joining,
    /// leaving, passing, acting for a named hero and hosting are the host's business.
    pub fn is_play(&self) -> bool {
        use Action::{As, Host, Join, Leave, Pass, Return};
        !matches!(self, Pass | Join(..) | Leave | Return | As(..) | Host(..))
    }

    /// The item of the pack that it is about, if any.
    pub fn slot(&self) -> Option<Slot> {
        match self {
            Self::Drop(slot) | Self::Equip(slot) | Self::Unequip(slot) => Some(*slot),
            Self::Stow(slot, _) | Self::Give(slot, _) => Some(*slot),
            Self::Do(command) => command.slot(),
            Self::As(_, action) => action.slot(),
            _ => None,
        }
    }
}

/// A verb of the game's own, and its arguments.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    verb: Name,
    args: Vec<Arg>,
}

impl Command {
    /// A verb by its key in the content, with no arguments yet. Case is ignored.
    pub fn new(verb: &str) -> Self {
        let lower = !verb.contains(|c: char| c.is_ascii_uppercase());
        Self {
            verb: if lower { verb.into() } else { verb.to_ascii_lowercase().into() },
            args: vec![],
        }
    }

    /// Adds an argument.
    #[must_use]
    pub fn with(mut self, arg: impl Into<Arg>) -> Self {
        self.args.push(arg.into());
        self
    }

    pub(crate) fn from_parts(verb: Name, args: Vec<Arg>) -> Self {
        Self { verb, args }
    }

    /// The verb's key.
    pub fn verb(&self) -> &str {
        &self.verb
    }

    /// The arguments.
    pub fn args(&self) -> &[Arg] {
        &self.args
    }

    /// The first slot among the arguments.
    pub fn slot(&self) -> Option<Slot> {
        self.args.iter().find_map(|arg| if let Arg::Slot(slot) = arg { Some(*slot) } else { None })
    }

    /// The square it is aimed at. By convention that is the last argument, and a verb that is
    /// offered with one aim may accept others.
    pub fn aim(&self) -> Option<Point> {
        if let Some(Arg::Square(at)) = self.args.last() { Some(*at) } else { None }
    }

    /// The same command with another aim. One that has no aim is unchanged.
    #[must_use]
    pub fn aimed_at(mut self, at: Point) -> Self {
        if let Some(Arg::Square(aim)) = self.args.last_mut() {
            *aim = at;
        }
        self
    }
}

impl From<Command> for Action {
    fn from(command: Command) -> Self {
        Self::Do(command)
    }
}

/// An argument of a [`Command`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arg {
    /// `-3`
    Number(i32),
    /// `@3`
    Slot(Slot),
    /// `ne`
    Direction(Direction),
    /// `10,4,1`. The engine refuses a square outside the world before the verb sees it.
    Square(Point),
    /// `"a name"`
    Name(Name),
}

macro_rules! args_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Arg {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

args_from!(i32 => Number, Slot => Slot, Direction => Direction, Point => Square, &str => Name);

/// The effects of a host action, written as they would be in the content.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Decree(pub(crate) std::sync::Arc<Json>);

impl Decree {
    /// From anything that serialises as one effect or a list of them, such as
    /// `serde_json::json!({"effect": "heal", "amount": 5})`.
    pub fn new(effects: &impl Serialize) -> Self {
        Self(to_json(effects).into())
    }
}
