//! A cursor for looking at squares and travelling to them, on any known layer.

use undelve_core::content::Stairs;
use undelve_core::{Point, View};

use super::{Mode, Order, Reply, Scope};
use crate::draw::{self, Hint, Ink, ink, text};
use crate::input::{Control, Input, KeyCode};
use crate::play::errand::{self, Task};
use crate::screens::Reader;
use crate::stage::Overlay;
use crate::{Ui, describe};

/// How far a run key moves a cursor.
const LEAP: i32 = 8;

/// A square that the keys and the mouse move.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    pub at: Point,
    /// Whether the mouse put it there, so that the map must hold still.
    pub pointed: bool,
}

impl Cursor {
    pub fn new(at: Point) -> Self {
        Self { at, pointed: false }
    }

    /// Moves, or goes to the next of some stops, if that is what the input is for.
    pub fn input(&mut self, input: Input, stops: &[Point], scope: &Scope<'_>) {
        let place = stops.iter().position(|it| it.on_layer(self.at.z) == self.at);
        let stop = |index: usize| stops.get(index % stops.len().max(1)).copied();
        let to = match (input, input.code(), scope.ui.keymap.control(input)) {
            (Input::Hover(at) | Input::Click(at), ..) => scope.stage.square_at(at),
            (_, Some(KeyCode::Tab | KeyCode::Char('+' | ' ')), _) => {
                stop(place.map_or(0, |it| it + 1))
            }
            (_, Some(KeyCode::BackTab | KeyCode::Char('-')), _) => {
                stop((place.unwrap_or(0) + stops.len()).saturating_sub(1))
            }
            (.., Some(Control::Move(way))) => Some(self.at.step(way)),
            (.., Some(Control::Run(way))) => {
                Some(self.at.offset(way.delta().0 * LEAP, way.delta().1 * LEAP))
            }
            _ => None,
        };
        let Some(Point { x, y, z }) = to else { return };
        let size = scope.words.view.map().size();
        self.at = Point::new(x.clamp(0, size.width() - 1), y.clamp(0, size.height() - 1), z);
        self.pointed = input.key().is_none();
    }
}

/// The route to a square, as marks on the map.
pub fn trail(view: &View, to: Point) -> Vec<(Point, Ink)> {
    let journey = errand::route(view, to);
    journey.iter().flat_map(|it| it.ahead(view.position())).map(|at| (*at, ink::GOLD)).collect()
}

/// Examining: the cursor, and where it began.
pub struct Examine(Cursor, Point);

impl Examine {
    pub fn new(at: Point) -> Self {
        Self(Cursor::new(at), at)
    }

    /// The next known stairs of a kind, after any that the cursor is on.
    fn next_stairs(&mut self, view: &View, way: Stairs) {
        let all: Vec<_> = describe::stairs(view, self.0.at.z, way).collect();
        let next = all.iter().find(|at| **at > self.0.at).or(all.first());
        self.0 = next.map_or(self.0, |at| Cursor::new(*at));
    }
}

impl Mode for Examine {
    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply {
        let (words, control) = (&scope.words, scope.ui.keymap.control(input));
        self.0.input(input, &words.sights(), scope);
        let clicked = matches!(input, Input::Click(at) if scope.stage.square_at(at).is_some());
        match control {
            _ if input.cancels() => return Reply::Back,
            _ if (clicked || input.confirms()) && self.0.at == words.view.position() => {
                return Reply::Back;
            }
            _ if clicked || input.confirms() => {
                return Reply::Order(Order::Begin(Task::Travel(self.0.at)));
            }
            Some(Control::Examine) => return Reply::Back,
            Some(Control::Descend) => self.next_stairs(words.view, Stairs::Down),
            Some(Control::Ascend) => self.next_stairs(words.view, Stairs::Up),
            Some(Control::Help) => {
                return Reply::Show(Box::new(Reader::new("Examine", words.square(self.0.at))));
            }
            _ => {}
        }
        Reply::Stay
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        let mut hints = draw::hints(&[("Tab", "next in view"), ("Enter", "travel there")]);
        hints.extend([ui.hint(Control::Help, "read all"), ui.hint(Control::Descend, "stairs")]);
        hints.extend(draw::hints(&[("Esc", "done")]));
        hints
    }

    fn overlay(&self, scope: &Scope<'_>) -> Overlay<'_> {
        let Cursor { at, pointed } = self.0;
        Overlay {
            centre: Some(scope.words.view.position()).filter(|it| it.z == at.z).or(Some(self.1)),
            cursor: Some(at),
            follow: !pointed,
            marks: trail(scope.words.view, at),
            card: scope.words.square(at),
            prompt: vec![text::heading("Examining: move the cursor.")],
            ..Overlay::default()
        }
    }
}
