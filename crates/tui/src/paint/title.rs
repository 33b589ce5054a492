//! The title screen.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::Layout;
use undelve_core::Point;
use undelve_core::show::Line;
use undelve_display::MapPicture;
use undelve_display::cells::{Camera, Row, length};
use undelve_ui::frame::TitlePage;

use super::painter::{Painter, centred};

const WIDTH: u16 = 49;
const LIST: u16 = 17;

impl Painter {
    pub fn title(&mut self, TitlePage { backdrop, heading, list }: &TitlePage) {
        backdrop.iter().for_each(|it| self.backdrop(it));
        let logo =
            heading.iter().filter(|it| it.clipped).map(|it| self.canvas.theme.natural(it).width());
        let width = length(logo.max().unwrap_or(0) + 4).max(WIDTH);
        let (theme, inside) = (self.canvas.theme, self.inside(width));
        let middle =
            |lines: &[Line]| theme.wrap(lines, inside).into_iter().map(Row::centered).collect();
        let (heading, help): (Vec<_>, Vec<_>) = (middle(heading), middle(list.detail()));
        let choices = length(list.rows.len());
        let height = length(heading.len()).saturating_add(choices + 6);
        let inside = self.window(centred(self.room, (width, height)), "");
        let rows = [Length(1), Fill(1), Length(choices), Length(1), Length(1)];
        let [_, top, menu, _, foot] = inside.layout(&Layout::vertical(rows));
        self.canvas.rows(top, &heading);
        self.list(centred(menu, (LIST, choices)), list);
        self.canvas.rows(foot, &help);
    }

    /// A screen that is wider than the world shows its reflection.
    fn backdrop(&mut self, map: &MapPicture) {
        let size = map.view.map().size();
        let middle = Point::new(size.width() / 2, size.height() / 2, map.centre.z);
        let camera = Camera::centred(self.room, size, middle);
        let mirror = |n: i32, size: i32| n.rem_euclid(2 * size).min((-1 - n).rem_euclid(2 * size));
        for place in self.room.positions() {
            let Some(Point { x, y, z }) = camera.square(place) else { continue };
            let at = Point::new(mirror(x, size.width()), mirror(y, size.height()), z);
            self.canvas.tile(place, map.tile(at).lit(0.62));
        }
    }
}
