//! Screens as a GIF, set in Noto Sans Mono. Each frame holds only the cells that changed.

use std::io::{self, Write};
use std::time::Duration;

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use undelve_core::content::Colour;
use undelve_core::show::palette;
use undelve_display::Shade;
use undelve_display::cells::{Buffer, Cell, Color, Modifier, ascii};

const FONT: RasterHeight = RasterHeight::Size20;
const WIDTH: usize = get_raster_width(FontWeight::Bold, FONT);
const HEIGHT: usize = FONT.val();

pub(super) struct Gif<W: Write> {
    encoder: Encoder<W>,
    shown: Option<Buffer>,
    clock: Duration,
}

impl<W: Write> Gif<W> {
    pub fn new(to: W, (columns, rows): (u16, u16)) -> io::Result<Self> {
        let (width, height) = (columns * WIDTH as u16, rows * HEIGHT as u16);
        let mut encoder = Encoder::new(to, width, height, &[]).map_err(io::Error::other)?;
        encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
        Ok(Self { encoder, shown: None, clock: Duration::ZERO })
    }

    pub fn add(&mut self, screen: Buffer, time: Duration) -> io::Result<()> {
        let width = usize::from(screen.area.width);
        let is_new = |(place, cell): &(usize, &Cell)| {
            self.shown.as_ref().is_none_or(|shown| shown.content[*place] != **cell)
        };
        let changed = screen.content.iter().enumerate().filter(is_new);
        let changes: Vec<_> =
            changed.map(|(place, it)| (place % width, place / width, it)).collect();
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
fn frame_of(cells: &[(usize, usize, &Cell)]) -> Frame<'static> {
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
        paint(cell, pixels[corner..].chunks_mut(width));
    }
    let frame = Frame::from_rgba_speed(width as u16, height as u16, pixels.as_flattened_mut(), 10);
    let (left, top) = ((left * WIDTH) as u16, (top * HEIGHT) as u16);
    Frame { left, top, dispose: DisposalMethod::Keep, ..frame }
}

fn paint<'a>(cell: &Cell, rows: impl Iterator<Item = &'a mut [[u8; 4]]>) {
    let is_bold = cell.modifier.contains(Modifier::BOLD);
    let weight = if is_bold { FontWeight::Bold } else { FontWeight::Regular };
    let glyph = cell.symbol().chars().next().unwrap_or(' ');
    let raster = get_raster(glyph, weight, FONT).or_else(|| get_raster(ascii(glyph), weight, FONT));
    let [fg, bg] = [cell.fg, cell.bg].map(|colour| match colour {
        Color::Rgb(red, green, blue) => Colour(red, green, blue),
        // What a wide character covers has no colours of its own.
        _ => palette::PAPER,
    });
    // A few shades are enough for smooth edges, and usually let a frame keep its exact colours.
    let shades = [0.0, 0.4, 0.75, 1.0].map(|part| {
        let Colour(red, green, blue) = bg.mix(fg, part);
        [red, green, blue, u8::MAX]
    });
    for (row, cover) in rows.zip(raster.iter().flat_map(|it| it.rows())) {
        for (pixel, cover) in row.iter_mut().zip(cover) {
            *pixel = shades[(usize::from(*cover) + 24).min(255) / 64];
        }
    }
}
