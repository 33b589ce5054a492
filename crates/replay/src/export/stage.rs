//! Lays a view out on a screen: the map, a panel of bars beside it, and messages below.

use std::collections::VecDeque;

use undelve_core::content::{Colour, Footing};
use undelve_core::{Point, Role, Seen, Sighting, Tone, View};

use super::screen::{Cell, NIGHT, Screen, blend};

const PANEL: Colour = Colour(22, 24, 34);
const TEXT: Colour = Colour(222, 222, 230);
const FAINT: Colour = Colour(125, 130, 150);
const MEMORY: Colour = Colour(58, 66, 104);
const RECALL: Colour = Colour(127, 230, 255);
const GOOD: Colour = Colour(130, 215, 130);
const BAD: Colour = Colour(245, 105, 95);
const NOTABLE: Colour = Colour(250, 210, 105);
const LAMP: Colour = Colour(255, 214, 150);

const PANEL_COLUMNS: i32 = 22;
const MESSAGE_ROWS: usize = 3;

/// A labelled bar beside the map.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meter {
    label: String,
    figure: String,
    percent: i64,
    colour: Colour,
}

impl Meter {
    /// A bar that is so many hundredths full.
    pub fn new(label: &str, percent: u32, colour: Colour) -> Self {
        Self { label: label.into(), figure: format!("{percent}%"), percent: percent.into(), colour }
    }

    fn health(creature: &Sighting) -> Self {
        let (health, most) = (creature.health(), creature.max_health());
        Self {
            label: creature.look().name().into(),
            figure: format!("{health}/{most}"),
            percent: i64::from(health) * 100 / i64::from(most.max(1)),
            colour: if creature.is_foe() { BAD } else { GOOD },
        }
    }
}

