//! The picture of a game: map, side panel and messages. It is shown views and draws them, and does
//! not care where they come from.

mod camera;
mod echo;
mod effects;
mod journal;
mod panel;
mod tile;

use std::sync::Arc;
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::Modifier;
use undelve_core::standard::Threat;
use undelve_core::{Catalogue, Point, View};

use crate::Ui;
use crate::describe::Describer;
use crate::draw::{self, Colours, Ink, Line, ink, text};
use crate::input::Control;
pub use camera::Camera;
use echo::Echo;
use effects::Effects;
pub use journal::Journal;
pub use tile::{Lighting, Tile, is_dying};

/// The time between frames of an effect, and of scenery that only ripples.
const QUICK: Duration = Duration::from_millis(16);
const GENTLE: Duration = Duration::from_millis(110);
/// The width of the panel while it holds a card.
const CARD: u16 = 37;

/// A view on show, with its messages and animations.
#[derive(Clone, Debug, Default)]
pub struct Stage {
    /// Help for the content.
    pub catalogue: Arc<Catalogue>,
    /// The messages.
    pub journal: Journal,
    /// Figures that are not in the game, such as the hero of a log that is being raced.
    pub ghosts: Vec<Point>,
    /// Lines that stay above the messages, such as the task in hand.
    pub banner: Vec<Line>,
    /// Lines for the side panel, below the hero's sheet.
    pub aside: Vec<Line>,
    view: Option<View>,
    effects: Effects,
    echo: Echo,
    /// As of the last frame.
    camera: Camera,
    lively: bool,
}

/// What a screen adds to one frame of the [`Stage`].
#[derive(Clone, Debug, Default)]
pub struct Overlay<'a> {
    /// A view from the past, to draw instead of the present.
    pub past: Option<&'a View>,
    /// Where to centre the map, and on which layer, if not on the viewer.
    pub centre: Option<Point>,
    /// A square to mark.
    pub cursor: Option<Point>,
    /// Whether the map scrolls to the cursor, as it must not for the mouse.
    pub follow: bool,
    /// Squares to tint, such as a route.
    pub marks: Vec<(Point, Ink)>,
    /// Lines to draw instead of the side panel.
    pub card: Vec<Line>,
    /// Lines to draw below the messages.
    pub prompt: Vec<Line>,
}

/// The parts of a stage's area.
#[derive(Clone, Copy, Debug)]
pub struct Layout {
    /// The map.
    pub map: Rect,
    /// The messages, below it.
    pub messages: Rect,
    /// The side panel, to the right of both.
    pub panel: Rect,
}

impl Layout {
    /// Divides an area. In a tiny one the map comes first.
    pub fn of(area: Rect) -> Self {
        let panel = match area.width {
            ..50 => 0,
            50..100 => 27,
            100..130 => 31,
            _ => CARD,
        };
        let (left, panel) = draw::split_left(area, area.width - panel);
        let (map, messages) = draw::split_bottom(left, (area.height / 5).min(9));
        Self { map, messages, panel }
    }
}

impl Stage {
    /// The view on show.
    pub fn view(&self) -> Option<&View> {
        self.view.as_ref()
    }

