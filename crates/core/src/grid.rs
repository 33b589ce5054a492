//! The persistent 3D grid: a byte for each square, in chunks that versions share.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::geometry::{Point, Size};

const SIDE: i32 = 16;

type Chunk = [u8; (SIDE * SIDE) as usize];
/// The chunks across a layer.
type Band = [Arc<Chunk>];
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
            let inside =
                |cell: i32| size.contains(Point::new(left + cell % SIDE, top + cell / SIDE, 0));
            if value == 0 || inside(SIDE * SIDE - 1) {
                return whole.clone();
            }
            Arc::new(std::array::from_fn(|cell| if inside(cell as i32) { value } else { 0 }))
        };
        let starts = |squares: i32| (0..squares).step_by(SIDE as usize);
        let band = |top| starts(size.width()).map(|left| chunk(left, top)).collect();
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
        let [layer, band, chunk, cell] = locate(at);
        let chunk = || self.layers.get(layer)?.get(band)?.get(chunk);
        chunk().map_or(0, |chunk| chunk[cell])
    }

    /// Whether anything changed. Comparing first keeps untouched chunks shared.
    pub fn set(&mut self, at: Point, value: u8) -> bool {
        if self.get(at) == value || !self.size.contains(at) {
            return false;
        }
        let [layer, band, chunk, cell] = locate(at);
        let layer = Arc::make_mut(&mut Arc::make_mut(&mut self.layers)[layer]);
        Arc::make_mut(&mut Arc::make_mut(&mut layer[band])[chunk])[cell] = value;
        true
    }

    /// The squares that differ from those of `base`, a grid of the same size, in reading order.
    pub fn changes_from(&self, base: &Self) -> Vec<(Point, u8)> {
        let mut changes = Vec::new();
        for (z, (layer, before)) in (0..).zip(self.layers.iter().zip(base.layers.iter())) {
            if Arc::ptr_eq(layer, before) {
                continue;
            }
            for (band, (chunks, before)) in (0..).zip(layer.iter().zip(before.iter())) {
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
        let changes = self.changes_from(base);
        let digit = |nibble: u8| char::from(b"0123456789abcdef"[usize::from(nibble)]);
        changes
            .chunk_by(|(a, _), (b, _)| a.offset(1, 0) == *b)
            .map(|run| {
                let digits =
                    run.iter().flat_map(|(_, value)| [digit(value >> 4), digit(value & 15)]);
                Strip(run[0].0, digits.collect())
            })
            .collect()
    }

    /// Writes strips whose values are at most `most`.
    pub fn write(&mut self, strips: &[Strip], most: u8) -> Result<(), String> {
        let size = self.size;
        strips
            .iter()
            .try_for_each(|strip| strip.read(size, most, |at, value| _ = self.set(at, value)))
    }
}

impl Strip {
    /// Visits each square, refusing any outside `size` and any value above `most`.
    pub fn read(
        &self,
        size: Size,
        most: u8,
        mut visit: impl FnMut(Point, u8),
    ) -> Result<(), String> {
        let Self(start, digits) = self;
        let nibble = |digit: Option<&u8>| Some(char::from(*digit?).to_digit(16)? as u8);
        for (dx, pair) in (0..).zip(digits.as_bytes().chunks(2)) {
            let at = start.offset(dx, 0);
            match nibble(pair.first()).zip(nibble(pair.get(1))).map(|(high, low)| high << 4 | low) {
                Some(value) if value <= most && size.contains(at) => visit(at, value),
                _ => return Err(format!("the terrain at {at} is unknown or outside the world")),
            }
        }
        Ok(())
    }
}

/// The layer, band, chunk and cell of a square. A negative coordinate gives one that is too high.
#[inline]
fn locate(at: Point) -> [usize; 4] {
    let (x, y, side) = (at.x as u32 as usize, at.y as u32 as usize, SIDE as usize);
    [at.z as u32 as usize, y / side, x / side, y % side * side + x % side]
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
}
