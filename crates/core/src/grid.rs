//! The persistent 3D grid: a byte for each square, in `im::Vector`s of 16 × 16 chunks that versions
//! share.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::geometry::{Direction, Point, Size};

const SIDE: i32 = 16;

/// For each byte, a word with all of one byte set for each of its bits.
const BYTES: [u64; 256] = {
    let (mut words, mut byte) = ([0; 256], 1);
    while byte < 256 {
        words[byte] = words[byte & (byte - 1)] | 0xff << (8 * byte.trailing_zeros());
        byte += 1;
    }
    words
};

type Chunk = [u8; (SIDE * SIDE) as usize];
/// The chunks across a layer. A `Vector` holds a few items inline, so at the usual widths a write
/// copies some 400 bytes less than it would with one for the whole layer.
type Band = im::Vector<Arc<Chunk>>;
type Layer = [Arc<Band>];

/// A write copies one chunk and the path to it; everything else stays shared.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Grid {
    size: Size,
    layers: Arc<[Arc<Layer>]>,
}

/// Squares that run eastward from one, as two hexadecimal digits each. It is how grids are stored
/// and sent, and says nothing of chunks.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Strip(pub Point, pub String);

impl Grid {
    pub fn filled(size: Size, value: u8) -> Self {
        let whole = Arc::new([value; (SIDE * SIDE) as usize]);
        // Cells past the edge stay 0, so that grids with equal squares are equal.
        let chunk = |left: i32, top: i32| {
            let inside = |cell: i32| {
                size.contains(Point::new(left + cell % SIDE, top + cell / SIDE, size.top()))
            };
            if value == 0 || inside(SIDE * SIDE - 1) {
                return whole.clone();
            }
            Arc::new(std::array::from_fn(|cell| if inside(cell as i32) { value } else { 0 }))
        };
        let starts = |squares: i32| (0..squares).step_by(SIDE as usize);
        let band = |top| Arc::new(starts(size.width()).map(|left| chunk(left, top)).collect());
        let layer: Arc<Layer> = starts(size.height()).map(band).collect();
        Self { size, layers: vec![layer; size.layers() as usize].into() }
    }

    #[inline]
    pub fn size(&self) -> Size {
        self.size
    }

    /// 0 outside the grid.
    #[inline]
    pub fn get(&self, at: Point) -> u8 {
        let [layer, band, chunk, cell] = locate(self.size, at);
        self.chunk(layer, band, chunk).map_or(0, |chunk| chunk[cell])
    }

    /// The eight neighbours of a square, clockwise from north. Most share its chunk.
    #[inline]
    pub fn around(&self, at: Point) -> [u8; 8] {
        let [layer, band, chunk, cell] = locate(self.size, at);
        let is_inner = |it: usize| (1..SIDE as usize - 1).contains(&it);
        let (mut around, side) = ([0; 8], SIDE as usize);
        match self.chunk(layer, band, chunk) {
            Some(own) if is_inner(cell % side) && is_inner(cell / side) => {
                for (square, way) in around.iter_mut().zip(Direction::ALL) {
                    let (dx, dy) = way.delta();
                    *square = own[usize::from((cell as i32 + dy * SIDE + dx) as u8)];
                }
            }
            own => {
                for (square, next) in around.iter_mut().zip(at.neighbours()) {
                    let [_, row, column, cell] = locate(self.size, next);
                    let same = own.filter(|_| (row, column) == (band, chunk));
                    *square = same.map_or_else(|| self.get(next), |own| own[cell]);
                }
            }
        }
        around
    }

    #[inline]
    fn chunk(&self, layer: usize, band: usize, chunk: usize) -> Option<&Chunk> {
        Some(self.layers.get(layer)?.get(band)?.get(chunk)?)
    }

    /// Whether anything changed. Comparing first keeps untouched chunks shared.
    pub fn set(&mut self, at: Point, value: u8) -> bool {
        if self.get(at) == value || !self.size.contains(at) {
            return false;
        }
        let [layer, band, chunk, cell] = locate(self.size, at);
        self.chunk_mut(layer, band, chunk)[cell] = value;
        true
    }