    /// Words for the view on show.
    pub fn describer<'a>(&'a self, ui: &Ui) -> Option<Describer<'a>> {
        Some(Describer { view: self.view()?, catalogue: &self.catalogue, theme: ui.theme })
    }

    /// Shows the next view: tells its notices, acts them out, and runs time backward after a recall.
    pub fn show(&mut self, view: View, ui: &Ui) {
        let now = ui.settings.animation.then_some(ui.now);
        match (&self.view, now) {
            (Some(last), _) if last.recalls() < view.recalls() => {
                self.echo.recall(last, &view, now)
            }
            (Some(last), Some(now)) if last.position().z != view.position().z => {
                self.effects.fade_in(view.position(), now, true);
            }
            (None, Some(now)) => self.effects.fade_in(view.position(), now, false),
            _ => {}
        }
        if let Some(now) = now {
            self.effects.enact(&view, now);
        }
        self.journal.witness(view.turn(), view.notices());
        self.echo.keep(&view);
        self.view = Some(view);
    }

    /// Shows a view that does not follow from the last, as after a seek. Its notices are not told.
    pub fn jump_to(&mut self, view: View) {
        (self.effects, self.echo) = Default::default();
        self.view = Some(view);
    }

    /// Takes note of an earlier view, which a recall may run backward through.
    pub fn keep(&mut self, past: &View) {
        self.echo.keep(past);
    }

    /// Ends every animation, as any key does.
    pub fn cut(&mut self) {
        self.effects.cut();
        self.echo.cut();
    }

    /// Adds a remark that lasts until the next command.
    pub fn remark(&mut self, text: impl AsRef<str>) {
        self.journal.remark(text.as_ref());
    }

    /// The square that was last drawn at a place on the screen.
    pub fn square_at(&self, at: Position) -> Option<Point> {
        let world = self.view()?.map().size();
        self.camera.square(at).filter(|at| world.contains(*at))
    }

    /// How soon the picture changes by itself.
    pub fn patience(&self, ui: &Ui) -> Option<Duration> {
        if self.effects.is_running(ui.now) || self.echo.rewinding(ui.now).is_some() {
            Some(QUICK)
        } else {
            self.lively.then_some(GENTLE)
        }
    }

    /// Draws the map, the messages and the panel.
    pub fn draw(&mut self, canvas: &mut Buffer, area: Rect, ui: &Ui, overlay: &Overlay<'_>) {
        let mut layout = Layout::of(area);
        let rewinding = self.echo.rewinding(ui.now);
        let Some(view) = rewinding.map(|it| it.0).or(overlay.past).or(self.view.as_ref()) else {
            return self.draw_messages(canvas, layout.messages, ui, overlay);
        };
        let centre = overlay.centre.unwrap_or(view.position());
        let mut camera = Camera::centred(layout.map, view.map().size(), centre);
        if !overlay.card.is_empty() {
            let left = area.width - CARD.min(area.width / 2);
            layout.panel = draw::split_left(area, left).1;
            layout.messages.width = left;
            camera = camera.narrowed(left);
        }
        if let Some(cursor) = overlay.cursor.filter(|_| overlay.follow) {
            camera = camera.including(cursor);
        }
        let age =
            rewinding.map(|(_, done)| 0.9 - 0.6 * done.powi(4)).or(overlay.past.map(|_| 0.45));
        self.lively = self.draw_map(canvas, camera, view, age, ui, overlay);
        self.camera = camera;
        self.draw_messages(canvas, layout.messages, ui, overlay);

        draw::clear(canvas, layout.panel, ink::PAPER);
        let inside = layout.panel.inner(Margin::new(1, 0));
        let rows = if overlay.card.is_empty() {
            let words = Describer { view, catalogue: &self.catalogue, theme: ui.theme };
            panel::lines(&words, &self.aside, inside)
        } else {
            panel::card(&overlay.card, inside)
        };
        draw::lines(canvas, inside, &rows);
        if ui.theme.is_stark() {
            let rule = vec![text::line("│", ink::RULE); layout.panel.height.into()];
            draw::lines(canvas, draw::split_left(layout.panel, 1).0, &rule);
        }
    }

    /// `age` tints a view of the past. Returns whether anything in the picture ripples.
    fn draw_map(
        &self,
        canvas: &mut Buffer,
        camera: Camera,
        view: &View,
        age: Option<f32>,
        ui: &Ui,
        overlay: &Overlay<'_>,
    ) -> bool {
        let lighting = Lighting::new(view, ui);
        let threats: Vec<_> =
            view.creatures().iter().filter_map(|it| Some(it.fact::<Threat>()?.square())).collect();
        let erased: Vec<_> =
            self.echo.ghost(view.turn()).take(4).filter(|_| age.is_none()).collect();
        let mut lively = false;
        for place in camera.area().intersection(canvas.area).positions() {
            let Some(at) = camera.square(place) else { continue };
            let mut tile = lighting.tile(at);
            if erased.first() == Some(&at) || self.ghosts.contains(&at) {
                tile = haunted(tile, view.creature_at(at).is_none());
            } else if erased.contains(&at) {
                tile.bg = tile.bg.mix(ink::TIME, 0.12);
            }
            if threats.contains(&at) {
                (tile.bg, tile.modifier) = (Ink(200, 20, 20), tile.modifier | Modifier::UNDERLINED);
            }
            if let Some(strength) = age.filter(|_| at != view.position() && !ui.theme.is_stark()) {
                let kept = view.creature_at(at).map(|_| tile.fg);
                tile = tile.toned(ink::TIME, strength);
                tile.fg = kept.unwrap_or(tile.fg);
            }
            tile = self.effects.apply(tile, at, ui.now, ui.theme);
            tile = marked(tile, at, overlay, ui);
            lively |= tile.lively;
            tile.paint(&mut canvas[place]);
        }
        lively
    }

    fn draw_messages(&self, canvas: &mut Buffer, area: Rect, ui: &Ui, overlay: &Overlay<'_>) {
        let width = area.width.saturating_sub(2);
        let (mut rows, prompt) =
            (text::wrap(&self.banner, width), text::wrap(&overlay.prompt, width));
        let fixed = draw::length(rows.len() + prompt.len());
        // A long banner takes up to three rows from the edge of the map, so that news still shows.
        let wanted = fixed.saturating_add(if self.banner.is_empty() { 0 } else { 2 });
        let extra = wanted.saturating_sub(area.height).min(3).min(area.y);
        let area = Rect { y: area.y - extra, height: area.height + extra, ..area };
        let room = area.height.saturating_sub(fixed);
        let (mut messages, mut lost) = self.journal.latest(width, room);
        if lost > 0 && room > 1 && prompt.is_empty() {
            (messages, lost) = self.journal.latest(width, room - 1);
            let key = ui.keymap.label(Control::Messages);
            let lost = text::count(lost as u64, "more line");
            rows.push(text::line(format!("↑ {lost} of this: press {key}"), ink::GOLD));
        }
        rows.extend(messages);
        rows.extend(prompt);
        rows.drain(..rows.len().saturating_sub(area.height.into()));
        draw::clear(canvas, area, ink::PAPER);
        draw::lines(canvas, area.inner(Margin::new(1, 0)), &rows);
    }
}

