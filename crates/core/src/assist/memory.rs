//! What a player remembers and a view does not: where items lay, which of them they dropped, and
//! the letters of the pack.

use std::collections::VecDeque;
use std::sync::Arc;

use super::letters::{Letters, earlier_selves};
use crate::content::{Class, Recall};
use crate::extend::Senses;
use crate::geometry::Point;
use crate::id::{HeroId, Slot};
use crate::sight::MAX_RADIUS;
use crate::state::GameState;
use crate::view::{Sighting, View};
use crate::world::TURN;

/// One hero's memory of items. It follows from their views alone, so noting each view of a log
/// again gives the same memory, and a recall takes it back with the world. It is no part of a state.
#[derive(Clone, Debug, Default)]
pub struct PlayerMemory {
    /// The notes from each tick at which they changed, as far back as a recall can go.
    history: VecDeque<(u64, Notes)>,
    recalls: u64,
    /// Where the hero stood in the last view.
    stood: Option<Point>,
    /// Whether the player has been told that their ailment has a cure.
    pub(super) knows_of_cure: bool,
}

#[derive(Clone, Debug, Default)]
struct Notes {
    piles: im::OrdMap<Point, Arc<[Lying]>>,
    pack: Arc<[Sighting]>,
    letters: Arc<Letters>,
}

/// An item as it was last seen.
#[derive(Clone, Debug)]
pub(super) struct Lying {
    pub item: Sighting,
    pub dropped: bool,
}

/// The part of a view that is remembered.
struct Glance<'a> {
    tick: u64,
    recalls: u64,
    here: Point,
    /// The highest layer that the world still holds.
    top: i32,
    pack: &'a [Sighting],
    things: &'a [Sighting],
    sees: &'a dyn Fn(Point) -> bool,
}

impl Glance<'_> {
    fn items(&self) -> impl Iterator<Item = &Sighting> {
        self.things.iter().filter(|it| it.class() == Class::Item)
    }

    fn items_at(&self, at: Point) -> impl Iterator<Item = &Sighting> {
        let rest = &self.things[self.things.partition_point(|it| it.position() < at)..];
        let here = rest.iter().take_while(move |it| it.position() == at);
        here.filter(|it| it.class() == Class::Item)
    }
}

impl PlayerMemory {
    /// Takes in the hero's next view. Noting the same one again changes nothing.
    pub fn note(&mut self, view: &View) {
        self.take_in(&Glance {
            tick: view.tick(),
            recalls: view.recalls(),
            here: view.position(),
            top: view.map().size().top(),
            pack: view.pack(),
            things: view.things(),
            sees: &|at| view.map().is_visible(at),
        });
    }

    /// The same as noting a hero's view of a state, without the cost of making it: for going
    /// through a log.
    pub fn follow(&mut self, state: &GameState, hero: HeroId) {
        let Some(me) = state.world().hero(hero) else { return };
        let senses = Senses::new(state.ruleset(), &state.0.ledger, me, None);
        self.take_in(&Glance {
            tick: state.world().tick(),
            recalls: state.ledger().recalls(),
            here: senses.position(),
            top: senses.size().top(),
            pack: senses.pack(),
            things: senses.things(),
            sees: &|at| senses.sees(at),
        });
    }

    fn take_in(&mut self, glance: &Glance<'_>) {
        let recalled = std::mem::replace(&mut self.recalls, glance.recalls) != glance.recalls;
        if recalled {
            self.go_back_to(glance.tick);
        }
        let stood = self.stood.replace(glance.here).filter(|_| !recalled);
        let mut notes = self.history.back().map(|(_, it)| it.clone()).unwrap_or_default();
        while let Some(&(at, _)) = notes.piles.get_min().filter(|(at, _)| at.z < glance.top) {
            notes.piles.remove(&at);
        }
        let piles_changed = notes.note_piles(glance, stood);
        let pack_changed = *notes.pack != *glance.pack;
        if pack_changed {
            notes.letters = notes.letters.updated(&crate::view::stacks(glance.pack)).into();
            notes.pack = glance.pack.into();
        }
        if piles_changed || pack_changed {
            self.history.push_back((glance.tick, notes));
        }
        let horizon =
            glance.tick.saturating_sub(u64::from(Recall::MOST_TURNS + 1) * u64::from(TURN));
        while self.history.get(1).is_some_and(|(tick, _)| *tick < horizon) {
            self.history.pop_front();
        }
    }