    /// Sets squares eastward from one. They must lie inside the grid.
    pub fn set_row(&mut self, mut at: Point, mut values: &[u8]) {
        while !values.is_empty() {
            let [layer, band, chunk, cell] = locate(self.size, at);
            let (part, rest) = values.split_at(values.len().min((SIDE - at.x % SIDE) as usize));
            if self.layers[layer][band][chunk][cell..][..part.len()] != *part {
                self.chunk_mut(layer, band, chunk)[cell..][..part.len()].copy_from_slice(part);
            }
            (at, values) = (at.offset(part.len() as i32, 0), rest);
        }
    }

    /// Makes some squares as they are in a grid of the same size: a bit for each, in rows that run
    /// east and south from a corner. Any that lie outside are left out.
    pub fn copy_marked(&mut self, source: &Self, corner: Point, rows: &[u64]) {
        let columns = rows.iter().fold(0, |all, row| all | row);
        let [first, end] = [columns.trailing_zeros(), 64 - columns.leading_zeros()];
        let across = corner.x + first.cast_signed()..corner.x + end.cast_signed();
        let down = corner.y..corner.y + rows.len() as i32;
        let chunks = |span: &Range<i32>| span.start.max(0) / SIDE..(span.end + SIDE - 1) / SIDE;
        for top in chunks(&down).map(|nth| nth * SIDE) {
            for left in chunks(&across).map(|nth| nth * SIDE) {
                let marks = |y: i32| {
                    let row = u128::from(rows[(y - corner.y) as usize]) << SIDE;
                    (row >> (left - corner.x + SIDE)) as u16
                };
                let lines = down.start.max(top)..down.end.min(top + SIDE);
                let lines = lines.map(|y| ((y - top) as usize, marks(y)));
                self.copy_in_chunk(source, Point { x: left, y: top, ..corner }, lines);
            }
        }
    }

    /// `lines` are rows of the chunk at a square, each with a bit for what to copy of it.
    fn copy_in_chunk(
        &mut self,
        source: &Self,
        at: Point,
        lines: impl Iterator<Item = (usize, u16)>,
    ) {
        let [layer, band, chunk, _] = locate(self.size, at);
        let pair = self.chunk(layer, band, chunk).zip(source.chunk(layer, band, chunk));
        let Some((ours, theirs)) = pair else { return };
        let mut copy: Option<Chunk> = None;
        for (y, marks) in lines {
            let line = |chunk: &Chunk| u128::from_le_bytes(chunk.as_chunks().0[y]);
            let [low, high] = marks.to_le_bytes().map(|it| u128::from(BYTES[usize::from(it)]));
            let change = (line(ours) ^ line(theirs)) & (high << 64 | low);
            if change != 0 {
                copy.get_or_insert(*ours).as_chunks_mut().0[y] =
                    (line(ours) ^ change).to_le_bytes();
            }
        }
        if let Some(copy) = copy {
            *self.chunk_mut(layer, band, chunk) = copy;
        }
    }

    /// Sets every square of a layer, if the grid has it.
    pub fn fill_layer(&mut self, z: i32, value: u8) {
        let filled = Self::filled(self.size, value).layers[0].clone();
        if let Some(layer) = Arc::make_mut(&mut self.layers).get_mut(self.size.place_of(z)) {
            *layer = filled;
        }
    }

    /// The grid of as many layers from `top` on. Those that this one lacks are all `value`.
    pub fn held_from(&self, top: i32, value: u8) -> Self {
        if top == self.size.top() {
            return self.clone();
        }
        let Self { size, layers: filled } = Self::filled(self.size.with_top(top), value);
        let kept = |z| self.layers.get(self.size.place_of(z)).unwrap_or(&filled[0]).clone();
        Self { size, layers: size.depths().map(kept).collect() }
    }

    /// Copies a chunk and the path to it, wherever they are shared.
    fn chunk_mut(&mut self, layer: usize, band: usize, chunk: usize) -> &mut Chunk {
        let layer = Arc::make_mut(&mut Arc::make_mut(&mut self.layers)[layer]);
        Arc::make_mut(&mut Arc::make_mut(&mut layer[band])[chunk])
    }

