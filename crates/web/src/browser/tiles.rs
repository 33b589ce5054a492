//! A map's squares, as numbers for the page's canvas.

use undelve_core::Point;
use undelve_core::content::{Colour, Look};
use undelve_display::{MapPicture, Theme};

/// The most squares that are asked for along either side, however far out the page has zoomed.
const WIDEST: u32 = 512;

/// The name of a look's picture, if the content gives one.
pub fn picture_of(look: &Look) -> Option<&str> {
    look.extra().get("picture")?.as_str()
}

/// The pictures that have been drawn so far, which tiles name by number.
#[derive(Default)]
pub struct Pictures(Vec<String>);

impl Pictures {
    pub fn name(&self, number: usize) -> Option<String> {
        self.0.get(number.checked_sub(1)?).cloned()
    }

    fn number(&mut self, name: &str) -> u32 {
        let place = self.0.iter().position(|it| it == name).unwrap_or_else(|| {
            self.0.push(name.into());
            self.0.len() - 1
        });
        place as u32 + 1
    }

    /// Four numbers for each square, in reading order: its glyph, its picture or 0, and the pixels of
    /// its two colours.
    pub fn tiles(
        &mut self,
        map: &MapPicture,
        corner: Point,
        [width, height]: [u32; 2],
    ) -> Vec<u32> {
        let size = [width, height].map(|it| it.min(WIDEST) as u16);
        let mut numbers = Vec::with_capacity(4 * usize::from(size[0]) * usize::from(size[1]));
        // Most squares have the look of the one before.
        let mut last: Option<(&Look, u32)> = None;
        for (at, tile, top) in map.tiles(corner, size) {
            // An effect may have put another glyph over what is there.
            let shows =
                |it: &&Look| is_ground(map, at, it) || Theme::default().glyph(it) == tile.glyph;
            let picture = top.filter(|it| tile.glyph != ' ' && shows(it)).map_or(0, |look| {
                let known = last.filter(|it| std::ptr::eq(it.0, look)).map(|it| it.1);
                let number = known.or_else(|| Some(self.number(picture_of(look)?))).unwrap_or(0);
                last.insert((look, number)).1
            });
            numbers.extend([tile.glyph.into(), picture, pixel(tile.fg), pixel(tile.bg)]);
        }
        numbers
    }
}

/// Whether a look is that of the bare terrain, which may be drawn with any of several glyphs.
fn is_ground(map: &MapPicture, at: Point, look: &Look) -> bool {
    map.view.map().terrain(at).is_some_and(|it| std::ptr::eq(it.look(), look))
}

pub fn pixel(Colour(red, green, blue): Colour) -> u32 {
    u32::from_le_bytes([red, green, blue, u8::MAX])
}
