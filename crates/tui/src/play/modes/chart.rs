//! The world map: a whole known layer at a glance, beside the places that one can travel to.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::{Style, Stylize};
use undelve_core::content::{Class, Look, Stairs};
use undelve_core::standard::{KnownRegions, Leaderboard, Quests, Stage, Stone};
use undelve_core::{Direction, Point, View};

use super::{Examine, Mode, Order, Reply, Scope};
use crate::Ui;
use crate::describe::{self, Describer};
use crate::draw::text::{self, span};
use crate::draw::{self, Answer, Hint, Ink, Menu, Row, ink};
use crate::input::{Control, Input, KeyCode};
use crate::play::errand::Task;
use crate::stage::{Lighting, Tile};

/// The width of the list of places.
const LIST: u16 = 25;

/// The map of one layer.
pub struct Chart {
    layer: i32,
    /// The corners of what is known of it.
    bounds: [Point; 2],
    places: Vec<Place>,
    menu: Menu<Point>,
    /// As of the last frame.
    scale: Scale,
}

/// Somewhere worth going.
struct Place {
    at: Point,
    glyph: char,
    ink: Ink,
    name: String,
}

/// How a layer is shrunk to fit. A cell is twice as tall as it is wide.
#[derive(Clone, Copy, Default)]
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
        let area =
            draw::centred(room, (width / step.0).ceil() as u16, (height / step.1).ceil() as u16);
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

fn known(view: &View, layer: i32) -> impl Iterator<Item = Point> {
    view.map().size().squares(layer).filter(|at| view.map().terrain(*at).is_some())
}

fn places(words: &Describer<'_>, layer: i32) -> Vec<Place> {
    let view = words.view;
    let mark = |at, glyph, ink, name: &str| Place { at, glyph, ink, name: text::capital(name) };
    let of = |at, look: &Look| {
        mark(at, text::glyph(look, words.theme), Ink::from(look.colour()).legible(), look.name())
    };
    let mut places = Vec::new();
    if let Some(Stone::Dropped(at)) = view.fact::<Leaderboard>().map(|it| it.stone) {
        places.push(mark(at, '*', ink::GOLD, "The Stone"));
    }
    for quest in view.fact::<Quests>().iter().flat_map(Quests::all) {
        let wanted = matches!(quest.stage, Stage::Offered | Stage::Done);
        places.extend(wanted.then(|| mark(quest.giver_at, '!', ink::GOLD, &quest.giver)));
    }
    let stairs =
        [Stairs::Down, Stairs::Up].into_iter().flat_map(|way| describe::stairs(view, layer, way));
    places.extend(stairs.filter_map(|at| Some(of(at, view.map().terrain(at)?.look()))));
    let useful = |it: &undelve_core::content::Fixture| {
        it.class() == Class::Scenery
            && (it.has("lever")
                || it.has("searchable")
                || ["workbench", "laboratory"].contains(&it.kind()))
    };
    places
        .extend(view.map().fixtures().filter(|it| useful(it.1)).map(|(at, it)| of(at, it.look())));
    let regions = view.fact::<KnownRegions>().map(|it| it.0).unwrap_or_default();
    let regions = regions.iter().filter(|it| it.biome != "level");
    places.extend(
        regions.map(|it| mark(it.at, '•', ink::BRIGHT, it.name.trim_start_matches("the "))),
    );
    places.retain(|it| it.at.z == layer);
    places
}

impl Chart {
    pub fn new(words: &Describer<'_>, layer: i32) -> Self {
        let places = places(words, layer);
        let all = known(words.view, layer).chain(places.iter().map(|it| it.at));
        let grow = |[a, b]: [Point; 2], [at, _]: [Point; 2]| {
            [
                Point::new(a.x.min(at.x), a.y.min(at.y), layer),
                Point::new(b.x.max(at.x), b.y.max(at.y), layer),
            ]
        };
        let bounds = all.map(|at| [at; 2]).reduce(grow).unwrap_or_default();
        let rows = places.iter().map(|it| {
            Row::new(vec![span(format!("{} ", it.glyph), it.ink), span(&it.name, ink::TEXT)], it.at)
        });
        Self { layer, bounds, menu: Menu::new(rows), places, scale: Scale::default() }
    }

    /// Turns to the next layer that is known, upward or downward.
    fn turn(&mut self, words: &Describer<'_>, by: i32) {
        let layers = (1..words.view.map().size().layers()).map(|n| self.layer + n * by);
        if let Some(layer) = layers.into_iter().find(|it| known(words.view, *it).next().is_some()) {
            *self = Self::new(words, layer);
        }
    }

