//! Whose eyes a replay is seen through.

use undelve_core::event::{Died, Harmed};
use undelve_core::{Event, GameState, HeroId, Thing, ThingId, View, World, suggestion};

use crate::text::quoted;

/// Whose eyes a replay is seen through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewpoint {
    /// A hero's.
    Hero(HeroId),
    /// Any other creature's, such as a rival's.
    Creature(ThingId),
    /// Nothing is hidden, on the layer of the first hero.
    Everything,
}

/// A name that fits no creature, or several.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NoSuchCreature(String);

impl Viewpoint {
    /// Every contender in a state, and then everything.
    pub fn all(state: &GameState) -> Vec<Self> {
        state.world().contenders().map(Self::of).chain([Self::Everything]).collect()
    }

    /// Reads `all`, `hero`, `hero 2`, a creature's number such as `17` or `#17`, or the name or kind
    /// of just one creature in the state.
    ///
    /// # Errors
    ///
    /// If the name fits no creature, or several.
    pub fn named(state: &GameState, name: &str) -> Result<Self, NoSuchCreature> {
        let lower = name.trim().to_lowercase();
        let seat = lower.strip_prefix("hero").map(|rest| rest.trim_start_matches([' ', '-']));
        if lower == "all" {
            Ok(Self::Everything)
        } else if seat == Some("") {
            Ok(Self::default())
        } else if let Some(Ok(seat)) = seat.map(str::parse) {
            Ok(Self::Hero(HeroId::new(seat)))
        } else if let Ok(number) = lower.trim_start_matches('#').parse() {
            let id = ThingId::new(number);
            Ok(state.world().thing(id).map_or(Self::Creature(id), Self::of))
        } else {
            only_one_called(state.world(), &lower).map(Self::of)
        }
    }

    /// What it sees, unless there is no such creature in this state.
    pub fn view(self, state: &GameState) -> Option<View> {
        match self {
            Self::Hero(hero) => state.view(hero),
            Self::Creature(creature) => state.view_of(creature),
            Self::Everything => {
                let hero = Self::default().creature(state.world());
                Some(state.overview(hero.map_or(state.world().start(), |it| it.position())))
            }
        }
    }

    /// The creature whose eyes they are.
    pub fn creature(self, world: &World) -> Option<Thing<'_>> {
        match self {
            Self::Hero(hero) => world.hero(hero),
            Self::Creature(creature) => world.thing(creature),
            Self::Everything => None,
        }
    }

    /// A creature that has died still has its id.
    pub(crate) fn id(self, state: &GameState) -> Option<ThingId> {
        match self {
            Self::Creature(creature) => Some(creature),
            _ => self.creature(state.world()).map(|it| it.id()),
        }
    }

    /// Whether the creature is in an event's scene, or is its cause. Everything always is.
    pub(crate) fn takes_part(self, state: &GameState, event: &Event) -> bool {
        let harm = event.get::<Harmed>().map(|it| &it.cause);
        let cause = harm.or(event.get::<Died>().map(|it| &it.cause)).and_then(|it| it.by);
        let involves = |id| event.scene().involves(id) || cause == Some(id);
        self == Self::Everything || self.id(state).is_some_and(involves)
    }

    fn of(creature: Thing<'_>) -> Self {
        creature.hero().map_or(Self::Creature(creature.id()), Self::Hero)
    }
}

/// The first hero's.
impl Default for Viewpoint {
    fn default() -> Self {
        Self::Hero(HeroId::FIRST)
    }
}

fn only_one_called<'a>(world: &'a World, name: &str) -> Result<Thing<'a>, NoSuchCreature> {
    let creatures = || world.things().filter(|it| it.is_standing() || it.is_contender());
    let fits = |it: &Thing<'_>| it.kind() == name || it.look().name().to_lowercase() == name;
    match creatures().filter(fits).collect::<Vec<_>>().as_slice() {
        [one] => Ok(*one),
        [] => {
            let hint = suggestion(name, creatures().map(|it| it.look().name()));
            Err(NoSuchCreature(format!("no creature is called {}{hint}", quoted(name))))
        }
        many => {
            let place = |it: &Thing<'_>| format!("{} at {}", it.id().number(), it.position());
            let some: Vec<_> = many.iter().take(8).map(place).collect();
            let (count, name, some) = (many.len(), quoted(name), some.join("; "));
            Err(NoSuchCreature(format!(
                "{count} creatures are called {name}; give a number: {some}"
            )))
        }
    }
}
