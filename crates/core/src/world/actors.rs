//! Where a layer's creatures stand, and when they are due.

use std::sync::Arc;

use crate::data::scan::first;
use crate::geometry::{Point, Size};
use crate::id::ThingId;

/// In order of id. Nearly every step copies this, and searches the squares many times over, so each
/// field is a list of its own and the ids stay shared.
#[derive(Clone, Debug, Default)]
pub(crate) struct Actors {
    ids: Arc<[ThingId]>,
    cells: Vec<Cell>,
    dues: Vec<u64>,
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

    #[inline]
    pub fn get(&self, id: ThingId) -> Option<Actor> {
        let place = self.place(id).ok()?;
        Some(Actor { id, cell: self.cells[place], due: self.dues[place] })
    }

    #[inline]
    pub fn occupant(&self, cell: Cell) -> Option<ThingId> {
        Some(self.ids[first(&self.cells, |it| it == cell)?])
    }

    /// Those at most `distance` moves from a square, which may be anywhere.
    #[inline]
    pub fn near(&self, at: Point, distance: u32) -> impl Iterator<Item = (ThingId, Cell)> {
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
        let mut next = 0;
        std::iter::from_fn(move || {
            let place = next + first(&self.cells[next..], inside)?;
            next = place + 1;
            Some((self.ids[place], self.cells[place]))
        })
    }

    /// Adds a creature, or changes one that is here.
    #[inline]
    pub fn put(&mut self, Actor { id, cell, due }: Actor) {
        match self.place(id) {
            Ok(place) => (self.cells[place], self.dues[place]) = (cell, due),
            Err(place) => {
                self.ids = [&self.ids[..place], &[id], &self.ids[place..]].concat().into();
                self.cells.reserve_exact(1);
                self.cells.insert(place, cell);
                self.dues.reserve_exact(1);
                self.dues.insert(place, due);
            }
        }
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
            self.ids = actors.iter().map(|it| it.id).collect();
        }
        self.cells = actors.iter().map(|it| it.cell).collect();
        self.dues = actors.iter().map(|it| it.due).collect();
    }

    pub fn remove(&mut self, id: ThingId) {
        if let Ok(place) = self.place(id) {
            self.ids = [&self.ids[..place], &self.ids[place + 1..]].concat().into();
            self.cells.remove(place);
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
        let places = [i32::MIN, -3, -1, 0, 1, 8, 511, 512, 514, i32::MAX];
        for at in places.into_iter().flat_map(|x| places.map(|y| Point::new(x, y, 0))) {
            for distance in [0, 1, 2, 510, 70_000, u32::MAX] {
                let within = actors.iter().filter(|it| it.cell.on(0).distance(at) <= distance);
                assert!(actors.near(at, distance).eq(within.map(|it| (it.id, it.cell))), "{at}");
            }
        }
    }
}
