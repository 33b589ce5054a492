//! Which squares are where on the screen.

use ratatui_core::layout::{Position, Rect};
use undelve_core::{Point, Size};

/// How near a cursor comes to the edge before the map scrolls.
const MARGIN: i32 = 3;

/// A window on one layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Camera {
    area: Rect,
    /// The square in its top left corner.
    corner: Point,
}

impl Camera {
    /// Centred on a square as far as the world's edges allow. A world that fits is in the middle.
    pub fn centred(area: Rect, world: Size, on: Point) -> Self {
        let axis = |on: i32, room: u16, size: i32| match i32::from(room) {
            room if room >= size => -(room - size) / 2,
            room => (on - room / 2).clamp(0, size - room),
        };
        let (x, y) =
            (axis(on.x, area.width, world.width()), axis(on.y, area.height, world.height()));
        Self { area, corner: Point::new(x, y, on.z) }
    }

    /// Without some columns on the right, and otherwise unmoved.
    #[must_use]
    pub fn narrowed(self, width: u16) -> Self {
        Self { area: Rect { width: width.min(self.area.width), ..self.area }, ..self }
    }

    /// Scrolled no further than it takes to show a square well, on whatever layer.
    #[must_use]
    pub fn including(self, at: Point) -> Self {
        let axis = |corner: i32, at: i32, room: u16| {
            let (last, margin) = (i32::from(room) - 1, MARGIN.min(i32::from(room) / 3));
            corner.min(at - margin).max(at + margin - last)
        };
        let (x, y) = (
            axis(self.corner.x, at.x, self.area.width),
            axis(self.corner.y, at.y, self.area.height),
        );
        Self { corner: Point::new(x, y, self.corner.z), ..self }
    }

    /// The part of the screen that it fills.
    pub fn area(&self) -> Rect {
        self.area
    }

    /// The square at a place on the screen.
    pub fn square(&self, at: Position) -> Option<Point> {
        let offset =
            || self.corner.offset((at.x - self.area.x).into(), (at.y - self.area.y).into());
        self.area.contains(at).then(offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn corner(camera: Camera) -> Option<Point> {
        camera.square(camera.area().as_position())
    }

    #[test]
    fn it_follows_the_hero_as_far_as_the_edge() {
        let (area, world) = (Rect::new(2, 1, 20, 10), Size::new(96, 64, 2).unwrap());
        let on = |x, y| Camera::centred(area, world, Point::new(x, y, 1));
        assert_eq!(corner(on(50, 30)), Some(Point::new(40, 25, 1)));
        assert_eq!(corner(on(1, 63)), Some(Point::new(0, 54, 1)));
        assert_eq!(on(50, 30).including(Point::new(55, 28, 1)), on(50, 30));
        assert_eq!(
            corner(on(50, 30).including(Point::new(70, 30, 1))),
            Some(Point::new(54, 25, 1))
        );
    }
}