/// A heading, and the game's own bars to show under it.
pub(super) type Meters = (&'static str, fn(&View) -> Vec<Meter>);

/// A row of the panel.
enum Row<'a> {
    Text(&'a str),
    Meter(Meter),
    Creature(&'a Sighting),
}

/// What carries over from frame to frame.
pub(super) struct Stage {
    size: (u16, u16),
    meters: Meters,
    /// The square at the top left.
    camera: Option<Point>,
    messages: VecDeque<(String, Colour)>,
}

impl Stage {
    pub fn new(size: (u16, u16), meters: Meters) -> Self {
        Self { size, meters, camera: None, messages: VecDeque::new() }
    }

    pub fn playing(&mut self, view: &View) -> Screen {
        for notice in view.notices().iter().filter(|it| !it.text().is_empty()) {
            let ink = match notice.tone() {
                Tone::Good => GOOD,
                Tone::Bad => BAD,
                Tone::Notable => NOTABLE,
                _ if notice.role() == Role::Onlooker => FAINT,
                _ => TEXT,
            };
            self.messages.push_front((notice.text().into(), ink));
        }
        self.messages.truncate(MESSAGE_ROWS);
        self.draw(view, false)
    }

    pub fn rewinding(&mut self, view: &View) -> Screen {
        self.messages = [("<< Time runs backward.".into(), RECALL)].into();
        let screen = self.draw(view, true);
        self.messages.clear();
        screen
    }

    fn draw(&mut self, view: &View, rewinding: bool) -> Screen {
        let mut screen = Screen::new(self.size);
        let (columns, rows) = (i32::from(self.size.0), i32::from(self.size.1));
        let (width, height) = (columns - PANEL_COLUMNS, rows - MESSAGE_ROWS as i32);
        let corner = self.follow(view, width, height);
        for (x, y) in (0..rows).flat_map(|y| (0..columns).map(move |x| (x, y))) {
            let cell = match x < width && y < height {
                true => square(view, corner.offset(x, y), rewinding),
                false => Cell::new(' ', PANEL, PANEL),
            };
            screen.put(x, y, cell);
        }
        self.draw_panel(&mut screen, view, width + 1, height, rewinding);
        for (age, (text, ink)) in (0..).zip(&self.messages) {
            let ink = blend(*ink, PANEL, age as u32 * 28);
            write(&mut screen, (1, rows - 1 - age), columns - 2, text, ink);
        }
        screen
    }

    /// The camera stays still until the viewer nears its edge, which is calmer and packs better.
    fn follow(&mut self, view: &View, width: i32, height: i32) -> Point {
        let (at, size) = (view.position(), view.map().size());
        let earlier = self.camera.filter(|it| it.z == at.z);
        let axis = |corner: Option<i32>, at: i32, window: i32, world: i32| {
            let comfortable = window / 4..window - window / 4;
            let corner = corner.filter(|it| comfortable.contains(&(at - it)));
            match world - window {
                spare @ ..=0 => spare / 2,
                spare => corner.unwrap_or(at - window / 2).clamp(0, spare),
            }
        };
        let x = axis(earlier.map(|it| it.x), at.x, width, size.width());
        let y = axis(earlier.map(|it| it.y), at.y, height, size.height());
        *self.camera.insert(Point::new(x, y, at.z))
    }

    fn draw_panel(&self, screen: &mut Screen, view: &View, x: i32, height: i32, rewinding: bool) {
        let width = PANEL_COLUMNS - 2;
        let (depth, turn) =
            (format!("Depth {}", view.position().z), format!("Turn {}", view.turn()));
        let clock = format!("{depth:<8}{turn:>12}");
        write(screen, (x, 0), width, &clock, if rewinding { RECALL } else { TEXT });
        let mut rows =
            Vec::from_iter((view.me().max_health() > 0).then_some(Row::Creature(view.me())));
        let meters = (self.meters.1)(view);
        if !meters.is_empty() {
            rows.extend([Row::Text(""), Row::Text(self.meters.0)]);
            rows.extend(meters.into_iter().map(Row::Meter));
        }
        if !view.creatures().is_empty() {
            rows.extend([Row::Text(""), Row::Text("In sight")]);
            rows.extend(view.creatures().iter().map(Row::Creature));
        }
        for (y, row) in (2..height).zip(rows) {
            match row {
                Row::Text(text) => write(screen, (x, y), width, text, FAINT),
                Row::Meter(meter) => draw_meter(screen, (x, y), width, &meter),
                Row::Creature(it) => {
                    let glyph = Cell::new(it.look().glyph(), it.look().colour(), PANEL);
                    screen.put(x, y, Cell { bold: true, ..glyph });
                    draw_meter(screen, (x + 2, y), width - 2, &Meter::health(it));
                }
            }
        }
    }
}

fn square(view: &View, at: Point, rewinding: bool) -> Cell {
    let (Some(look), Some(seen)) = (view.top(at), view.map().seen(at)) else { return Cell::BLANK };
    let terrain = view.map().terrain(at);
    let ground = look.background().or(terrain.and_then(|it| it.look().background()));
    let ground = ground.unwrap_or_else(|| match terrain {
        Some(it) if it.footing() == Footing::Solid => blend(NIGHT, it.look().colour(), 28),
        _ => NIGHT,
    });
    let is_creature = view.creature_at(at).is_some();
    let (ink, paper) = match seen {
        _ if view.me().max_health() == 0 => (look.colour(), ground),
        Seen::Visible => {
            let near = [3, 5, 8].into_iter().filter(|radius| at.within(view.position(), *radius));
            (look.colour(), blend(ground, LAMP, 3 + 3 * near.count() as u32))
        }
        Seen::Foreseen => (blend(NIGHT, RECALL, 38), blend(NIGHT, ground, 25)),
        _ => (blend(look.colour(), MEMORY, 72), blend(blend(ground, MEMORY, 25), NIGHT, 55)),
    };
    let harmed = |it: &undelve_core::Notice| it.kind() == "hit" && it.at() == Some(at);
    let (ink, paper) = if rewinding {
        (blend(ink, RECALL, if seen == Seen::Visible { 55 } else { 20 }), blend(paper, RECALL, 12))
    } else if view.notices().iter().any(harmed) {
        (ink, blend(paper, BAD, 45))
    } else {
        (ink, paper)
    };
    Cell { bold: is_creature, ..Cell::new(look.glyph(), ink, paper) }
}

fn draw_meter(screen: &mut Screen, (x, y): (i32, i32), width: i32, meter: &Meter) {
    let room = (width as usize).saturating_sub(meter.figure.len() + 1);
    let text = format!("{:<room$.room$} {}", meter.label, meter.figure);
    // Rounded up, so that anything left shows.
    let full = (meter.percent.clamp(0, 100) * i64::from(width) + 99) / 100;
    for (index, glyph) in (0..width).zip(text.chars()) {
        let paper = blend(PANEL, meter.colour, if i64::from(index) < full { 42 } else { 9 });
        screen.put(x + index, y, Cell::new(glyph, TEXT, paper));
    }
}

fn write(screen: &mut Screen, (x, y): (i32, i32), width: i32, text: &str, ink: Colour) {
    for (index, glyph) in (0..width).zip(text.chars()) {
        screen.put(x + index, y, Cell::new(glyph, ink, PANEL));
    }
}
