//! Screens as a GIF, set in Noto Sans Mono. Each frame holds only the cells that changed.

use std::io::{self, Write};
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use undelve_core::content::Colour;

use super::screen::{Cell, Screen, blend};

const FONT: RasterHeight = RasterHeight::Size20;
const WIDTH: usize = get_raster_width(FontWeight::Bold, FONT);
const HEIGHT: usize = FONT.val();

pub(super) struct Gif<W: Write> {
    encoder: Encoder<W>,
    shown: Option<Screen>,
    clock: Duration,
}

impl<W: Write> Gif<W> {
    pub fn new(to: W, (columns, rows): (u16, u16)) -> io::Result<Self> {
        let (width, height) = (columns * WIDTH as u16, rows * HEIGHT as u16);
        let mut encoder = Encoder::new(to, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, shown: None, clock: Duration::ZERO })
    }

    pub fn add(&mut self, screen: Screen, time: Duration) -> io::Result<()> {
        let changes: Vec<_> = screen.changes(self.shown.as_ref()).collect();
        let mut frame = frame_of(&changes);
        // Delays are in hundredths of a second, and rounding the clock keeps them from drifting.
        let hundredths = |time: Duration| time.as_millis() / 10;
        frame.delay = (hundredths(self.clock + time) - hundredths(self.clock)) as u16;
        (self.shown, self.clock) = (Some(screen), self.clock + time);
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map_err(io::Error::other)?.flush()
    }
}

/// The smallest rectangle that holds these cells, transparent between them.
fn frame_of(cells: &[(usize, usize, Cell)]) -> Frame<'static> {
    let span = |places: Vec<usize>| {
        let (first, last) = (places.iter().min().unwrap_or(&0), places.iter().max().unwrap_or(&0));
        (*first, last - first + 1)
    };
    let (left, columns) = span(cells.iter().map(|it| it.0).collect());
    let (top, rows) = span(cells.iter().map(|it| it.1).collect());
    let (width, height) = (columns * WIDTH, rows * HEIGHT);
    let mut pixels = vec![[0; 4]; width * height];
    for (x, y, cell) in cells {
        let corner = (y - top) * HEIGHT * width + (x - left) * WIDTH;
        paint(*cell, pixels[corner..].chunks_mut(width));
    }
    let frame = Frame::from_rgba_speed(width as u16, height as u16, pixels.as_flattened_mut(), 10);
    let (left, top) = ((left * WIDTH) as u16, (top * HEIGHT) as u16);
    Frame { left, top, dispose: DisposalMethod::Keep, ..frame }
}

fn paint<'a>(cell: Cell, rows: impl Iterator<Item = &'a mut [[u8; 4]]>) {
    let weight = if cell.bold { FontWeight::Bold } else { FontWeight::Regular };
    let raster = get_raster(cell.glyph, weight, FONT).or_else(|| get_raster('?', weight, FONT));
    // A few shades are enough for smooth edges, and usually let a frame keep its exact colours.
    let shades = [0, 40, 75, 100].map(|percent| {
        let Colour(red, green, blue) = blend(cell.paper, cell.ink, percent);
        [red, green, blue, u8::MAX]
    });
    for (row, cover) in rows.zip(raster.iter().flat_map(|it| it.rows())) {
        for (pixel, cover) in row.iter_mut().zip(cover) {
            *pixel = shades[(usize::from(*cover) + 24).min(255) / 64];
        }
    }
}
