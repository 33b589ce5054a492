//! A grid of coloured characters.

use undelve_core::content::Colour;
use undelve_core::harmless;
use unicode_width::UnicodeWidthChar;

pub(super) const NIGHT: Colour = Colour(13, 14, 20);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Cell {
    pub glyph: char,
    pub ink: Colour,
    pub paper: Colour,
    pub bold: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub(super) struct Screen {
    columns: i32,
    cells: Vec<Cell>,
}

impl Cell {
    pub const BLANK: Self = Self { glyph: ' ', ink: NIGHT, paper: NIGHT, bold: false };

    /// A glyph that would steer a terminal, or not fill exactly one cell, becomes `?`.
    pub fn new(glyph: char, ink: Colour, paper: Colour) -> Self {
        let steers = harmless(glyph.encode_utf8(&mut [0; 4])).len() > glyph.len_utf8();
        let glyph = if steers || glyph.width() != Some(1) { '?' } else { glyph };
        // Spaces that look the same compare the same.
        Self { glyph, ink: if glyph == ' ' { paper } else { ink }, paper, bold: false }
    }
}

impl Screen {
    pub fn new((columns, rows): (u16, u16)) -> Self {
        let cells = vec![Cell::BLANK; usize::from(columns) * usize::from(rows)];
        Self { columns: columns.into(), cells }
    }

    /// Outside the screen, nothing happens.
    pub fn put(&mut self, x: i32, y: i32, cell: Cell) {
        if (0..self.columns).contains(&x)
            && let Some(place) = self.cells.get_mut((y * self.columns + x) as usize)
        {
            *place = cell;
        }
    }

    /// The column, row and content of each cell that differs from an earlier screen; without one, all.
    pub fn changes<'a>(
        &'a self,
        earlier: Option<&'a Self>,
    ) -> impl Iterator<Item = (usize, usize, Cell)> + Clone + 'a {
        let columns = self.columns as usize;
        let cells = self.cells.iter().enumerate();
        cells
            .filter(move |(index, cell)| earlier.is_none_or(|it| it.cells[*index] != **cell))
            .map(move |(index, cell)| (index % columns, index / columns, *cell))
    }
}

/// So many hundredths of the way from one colour to another.
pub(super) fn blend(from: Colour, to: Colour, percent: u32) -> Colour {
    let mix =
        |a: u8, b: u8| ((u32::from(a) * (100 - percent) + u32::from(b) * percent) / 100) as u8;
    Colour(mix(from.0, to.0), mix(from.1, to.1), mix(from.2, to.2))
}
