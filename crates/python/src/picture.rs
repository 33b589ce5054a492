//! The squares around the viewer, in colour: for notebooks, and as pixels.

use std::fmt::Write;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster, get_raster_width};
use undelve_core::content::Colour;
use undelve_core::show::palette::PAPER;
use undelve_core::{Point, View};
use undelve_display::Shade;
use undelve_display::cells::ascii;

use crate::observation::Window;

const FONT: RasterHeight = RasterHeight::Size20;
const WIDTH: usize = get_raster_width(FontWeight::Regular, FONT);
const HEIGHT: usize = FONT.val();

/// A glyph, its colour and its background. What is only remembered is dim.
fn cell(view: &View, at: Point) -> (char, Colour, Colour) {
    let Some(look) = view.top(at) else { return (' ', PAPER, PAPER) };
    let ground = view.map().terrain(at).and_then(|it| it.look().background());
    let dim = |colour| PAPER.mix(colour, if view.map().is_visible(at) { 1.0 } else { 0.5 });
    (look.glyph(), dim(look.colour()), dim(look.background().or(ground).unwrap_or(PAPER)))
}

pub fn html(view: &View, window: Window) -> String {
    let css = |Colour(red, green, blue)| format!("#{red:02x}{green:02x}{blue:02x}");
    let mut html =
        format!("<pre style='background:{};line-height:1.1;width:fit-content'>", css(PAPER));
    for (place, at) in (1..).zip(window.squares(view.position())) {
        let (glyph, colour, background) = cell(view, at);
        let (code, colour, background) = (u32::from(glyph), css(colour), css(background));
        let end = if place % window.side() == 0 { "\n" } else { "" };
        _ = write!(
            html,
            "<span style='color:{colour};background:{background}'>&#{code};</span>{end}"
        );
    }
    html + "</pre>"
}

/// Red, green and blue for each pixel in reading order, and the shape of that array.
pub fn pixels(view: &View, window: Window) -> (Vec<u8>, [usize; 3]) {
    let (side, width) = (window.side(), window.side() * WIDTH);
    let mut pixels = vec![[PAPER.0, PAPER.1, PAPER.2]; width * side * HEIGHT];
    for (place, at) in window.squares(view.position()).enumerate() {
        let (glyph, colour, background) = cell(view, at);
        let raster = get_raster(ascii(glyph), FontWeight::Regular, FONT);
        let rows = pixels[place / side * HEIGHT * width + place % side * WIDTH..].chunks_mut(width);
        for (row, cover) in rows.zip(raster.iter().flat_map(|it| it.rows())) {
            for (pixel, cover) in row.iter_mut().zip(cover) {
                let Colour(red, green, blue) = background.mix(colour, f32::from(*cover) / 255.0);
                *pixel = [red, green, blue];
            }
        }
    }
    (pixels.into_flattened(), [side * HEIGHT, width, 3])
}
