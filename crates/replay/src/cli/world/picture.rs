//! Layers side by side in one PNG, drawn as a terminal would show them.

use anyhow::Result;
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use undelve_core::Point;
use undelve_core::content::Colour;
use undelve_core::game::Survey;

use super::LayerMap;

const FONT: RasterHeight = RasterHeight::Size20;
const GLYPH: (usize, usize) = (get_raster_width(FontWeight::Bold, FONT), FONT.val());
/// With more cells than this, each is a small block of colour instead of a glyph.
const MOST_GLYPHS: usize = 200_000;
const BLOCK: (usize, usize) = (2, 3);
/// A row of layers is filled up to this many cells.
const ROW: usize = 300;
/// Cells between layers.
const GAP: usize = 2;
const BLACK: Colour = Colour(0, 0, 0);

/// With a survey, rock is shaded by its density.
pub fn png(layers: &[LayerMap], survey: Option<&Survey>) -> Result<Vec<u8>> {
    let density = survey.and_then(|it| it.density.as_ref());
    let (corners, columns, rows) = lay_out(layers);
    let mut canvas = Canvas::new(columns, rows);
    for (map, (left, top)) in layers.iter().zip(corners) {
        for (column, glyph) in (left..columns).zip(map.title.chars()) {
            canvas.put(column, top, glyph, Colour(255, 255, 255), BLACK);
        }
        for (row, y) in (top + 1..).zip(map.rows.clone()) {
            for (column, x) in (left..).zip(map.columns.clone()) {
                let at = Point::new(x, y, map.layer);
                let Some((top, terrain)) = map.view.top(at).zip(map.view.map().terrain(at)) else {
                    continue;
                };
                if let Some(hardness) = density.and_then(|it| it(at, terrain)) {
                    let grey = 40 + 2 * hardness.min(100);
                    canvas.put(column, row, ' ', BLACK, Colour(grey, grey, grey));
                } else if !map.is_buried(at) {
                    let paper = top.background().or(terrain.look().background());
                    canvas.put(column, row, top.glyph(), top.colour(), paper.unwrap_or(BLACK));
                }
            }
        }
    }
    canvas.encode()
}

/// Each map's corner, and the columns and rows of the whole.
fn lay_out(layers: &[LayerMap]) -> (Vec<(usize, usize)>, usize, usize) {
    let (mut corners, mut left, mut top, mut columns, mut rows) = (Vec::new(), 0, 0, 1, 1);
    for map in layers {
        let width = map.columns.len().max(map.title.len());
        if left > 0 && left + width > ROW.max(columns) {
            (left, top) = (0, rows + 1);
        }
        corners.push((left, top));
        (columns, rows) = (columns.max(left + width), rows.max(top + 1 + map.rows.len()));
        left += width + GAP;
    }
    (corners, columns, rows)
}

struct Canvas {
    /// The width and height of a cell.
    cell: (usize, usize),
    width: usize,
    pixels: Vec<[u8; 3]>,
}

impl Canvas {
    fn new(columns: usize, rows: usize) -> Self {
        let cell = if columns * rows > MOST_GLYPHS { BLOCK } else { GLYPH };
        Self {
            cell,
            width: columns * cell.0,
            pixels: vec![[0; 3]; columns * cell.0 * rows * cell.1],
        }
    }

    fn put(&mut self, column: usize, row: usize, glyph: char, ink: Colour, paper: Colour) {
        let raster = |glyph| get_raster(glyph, FontWeight::Bold, FONT);
        let raster = raster(glyph).or_else(|| raster('?')).filter(|_| self.cell == GLYPH);
        let block = if glyph == ' ' { 0 } else { 80 };
        for y in 0..self.cell.1 {
            let first = (row * self.cell.1 + y) * self.width + column * self.cell.0;
            for (x, pixel) in self.pixels[first..][..self.cell.0].iter_mut().enumerate() {
                let cover = raster.as_ref().and_then(|it| it.rows().nth(y)?.get(x).copied());
                let cover = u16::from(cover.unwrap_or(block));
                *pixel =
                    [(ink.0, paper.0), (ink.1, paper.1), (ink.2, paper.2)].map(|(ink, paper)| {
                        ((u16::from(ink) * cover + u16::from(paper) * (255 - cover)) / 255) as u8
                    });
            }
        }
    }

    fn encode(self) -> Result<Vec<u8>> {
        let (mut bytes, height) = (Vec::new(), self.pixels.len() / self.width);
        let mut encoder = png::Encoder::new(&mut bytes, self.width.try_into()?, height.try_into()?);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        writer.finish()?;
        Ok(bytes)
    }
}
