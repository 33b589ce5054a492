//! What the engine is about to do, and lets subsystems alter or cancel first.

use crate::action::Action;
use crate::data::Name;
use crate::event::{Cause, Manner};
use crate::geometry::Point;
use crate::id::ThingId;

/// A creature takes an action. If the altered action would be refused, the creature waits.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Act {
    /// The creature.
    pub who: ThingId,
    /// What it does.
    pub action: Action,
}

/// A creature enters a square.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Enter {
    /// The creature.
    pub who: ThingId,
    /// The square.
    pub to: Point,
    /// How it gets there.
    pub manner: Manner,
}

/// Someone strikes a creature. Left alone, a blow hits for 1: the odds are a game's own rule.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Blow {
    /// Who strikes, unless it is a trap or the shooter is gone.
    pub attacker: Option<ThingId>,
    /// Who is struck.
    pub defender: ThingId,
    /// What the sentence names: the weapon, the thrown item or the missile.
    pub weapon: Option<ThingId>,
    /// The missile, if it is one that strikes.
    pub missile: Option<ThingId>,
    /// [`Blow::MELEE`], [`Blow::MISSILE`], or a game's own word.
    pub how: Name,
    /// Whether it lands.
    pub hits: bool,
    /// The harm if it does.
    pub damage: i32,
}

impl Blow {
    /// A creature's own attack on a neighbour.
    pub const MELEE: &str = "melee";
    /// A missile's.
    pub const MISSILE: &str = "missile";

    /// A blow that hits for 1, until subsystems say otherwise.
    pub fn new(attacker: impl Into<Option<ThingId>>, defender: ThingId, how: &str) -> Self {
        let (attacker, how) = (attacker.into(), how.into());
        Self { attacker, defender, weapon: None, missile: None, how, hits: true, damage: 1 }
    }

    /// Names the weapon.
    #[must_use]
    pub fn with(self, weapon: impl Into<Option<ThingId>>) -> Self {
        Self { weapon: weapon.into(), ..self }
    }
}

/// A creature loses health.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Harm {
    /// The creature.
    pub who: ThingId,
    /// How much.
    pub amount: i32,
    /// Why.
    pub cause: Cause,
}

/// A creature regains health.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Heal {
    /// The creature.
    pub who: ThingId,
    /// How much.
    pub amount: i32,
    /// Why.
    pub cause: Cause,
}

/// A creature gets a dose of a condition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Afflict {
    /// The creature.
    pub who: ThingId,
    /// The condition.
    pub condition: Name,
    /// For how long, unless for good.
    pub turns: Option<u32>,
    /// Who causes it.
    pub source: Option<ThingId>,
}

/// A creature picks an item up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Take {
    /// The creature.
    pub who: ThingId,
    /// The item.
    pub item: ThingId,
}

/// An item comes to rest, after any fall. What a vanishing holder lets go of lands even if this is
/// cancelled, so to keep an item off a square, choose another.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Put {
    /// The item.
    pub item: ThingId,
    /// The square.
    pub at: Point,
}

/// A thing is destroyed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Destroy {
    /// The thing.
    pub thing: ThingId,
}