fn haunted(tile: Tile, vacant: bool) -> Tile {
    let tile = Tile { bg: tile.bg.mix(ink::TIME, 0.22), ..tile };
    let ghost = Tile { glyph: '@', fg: ink::TIME.lit(0.85), modifier: Modifier::ITALIC, ..tile };
    if vacant { ghost } else { tile }
}

fn marked(mut tile: Tile, at: Point, overlay: &Overlay<'_>, ui: &Ui) -> Tile {
    let here = |it: Point| it.on_layer(at.z) == at;
    if overlay.cursor.is_some_and(here) {
        if ui.theme.colours == Colours::None {
            tile.modifier = Modifier::REVERSED | Modifier::UNDERLINED | Modifier::BOLD;
        } else {
            (tile.fg, tile.bg) = (Ink(0, 0, 0), Ink(255, 226, 140));
        }
    } else if let Some((_, ink)) = overlay.marks.iter().find(|(it, _)| *it == at) {
        if tile.glyph == ' ' {
            (tile.glyph, tile.fg) = ('·', ink.lit(0.7));
        } else if ui.theme.is_stark() {
            (tile.fg, tile.modifier) = (*ink, Modifier::REVERSED);
        } else {
            (tile.fg, tile.bg) = (tile.fg.mix(ink::BRIGHT, 0.4), tile.bg.mix(*ink, 0.36));
        }
    }
    tile
}
