//! Where a layer's creatures stand, and when they are due.

use std::sync::Arc;

use super::crowd::Crowd;
use crate::bits::Bits;
use crate::data::scan::first;
use crate::geometry::{Point, Size};
use crate::id::ThingId;

/// Up to this many, searching the list is quicker than keeping an index.
const FEW: usize = 256;

/// In order of id. Nearly every step copies this, and searches the squares many times over, so each
/// field is a list of its own and the ids stay shared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Actors {
    ids: Arc<Vec<ThingId>>,
    cells: Vec<Cell>,
    dues: Vec<u64>,
    /// Derived from the others, once they have been more than [`FEW`].
    crowd: Option<Box<Crowd>>,
    /// Where to look first. It is only a guess, and no part of the game.
    focus: usize,
}

impl PartialEq for Actors {
    fn eq(&self, other: &Self) -> bool {
        (&self.ids, &self.cells, &self.dues) == (&other.ids, &other.cells, &other.dues)
    }
}

impl Eq for Actors {}

/// What changes whenever a creature acts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Actor {
    pub id: ThingId,
    pub cell: Cell,
    pub due: u64,
}

/// A square of a layer: the row in the high half, so that it sorts as text is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell(u32);

impl Cell {
    /// For a square inside the world.
    #[inline]
    pub fn of(at: Point) -> Self {
        Self(u32::from(at.y as u16) << 16 | u32::from(at.x as u16))
    }

    #[inline]
    pub fn on(self, layer: i32) -> Point {
        Point::new((self.0 as u16).into(), self.row(), layer)
    }

    #[inline]
    pub fn row(self) -> i32 {
        (self.0 >> 16) as i32
    }
}

