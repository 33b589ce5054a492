//! The building: a grid of halls, joined by curtains, lit in the middle and dark along the walls.

use serde::Deserialize;
use undelve_core::{Fault, Feature, Point, WorldBuilder};

#[derive(Deserialize)]
pub struct Gallery {
    /// From one wall to the next.
    hall: [u8; 2],
    paintings: u8,
    guards: u8,
    boards: u8,
}

impl Feature for Gallery {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let [width, height] = self.hall.map(|side| i32::from(side).max(4));
        let (across, down) =
            ((site.size().width() - 1) / width, (site.size().height() - 1) / height);
        let mut lit = Vec::new();
        for (column, row) in (0..down).flat_map(|row| (0..across).map(move |column| (column, row)))
        {
            let corner = Point::new(column * width, row * height, 0);
            for (x, y) in (1..height).flat_map(|y| (1..width).map(move |x| (x, y))) {
                let by_the_wall = x == 1 || y == 1 || x == width - 1 || y == height - 1;
                let dark = by_the_wall && site.dice().chance(60);
                site.set_terrain(corner.offset(x, y), if dark { "shadow" } else { "floor" })?;
                lit.extend((!by_the_wall && column + row > 1).then_some(corner.offset(x, y)));
            }
            let (x, y) = (site.dice().roll(1..=width - 1), site.dice().roll(1..=height - 1));
            site.fill((column > 0).then_some(corner.offset(0, y)), "curtain")?;
            site.fill((row > 0).then_some(corner.offset(x, 0)), "curtain")?;
        }
        let window = Point::new(0, 2, 0);
        site.set_terrain(window, "window")?;
        site.set_start(window)?;
        site.dice().shuffle(&mut lit);
        for (kind, count) in
            [("painting", self.paintings), ("guard", self.guards), ("loose-board", self.boards)]
        {
            for _ in 0..count {
                site.spawn(kind, lit.pop().ok_or_else(|| Fault::new("the gallery is too small"))?)?;
            }
        }
        Ok(())
    }
}