    /// The letter of the stack that a slot of the last view's pack belongs to. They run from `a`
    /// to `Z`, without `j` and `k`.
    pub fn letter(&self, slot: Slot) -> Option<char> {
        let (_, Notes { pack, letters, .. }) = self.history.back()?;
        let item = pack.get(slot.index())?;
        let holds = |it: &crate::view::Stack<'_>| {
            it.slot == slot || (it.item.inside() == item.inside() && it.item.stacks_with(item))
        };
        letters.of_stack(crate::view::stacks(pack).iter().position(holds)?)
    }

    /// The items last seen on a square, in the order that [`Action::Take`](crate::Action::Take)
    /// counts them.
    pub(super) fn pile(&self, at: Point) -> &[Lying] {
        self.history.back().and_then(|(_, it)| it.piles.get(&at)).map_or(&[], |it| it)
    }

    /// Every item last seen on a layer.
    pub(super) fn items_on(&self, layer: i32) -> impl Iterator<Item = &Lying> {
        let [first, last] = [i32::MIN, i32::MAX].map(|edge| Point::new(edge, edge, layer));
        let piles = self.history.back().map(|(_, it)| it.piles.range(first..=last));
        piles.into_iter().flatten().flat_map(|(_, pile)| pile.iter())
    }

    /// A recall returns to the first moment of a tick, before any free action in it.
    fn go_back_to(&mut self, tick: u64) {
        let earlier = self.history.partition_point(|(then, _)| *then < tick);
        let same = self.history.get(earlier).is_some_and(|(then, _)| *then == tick);
        self.history.truncate((earlier + usize::from(same)).max(1));
    }
}

impl Notes {
    /// Brings the piles in sight up to date, and says whether any changed. What has left the pack
    /// and turned up where the hero `stood` was dropped.
    fn note_piles(&mut self, glance: &Glance<'_>, stood: Option<Point>) -> bool {
        let (here, reach) = (glance.here, MAX_RADIUS.cast_signed() + 1);
        let rows = |z| Point::new(0, here.y - reach, z)..Point::new(0, here.y + reach + 1, z);
        let remembered = (here.z - 1..=here.z + 1).flat_map(|z| self.piles.range(rows(z)));
        let mut squares: Vec<_> = (remembered.map(|(at, _)| *at))
            .filter(|at| (glance.sees)(*at))
            .chain(glance.items().map(Sighting::position))
            .collect();
        squares.sort_unstable();
        squares.dedup();
        squares.retain(|at| {
            let old = self.piles.get(at).into_iter().flat_map(|it| it.iter());
            !old.map(|it| &it.item).eq(glance.items_at(*at))
        });
        for &at in &squares {
            let old = self.piles.remove(&at).unwrap_or_default();
            let new: Vec<_> = glance.items_at(at).collect();
            let selves = earlier_selves(&old.iter().map(|it| &it.item).collect::<Vec<_>>(), &new);
            let count =
                |pack: &[Sighting], kind| pack.iter().filter(|it| it.kind() == kind).count();
            let let_go = |kind| {
                stood.is_some_and(|stood| at == stood || at == stood.below())
                    && count(glance.pack, kind) < count(&self.pack, kind)
            };
            let pile = new.into_iter().zip(selves).map(|(item, was)| Lying {
                item: item.clone(),
                dropped: was.map_or_else(|| let_go(item.kind()), |place| old[place].dropped),
            });
            let pile: Arc<[_]> = pile.collect();
            if !pile.is_empty() {
                self.piles.insert(at, pile);
            }
        }
        !squares.is_empty()
    }
}