impl Actors {
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Actor> {
        let fields = self.ids.iter().zip(&self.cells).zip(&self.dues);
        fields.map(|((&id, &cell), &due)| Actor { id, cell, due })
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    /// One in every `stride` of the list, from a place in it.
    pub fn every(&self, stride: usize, first: usize) -> impl Iterator<Item = ThingId> {
        self.ids.iter().copied().skip(first).step_by(stride)
    }

    #[inline]
    pub fn get(&self, id: ThingId) -> Option<Actor> {
        self.place(id).ok().map(|place| self.at(place))
    }

    #[inline]
    pub fn cell_of(&self, id: ThingId) -> Option<Cell> {
        self.cells.get(self.place(id).ok()?).copied()
    }

    #[inline]
    fn at(&self, place: usize) -> Actor {
        Actor { id: self.ids[place], cell: self.cells[place], due: self.dues[place] }
    }

    #[inline]
    pub fn occupant(&self, cell: Cell) -> Option<ThingId> {
        match &self.crowd {
            Some(crowd) => crowd.get(cell.on(0)),
            None => Some(self.ids[first(&self.cells, |it| it == cell)?]),
        }
    }

    /// Takes the occupied squares out of a set.
    pub fn clear_from(&self, squares: &mut Bits) {
        match &self.crowd {
            Some(crowd) => squares.retain(|x, y| !crowd.taken(x, y)),
            None => self.cells.iter().for_each(|cell| squares.set(cell.on(0), false)),
        }
    }

    /// Those at most `distance` moves from a square, which may be anywhere.
    #[inline]
    pub fn near(&self, at: Point, distance: u32) -> impl Iterator<Item = Actor> {
        let edge = |middle: i32, end: i32| {
            let low = middle.saturating_sub_unsigned(distance).clamp(0, end);
            (low, middle.saturating_add_unsigned(distance).clamp(-1, end) - low)
        };
        let (left, across) = edge(at.x, Size::MAX.width());
        let (top, down) = edge(at.y, Size::MAX.height());
        let corner = Cell::of(Point::new(left, top, 0));
        // A square above or left of the corner wraps round to one far beyond the world.
        let inside = move |cell: Cell| {
            let offset = Cell(cell.0.wrapping_sub(corner.0)).on(0);
            (offset.x <= across) & (offset.y <= down)
        };
        let (mut next, mut indexed) = (0, None);
        if self.crowd.is_some() {
            indexed = self.look_up(corner.on(0), across + 1, down + 1);
        }
        std::iter::from_fn(move || {
            if let Some(found) = &mut indexed {
                return found.pop();
            }
            let place = next + first(&self.cells[next..], inside)?;
            next = place + 1;
            Some(self.at(place))
        })
    }

    /// Whether anyone is on or beside a square inside the world, but for one square. Mostly no one
    /// is, and that is far quicker to find out than who.
    #[inline]
    pub fn has_any_around(&self, middle: Cell, except: Cell) -> bool {
        if self.crowd.is_some() {
            return self.near(middle.on(0), 1).any(|it| it.cell != except);
        }
        let corner = middle.0.wrapping_sub(0x1_0001);
        let is_around = |cell: &Cell| {
            let offset = cell.0.wrapping_sub(corner);
            // Adding 1 to each half carries a 3 out of its last two bits.
            ((offset | offset.wrapping_add(0x1_0001)) & !0x3_0003 == 0) & (*cell != except)
        };
        self.cells.iter().fold(false, |any, cell| any | is_around(cell))
    }

    /// Those in a block of squares, last id first, if the index is the quicker way to them.
    #[cold]
    fn look_up(&self, corner: Point, width: i32, height: i32) -> Option<Vec<Actor>> {
        let words = (width.max(0) / 64 + 1) * height.max(0);
        let crowd = self.crowd.as_ref().filter(|_| (8 * words as usize) < self.ids.len())?;
        let rows = (0..height).flat_map(|dy| crowd.in_row(corner.offset(0, dy), width));
        let mut found: Vec<_> = rows.filter_map(|id| self.get(id)).collect();
        found.sort_unstable_by_key(|it| std::cmp::Reverse(it.id));
        Some(found)
    }

    /// Adds a creature, or changes one that is here.
    #[inline]
    pub fn put(&mut self, actor: Actor) {
        let Actor { id, cell, due } = actor;
        let place = match self.place(id) {
            Ok(place) => place,
            Err(place) => return self.insert(place, actor),
        };
        if let Some(crowd) = &mut self.crowd {
            crowd.leave(self.cells[place].on(0), id);
            crowd.set(cell.on(0), Some(id));
        }
        (self.cells[place], self.dues[place]) = (cell, due);
    }

    fn insert(&mut self, place: usize, Actor { id, cell, due }: Actor) {
        // The history keeps these lists, so they have little room to spare.
        fn insert<T>(list: &mut Vec<T>, place: usize, item: T) {
            if list.len() == list.capacity() {
                list.reserve_exact(1 + list.len() / FEW);
            }
            list.insert(place, item);
        }
        insert(Arc::make_mut(&mut self.ids), place, id);
        insert(&mut self.cells, place, cell);
        insert(&mut self.dues, place, due);
        match &mut self.crowd {
            Some(crowd) => crowd.set(cell.on(0), Some(id)),
            None => self.index(),
        }
    }

    fn index(&mut self) {
        self.crowd = (self.ids.len() > FEW).then(|| {
            let mut crowd = Box::<Crowd>::default();
            self.iter().for_each(|actor| crowd.set(actor.cell.on(0), Some(actor.id)));
            crowd
        });
    }

    #[inline]
    pub fn set_due(&mut self, id: ThingId, due: u64) {
        if let Ok(place) = self.place(id) {
            self.dues[place] = due;
        }
    }

    /// These instead, which are in order of id.
    pub fn replace(&mut self, actors: &[Actor]) {
        if !actors.iter().map(|it| &it.id).eq(self.ids.iter()) {
            self.ids = Arc::new(actors.iter().map(|it| it.id).collect());
        }
        self.cells = actors.iter().map(|it| it.cell).collect();
        self.dues = actors.iter().map(|it| it.due).collect();
        self.index();
    }

    pub fn remove(&mut self, id: ThingId) {
        if let Ok(place) = self.place(id) {
            Arc::make_mut(&mut self.ids).remove(place);
            let cell = self.cells.remove(place);
            self.crowd.iter_mut().for_each(|crowd| crowd.leave(cell.on(0), id));
            self.dues.remove(place);
        }
    }

    /// Makes a creature the quickest to find, since its turn asks for it many times.
    pub fn focus_on(&mut self, id: ThingId) {
        self.focus = self.place(id).unwrap_or(0);
    }

    #[inline]
    fn place(&self, id: ThingId) -> Result<usize, usize> {
        if self.ids.get(self.focus) == Some(&id) { Ok(self.focus) } else { self.search(id) }
    }

    fn search(&self, id: ThingId) -> Result<usize, usize> {
        self.ids.binary_search(&id)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn those_near_a_square_are_those_within_that_many_moves() {
        let (edges, mut actors) = ([0, 1, 2, 7, 510, 511], Actors::default());
        let squares = edges.into_iter().flat_map(|x| edges.map(|y| Point::new(x, y, 0)));
        for (id, at) in (0..36).rev().zip(squares) {
            actors.put(Actor { id: ThingId(id), cell: Cell::of(at), due: 0 });
            assert_eq!(actors.occupant(Cell::of(at)), Some(ThingId(id)));
        }
        let places = [i32::MIN, -3, -1, 0, 1, 3, 4, 5, 7, 8, 511, 512, 514, i32::MAX];
        for at in places.into_iter().flat_map(|x| places.map(|y| Point::new(x, y, 0))) {
            for distance in [0, 1, 2, 510, 70_000, u32::MAX] {
                let within = actors.iter().filter(|it| it.cell.on(0).distance(at) <= distance);
                assert!(actors.near(at, distance).eq(within), "{at}");
            }
            if Size::MAX.contains(at) {
                let is_beside = actors.iter().any(|it| it.cell.on(0).distance(at) == 1);
                assert_eq!(actors.has_any_around(Cell::of(at), Cell::of(at)), is_beside, "{at}");
            }
        }
    }

    #[test]
    fn a_crowd_answers_as_the_plain_lists_do() {
        let (mut dice, mut actors) = (crate::Dice::new(1, 0, "crowd"), Actors::default());
        let size = Size::new(70, 8, 1).unwrap();
        for _ in 0..3000 {
            let id = ThingId(dice.roll(0..=450) as u32);
            let at = Point::new(dice.roll(0..=69), dice.roll(0..=7), 0);
            match (actors.get(id), actors.occupant(Cell::of(at)).and_then(|it| actors.get(it))) {
                _ if dice.chance(10) => actors.remove(id),
                (Some(one), Some(other)) => {
                    actors.put(Actor { cell: other.cell, ..one });
                    actors.put(Actor { cell: one.cell, ..other });
                }
                (_, None) => actors.put(Actor { id, cell: Cell::of(at), due: 0 }),
                (None, Some(_)) => {}
            }
            let (plain, distance) =
                (Actors { crowd: None, ..actors.clone() }, dice.roll(0..=9) as u32);
            assert_eq!(actors.occupant(Cell::of(at)), plain.occupant(Cell::of(at)));
            assert_eq!(
                actors.has_any_around(Cell::of(at), Cell::of(at)),
                plain.has_any_around(Cell::of(at), Cell::of(at))
            );
            assert!(
                actors.near(at.offset(-2, 1), distance).eq(plain.near(at.offset(-2, 1), distance))
            );
            let [ours, theirs] = [&actors, &plain].map(|it| {
                let mut free = Bits::new(size, true);
                it.clear_from(&mut free);
                free
            });
            assert_eq!(ours, theirs);
        }
        assert!(actors.crowd.is_some());
    }
}
