//! One layer's indexes: who stands where, what lies where, and what its terrain allows.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Actor, Actors, Cell};
use crate::bits::Bits;
use crate::content::{Body, Footing, Terrain};
use crate::geometry::{Point, Size};
use crate::id::{KindId, ThingId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Layer {
    pub actors: Actors,
    /// In reading order, then by id.
    pub lying: Arc<Vec<Lying>>,
    pub masks: Arc<Masks>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Lying {
    pub cell: Cell,
    pub id: ThingId,
    pub kind: KindId,
}

/// What leaves a layer's lists, and what joins them or changes.
#[derive(Default)]
pub(crate) struct LayerChanges {
    pub departed: BTreeSet<ThingId>,
    pub lifted: BTreeSet<ThingId>,
    pub actors: Vec<Actor>,
    pub lying: Vec<Lying>,
}

impl Layer {
    pub fn filled(size: Size, terrain: &Terrain) -> Self {
        let masks = Masks(Masks::flags(terrain).map(|flag| Arc::new(Bits::new(size, flag))));
        Self { actors: Actors::default(), lying: Arc::default(), masks: Arc::new(masks) }
    }

    /// Makes many changes at once. One at a time, a hostile save's would take minutes.
    pub fn relist(
        &mut self,
        LayerChanges { departed, lifted, mut actors, mut lying }: LayerChanges,
    ) {
        if !lifted.is_empty() || !lying.is_empty() {
            lying.extend(self.lying.iter().filter(|it| !lifted.contains(&it.id)));
            lying.sort();
            self.lying = Arc::new(lying);
        }
        actors.extend(self.actors.iter().filter(|it| !departed.contains(&it.id)));
        // The sort is stable, so of two with one id the new one stays.
        actors.sort_by_key(|it| it.id);
        actors.dedup_by_key(|it| it.id);
        self.actors.replace(&actors);
    }

    pub fn add_lying(&mut self, lying: Lying) {
        if let Err(place) = self.lying.binary_search(&lying) {
            Arc::make_mut(&mut self.lying).insert(place, lying);
        }
    }

    pub fn remove_lying(&mut self, lying: Lying) {
        if let Ok(place) = self.lying.binary_search(&lying) {
            Arc::make_mut(&mut self.lying).remove(place);
        }
    }

    #[inline]
    pub fn lying_at(&self, cell: Cell) -> &[Lying] {
        let rest = &self.lying[self.lying.partition_point(|it| it.cell < cell)..];
        if rest.first().is_none_or(|it| it.cell != cell) {
            return &[];
        }
        &rest[..rest.partition_point(|it| it.cell == cell)]
    }

    /// Everything in the rows within `reach` of row `y`.
    pub fn lying_near(&self, y: i32, reach: i32) -> &[Lying] {
        let before = |row: i32| self.lying.partition_point(|it| it.cell.row() < row);
        &self.lying[before(y - reach)..before(y + reach + 1)]
    }
}

/// Bitsets derived from the terrain, for sight, light and chasing.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Masks([Arc<Bits>; 7]);

impl Masks {
    pub fn flags(terrain: &Terrain) -> [bool; 7] {
        [
            !terrain.is_opaque(),
            !terrain.is_solid(),
            terrain.footing() == Footing::Drop,
            terrain.footing() == Footing::Firm,
            terrain.footing() == Footing::Water,
            terrain.opens_to().is_some() && terrain.key().is_none(),
            terrain.glow > 0,
        ]
    }

    pub fn at(&self, at: Point) -> [bool; 7] {
        self.0.each_ref().map(|bits| bits.get(at))
    }

    pub fn set(&mut self, at: Point, flags: [bool; 7]) {
        for (bits, flag) in self.0.iter_mut().zip(flags) {
            if bits.get(at) != flag {
                Arc::make_mut(bits).set(at, flag);
            }
        }
    }

    /// Sets `length` squares eastward from one.
    pub fn fill(&mut self, first: Point, length: i32, flags: [bool; 7]) {
        for (bits, flag) in self.0.iter_mut().zip(flags) {
            Arc::make_mut(bits).fill(first, length, flag);
        }
    }

    #[inline]
    pub fn clear(&self) -> &Bits {
        &self.0[0]
    }

    #[inline]
    pub fn open(&self) -> &Bits {
        &self.0[1]
    }

    #[inline]
    pub fn drops(&self) -> &Bits {
        &self.0[2]
    }

    pub fn glowing(&self) -> &Bits {
        &self.0[6]
    }

    /// The 64 squares from `x` that are not solid, and whose footing `suits`.
    #[inline]
    pub fn footed(&self, suits: impl Fn(Footing) -> bool, x: i32, y: i32) -> u64 {
        let [_, open, drops, firm, water, ..] = self.0.each_ref().map(|bits| bits.row(x, y));
        let only = |footing, squares| if suits(footing) { squares } else { 0 };
        only(Footing::Firm, firm)
            | only(Footing::Water, water)
            | only(Footing::Drop, drops)
            | only(Footing::Hazard, open & !(firm | water | drops))
    }

    /// The 64 squares from `x` that a body can cross.
    #[inline]
    pub fn passable(&self, body: Body, x: i32, y: i32) -> u64 {
        let [_, open, _, firm, water, doors, _] = &self.0;
        let row = |bits: &Bits, can: bool| if can { bits.row(x, y) } else { 0 };
        row(open, body.flies)
            | row(firm, body.walks)
            | row(water, body.swims)
            | row(doors, body.hands)
    }
}