    /// The squares of a layer, in reading order.
    pub fn layer(&self, z: i32) -> Vec<u8> {
        let [width, height, side] =
            [self.size.width(), self.size.height(), SIDE].map(|n| n as usize);
        let Some(bands) = self.layers.get(self.size.place_of(z)) else {
            return vec![0; width * height];
        };
        let mut squares = Vec::with_capacity(width * height + side);
        let bands: Vec<Vec<_>> = bands.iter().map(|band| band.iter().collect()).collect();
        for y in 0..height {
            for chunk in &bands[y / side] {
                squares.extend_from_slice(&chunk[y % side * side..][..side]);
            }
            squares.truncate((y + 1) * width);
        }
        squares
    }

    /// Shows each square of a layer that has a value, which must not be 0, a chunk at a time.
    pub fn find(&self, z: i32, value: u8, mut show: impl FnMut(Point)) {
        let bands = self.layers.get(self.size.place_of(z)).map_or(&[][..], |bands| bands);
        // A fold tests many cells at a time.
        let has = |chunk: &Chunk| chunk.iter().fold(false, |any, it| any | (*it == value));
        for (band, chunks) in (0..).zip(bands) {
            for (column, chunk) in (0..).zip(chunks.iter()).filter(|(_, it)| has(it)) {
                for (cell, _) in (0..).zip(**chunk).filter(|(_, it)| *it == value) {
                    show(Point::new(column * SIDE + cell % SIDE, band * SIDE + cell / SIDE, z));
                }
            }
        }
    }

    /// Whether every square of a layer is 0.
    pub fn is_blank(&self, z: i32) -> bool {
        let bands =
            self.layers.get(self.size.place_of(z)).into_iter().flat_map(|bands| bands.iter());
        bands.flat_map(|chunks| chunks.iter()).all(|chunk| **chunk == [0; _])
    }

    /// The squares that differ from those of `base`, a grid of the same size, in reading order.
    pub fn changes_from(&self, base: &Self) -> Vec<(Point, u8)> {
        let mut changes = Vec::new();
        for (z, (layer, before)) in
            self.size.depths().zip(self.layers.iter().zip(base.layers.iter()))
        {
            if Arc::ptr_eq(layer, before) {
                continue;
            }
            for (band, (chunks, before)) in (0..).zip(layer.iter().zip(before.iter())) {
                if Arc::ptr_eq(chunks, before) {
                    continue;
                }
                let pairs = chunks.iter().zip(before.iter());
                let differing: Vec<_> = (0..).zip(pairs).filter(|(_, (a, b))| a != b).collect();
                for row in 0..SIDE {
                    for (column, (chunk, before)) in &differing {
                        for x in 0..SIDE {
                            let cell = (row * SIDE + x) as usize;
                            let at = Point::new(column * SIDE + x, band * SIDE + row, z);
                            if chunk[cell] != before[cell] {
                                changes.push((at, chunk[cell]));
                            }
                        }
                    }
                }
            }
        }
        changes
    }

    /// [`Self::changes_from`], as the longest possible strips.
    pub fn strips_from(&self, base: &Self) -> Vec<Strip> {
        Strip::all(&self.changes_from(base))
    }

    /// Writes strips whose values are at most `most`.
    pub fn write(&mut self, strips: &[Strip], most: u8) -> Result<(), String> {
        for strip in strips {
            self.set_row(strip.0, &strip.values(self.size, most)?);
        }
        Ok(())
    }
}

impl Strip {
    /// The longest possible strips of squares that are in reading order.
    pub fn all(squares: &[(Point, u8)]) -> Vec<Self> {
        let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
        let strip = |run: &[(Point, u8)]| {
            let digits = run.iter().flat_map(|(_, value)| [digit(value >> 4), digit(value & 15)]);
            Self(run[0].0, digits.collect())
        };
        Self::runs(squares).map(strip).collect()
    }

    /// The squares that each of those strips would hold.
    pub fn runs(squares: &[(Point, u8)]) -> impl Iterator<Item = &[(Point, u8)]> {
        squares.chunk_by(|(a, _), (b, _)| a.offset(1, 0) == *b)
    }

