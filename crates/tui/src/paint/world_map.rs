//! A whole layer, shrunk to fit, beside the list of its places.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position, Rect};
use ratatui::style::{Modifier, Style};
use undelve_core::Point;
use undelve_core::show::{line, palette};
use undelve_display::cells::{colour, length};
use undelve_display::{MapPicture, Tile};
use undelve_ui::frame::WorldMap;
use undelve_ui::input::Target;

use super::painter::{Painter, centred};

/// How a layer is shrunk to fit. A cell is twice as tall as it is wide.
#[derive(Clone, Copy)]
struct Scale {
    area: Rect,
    corner: Point,
    /// Squares to a column, and to a row.
    step: (f32, f32),
}

impl Scale {
    fn new([first, last]: [Point; 2], room: Rect) -> Self {
        let (width, height) = ((last.x - first.x + 1) as f32, (last.y - first.y + 1) as f32);
        let (across, down) =
            (width / f32::from(room.width.max(1)), height / f32::from(room.height.max(1)));
        let step = if across.max(down) <= 1.0 {
            (1.0, 1.0)
        } else {
            let step = across.max(down / 2.0).max(0.5);
            (step, step * 2.0)
        };
        let area = centred(room, ((width / step.0).ceil() as u16, (height / step.1).ceil() as u16));
        Self { area, corner: first, step }
    }

    /// The square at some part, from 0 to 1, of the way down a cell.
    fn square(&self, at: Position, part: f32) -> Option<Point> {
        let (x, y) = (at.x.checked_sub(self.area.x)?, at.y.checked_sub(self.area.y)?);
        let (dx, dy) = ((f32::from(x) + 0.5) * self.step.0, (f32::from(y) + part) * self.step.1);
        self.area.contains(at).then(|| self.corner.offset(dx as i32, dy as i32))
    }

    fn cell(&self, at: Point) -> Rect {
        let along = |squares: i32, step: f32| ((squares as f32 + 0.5) / step) as u16;
        let (x, y) =
            (along(at.x - self.corner.x, self.step.0), along(at.y - self.corner.y, self.step.1));
        Rect::new(self.area.x.saturating_add(x), self.area.y.saturating_add(y), 1, 1)
            .intersection(self.area)
    }
}

impl Painter {
    pub fn world_map(&mut self, WorldMap { title, map, bounds, places, list }: &WorldMap) {
        let inside = self.window(self.room, title);
        let width = Length(if inside.width < 100 { 22 } else { 31 });
        let [land, _, names] = inside.layout(&Layout::horizontal([Fill(1), Length(2), width]));
        self.canvas.clear(land, palette::NIGHT);
        let scale = Scale::new(*bounds, land);
        self.land(map, scale);
        self.list(names, list);

        let hero = Some(map.view.me()).filter(|it| it.position().z == bounds[0].z);
        let marks = places.iter().rev().map(|(at, look)| (*at, look));
        for (at, look) in marks.chain(hero.map(|it| (it.position(), it.look()))) {
            let (glyph, fg) = (self.canvas.theme.glyph(look), palette::legible(look.colour()));
            let mut mark = Tile::BLANK.showing(glyph, fg);
            mark.modifier = Modifier::BOLD;
            scale.cell(at).positions().for_each(|place| self.canvas.tile(place, mark));
            self.targets.add(scale.cell(at), Target::Square(at));
        }
        let Some((at, look)) = list.selected.and_then(|it| places.get(it)) else { return };
        let (cell, gold) = (scale.cell(*at), Style::new().fg(colour(palette::GOLD)));
        self.canvas.buffer.set_style(cell, gold.add_modifier(Modifier::REVERSED));
        let name = line(format!(" {} ", undelve_core::show::capital(look.name())), palette::GOLD);
        let name = self.canvas.theme.natural(&name);
        let width = length(name.width());
        let x =
            cell.x.saturating_sub(width / 2).min(land.right().saturating_sub(width)).max(land.x);
        let y = if cell.y > land.y { cell.y - 1 } else { cell.y + 1 };
        let label = Rect::new(x, y, width, 1).intersection(land);
        self.canvas.clear(label, palette::NIGHT);
        self.canvas.rows(label, &[name]);
    }

    /// With enough colours, each cell is two dots of the land's colours.
    fn land(&mut self, map: &MapPicture, scale: Scale) {
        let dotted = scale.step.1 > 1.0 && self.canvas.theme.shades() && !self.canvas.theme.ascii;
        for place in scale.area.positions() {
            let dot = |part| scale.square(place, part).map_or(palette::NIGHT, |at| map.dot(at));
            let mut tile = Tile::BLANK;
            match scale.square(place, 0.5) {
                _ if dotted => (tile.glyph, tile.fg, tile.bg) = ('▀', dot(0.25), dot(0.75)),
                at => tile = at.map_or(tile, |at| map.tile(at)),
            }
            self.canvas.tile(place, tile);
        }
        self.targets.add_map(move |at| scale.square(at, 0.5));
    }
}
