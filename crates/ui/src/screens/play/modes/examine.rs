//! A cursor for looking at squares and travelling to them, on any known layer.

use undelve_core::assist::{Task, route};
use undelve_core::content::{Colour, Stairs};
use undelve_core::show::{heading, palette};
use undelve_core::{Point, View};
use undelve_display::{Overlay, describe};

use super::mode::{Mode, Order, Reply, Scope};
use crate::cursor::Cursor;
use crate::frame::{Hint, hints};
use crate::input::{Control, Input, Target};
use crate::screen::Ui;
use crate::screens::page::TextPage;

/// The route to a square, as marks on the map.
pub fn trail(view: &View, to: Point) -> Vec<(Point, Colour)> {
    let journey = route(view, to);
    journey.iter().flat_map(|it| it.ahead(view.position())).map(|at| (*at, palette::GOLD)).collect()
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
        self.0.input(input, &words.sights(), words.view.map().size(), &scope.ui.keymap);
        let clicked = matches!(input, Input::Click(Target::Square(_)));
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
                return Reply::Show(Box::new(TextPage::new("Examine", words.square(self.0.at))));
            }
            _ => {}
        }
        Reply::Stay
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        let mut keys =
            hints(&[("Tab", "next in view"), ("Enter", "travel there"), ("Esc", "done")]);
        keys.splice(
            2..2,
            [ui.hint(Control::Help, "read all"), ui.hint(Control::Descend, "stairs")],
        );
        keys
    }

    fn overlay(&self, scope: &Scope<'_>) -> Overlay {
        let Cursor { at, pointed } = self.0;
        Overlay {
            centre: Some(scope.words.view.position()).filter(|it| it.z == at.z).or(Some(self.1)),
            cursor: Some(at),
            follow: !pointed,
            marks: trail(scope.words.view, at),
            card: scope.words.square(at),
            prompt: vec![heading("Examining: move the cursor.")],
            ..Overlay::default()
        }
    }
}