    /// With enough colours, each cell is two dots of the land's colours.
    fn draw_land(&self, canvas: &mut Buffer, scope: &Scope<'_>) {
        let (view, theme) = (scope.words.view, scope.ui.theme);
        let lighting = Lighting { view, theme, clock: None };
        let dotted = self.scale.step.1 > 1.0 && !theme.is_stark() && !theme.ascii;
        for place in self.scale.area.positions() {
            let square = |part| self.scale.square(place, part);
            let dot = |part| square(part).map_or(ink::NIGHT, |at| colour_of(view, at));
            let tile = match square(0.5) {
                _ if dotted => Tile { glyph: '▀', fg: dot(0.25), bg: dot(0.75), ..Tile::BLANK },
                at => at.map_or(Tile::BLANK, |at| lighting.tile(at)),
            };
            tile.paint(&mut canvas[place]);
        }
    }
}

/// Underground, it is the open ground that shows the shape of a level.
fn colour_of(view: &View, at: Point) -> Ink {
    let Some(terrain) = view.map().terrain(at) else { return ink::NIGHT };
    let pen = Ink::from(terrain.look().colour());
    let ground = terrain.look().background().map_or(ink::NIGHT, Ink::from);
    ground.mix(
        pen,
        match (at.z, terrain.is_solid()) {
            (0, true) => 0.5,
            (0, false) => 0.25,
            (_, true) => 0.0,
            (_, false) => 0.6,
        },
    )
}

impl Mode for Chart {
    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply {
        let (words, keymap) = (&scope.words, &scope.ui.keymap);
        let travel = |at| Reply::Order(Order::Begin(Task::Travel(at)));
        match (input, input.code(), keymap.control(input)) {
            (Input::Click(at), ..) if self.scale.area.contains(at) => {
                let place = self.places.iter().find(|it| self.scale.cell(it.at).contains(at));
                return place
                    .map(|it| it.at)
                    .or(self.scale.square(at, 0.5))
                    .map_or(Reply::Stay, travel);
            }
            (_, Some(KeyCode::Left), _)
            | (.., Some(Control::Ascend | Control::Move(Direction::West))) => self.turn(words, -1),
            (_, Some(KeyCode::Right), _)
            | (.., Some(Control::Descend | Control::Move(Direction::East))) => self.turn(words, 1),
            (.., Some(Control::Map | Control::Travel)) => return Reply::Back,
            (.., Some(Control::Examine)) => {
                let at =
                    self.menu.selected().copied().or_else(|| known(words.view, self.layer).next());
                return at.map_or(Reply::Stay, |at| Reply::open(Examine::new(at)));
            }
            _ => match self.menu.input(input, keymap) {
                Answer::Pending => {}
                Answer::Cancelled => return Reply::Back,
                Answer::Chose(at) => return travel(at),
            },
        }
        Reply::Stay
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        let mut hints = draw::hints(&[
            ("↑↓", "place"),
            ("Enter", "travel there"),
            ("←→", "level"),
            ("Esc", "back"),
        ]);
        hints.insert(3, ui.hint(Control::Examine, "any other square"));
        hints
    }

    fn draw(&mut self, canvas: &mut Buffer, scope: &Scope<'_>) {
        let title = format!("Map: {}", describe::layer_name(self.layer).to_lowercase());
        let inside = draw::window(canvas, draw::split_bottom(canvas.area, 1).0, &title);
        let list = if inside.width < 100 { LIST - 3 } else { LIST + 6 };
        let (land, list) = draw::split_left(inside, inside.width.saturating_sub(list));
        let land = Rect { width: land.width.saturating_sub(2), ..land };
        draw::clear(canvas, land, ink::NIGHT);
        self.scale = Scale::new(self.bounds, land);
        self.draw_land(canvas, scope);
        self.menu.draw_list(canvas, list);

        let here = Some(scope.words.view.position()).filter(|it| it.z == self.layer);
        let marks = self.places.iter().rev().map(|it| (it.at, it.glyph, it.ink));
        for (at, glyph, ink) in marks.chain(here.map(|at| (at, '@', ink::BRIGHT))) {
            let mark = span(glyph.to_string(), ink).bg(ink::NIGHT).bold();
            draw::lines(canvas, self.scale.cell(at), &[mark.into()]);
        }
        let Some(place) = self.places.iter().find(|it| Some(&it.at) == self.menu.selected()) else {
            return;
        };
        let cell = self.scale.cell(place.at);
        canvas.set_style(cell, Style::from(ink::GOLD).reversed());
        let name = span(format!(" {} ", place.name), ink::GOLD).bg(ink::NIGHT);
        let width = draw::length(name.width());
        let x =
            cell.x.saturating_sub(width / 2).min(land.right().saturating_sub(width)).max(land.x);
        let y = if cell.y > land.y { cell.y - 1 } else { cell.y + 1 };
        draw::lines(canvas, Rect::new(x, y, width, 1).intersection(land), &[name.into()]);
    }
}