    /// Each square's value, refusing any square outside `size` and any value above `most`.
    pub fn values(&self, size: Size, most: u8) -> Result<Vec<u8>, String> {
        let Self(start, digits) = self;
        let nibble = |digit: u8| char::from(digit).to_digit(16).unwrap_or(256);
        let (pairs, odd) = digits.as_bytes().as_chunks();
        let room = if size.contains(*start) { (size.width() - start.x) as usize } else { 0 };
        let mut values = Vec::with_capacity(pairs.len().min(room));
        let numbers = pairs.iter().take(room).map(|&[high, low]| nibble(high) << 4 | nibble(low));
        values.extend(numbers.take_while(|it| *it <= most.into()).map(|it| it as u8));
        if values.len() < pairs.len() + odd.len() {
            let at = start.offset(values.len() as i32, 0);
            return Err(format!("the terrain at {at} is unknown or outside the world"));
        }
        Ok(values)
    }
}

/// The layer, band, chunk and cell of a square. A negative coordinate gives one that is too high.
#[inline]
fn locate(size: Size, at: Point) -> [usize; 4] {
    let (x, y, side) = (at.x as u32 as usize, at.y as u32 as usize, SIDE as usize);
    [size.place_of(at.z), y / side, x / side, y % side * side + x % side]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_leaves_earlier_versions_alone_and_strips_carry_it() {
        let before = Grid::filled(Size::new(40, 20, 2).unwrap(), 1);
        let mut after = before.clone();
        for (x, value) in [(15, 2), (16, 171), (39, 4)] {
            assert!(after.set(Point::new(x, 17, 1), value));
        }
        assert!(!after.set(Point::new(40, 0, 0), 9));
        assert_eq!(before.get(Point::new(15, 17, 1)), 1);
        assert!(Arc::ptr_eq(&before.layers[0], &after.layers[0]));

        let strips = after.strips_from(&before);
        let expected = [(15, "02ab"), (39, "04")];
        assert_eq!(strips, expected.map(|(x, hex)| Strip(Point::new(x, 17, 1), hex.into())));
        let mut copy = before.clone();
        assert!(copy.clone().write(&strips, 170).is_err());
        copy.write(&strips, 255).unwrap();
        assert_eq!(copy, after);
    }

    #[test]
    fn a_write_to_the_largest_grid_copies_one_chunk() {
        let (before, at) = (Grid::filled(Size::MAX, 1), Point::new(300, 500, 31));
        let mut after = before.clone();
        after.set(at, 2);
        assert_eq!((after.changes_from(&before), before.get(at)), (vec![(at, 2)], 1));
        let pairs = after.layers[31][31].iter().zip(before.layers[31][31].iter());
        assert_eq!(pairs.filter(|(a, b)| !Arc::ptr_eq(a, b)).count(), 1);
    }

    #[test]
    fn rows_and_layers_agree_with_single_squares() {
        let size = Size::new(37, 18, 3).unwrap();
        let (mut by_rows, mut by_squares) = (Grid::filled(size, 0), Grid::filled(size, 0));
        for (x, y, length) in [(0, 0, 37), (15, 17, 2), (3, 16, 30), (36, 5, 1), (9, 9, 0)] {
            let (first, values) = (Point::new(x, y, 1), (1..=length).collect::<Vec<u8>>());
            by_rows.set_row(first, &values);
            (0..).zip(values).for_each(|(dx, it)| _ = by_squares.set(first.offset(dx, 0), it));
        }
        assert_eq!(by_rows, by_squares);
        let mut copy = Grid::filled(size, 0);
        let (corner, rows) = (Point::new(-3, -1, 1), [0x5a5a_5a5a_5a5a_5a5a; 21]);
        copy.copy_marked(&by_rows, corner, &rows);
        for at in size.squares(1) {
            assert_eq!(copy.get(at), by_rows.get(at) * (rows[0] >> (at.x + 3) & 1) as u8);
        }
        copy.copy_marked(&by_rows, corner, &rows.map(|row| !row));
        assert_eq!(copy, by_rows);
        for at in size.squares(1) {
            assert_eq!(by_rows.around(at), at.neighbours().map(|at| by_rows.get(at)));
        }
        for z in -1..=3 {
            assert!(size.squares(z).map(|at| by_rows.get(at)).eq(by_rows.layer(z)));
            assert_eq!(by_rows.is_blank(z), z != 1);
            let mut found = Vec::new();
            by_rows.find(z, 2, |at| found.push(at));
            found.sort();
            assert!(size.squares(z).filter(|at| by_rows.get(*at) == 2).eq(found));
        }
    }
}
