//! Aiming a throw or an ability.

use undelve_core::content::Colour;
use undelve_core::show::{heading, palette, span};
use undelve_core::standard::Abilities;
use undelve_core::{Command, Point, View, sight};
use undelve_display::{Describer, Overlay};

use super::mode::{Mode, Reply, Scope};
use crate::cursor::Cursor;
use crate::frame::{Hint, hints};
use crate::input::{Control, Input, Target};
use crate::screen::Ui;

/// A command that waits for its aim.
pub struct Aim {
    command: Command,
    cursor: Cursor,
}

impl Aim {
    /// Starts where the game offered it, which is on the nearest foe if it is meant for one.
    pub fn new(command: Command, view: &View) -> Self {
        Self { cursor: Cursor::new(command.aim().unwrap_or(view.position())), command }
    }

    /// The squares that it would cross, in red from where something would stop it.
    fn path(&self, words: &Describer<'_>) -> Vec<(Point, Colour)> {
        let (view, to) = (words.view, self.cursor.at);
        let (here, map) = (view.position(), view.map());
        let clear = |at| map.terrain(at).is_some_and(|it| !it.is_opaque());
        let mut stopped = false;
        let item = self
            .command
            .slot()
            .and_then(|it| view.item(it))
            .filter(|_| self.command.verb() == "use");
        let range = item.and_then(|it| it.fact::<Abilities>()).map_or(u32::MAX, |it| it.range);
        let mark = |at: Point| {
            stopped |= here.distance(at) > range || map.terrain(at).is_none_or(|it| it.is_solid());
            let mark = (at, if stopped { palette::BAD } else { palette::GOOD });
            stopped |= view.creature_at(at).is_some();
            mark
        };
        sight::line(here, to, clear).into_iter().map(mark).collect()
    }

    /// The cursor, on the layer of whoever is seen there through a drop.
    fn target(&self, view: &View) -> Point {
        let at = self.cursor.at.on_layer(view.position().z);
        [at, at.below(), at.above()]
            .into_iter()
            .find(|at| view.creature_at(*at).is_some())
            .unwrap_or(at)
    }
}

impl Mode for Aim {
    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply {
        let view = scope.words.view;
        let mut targets: Vec<_> = view.creatures().iter().collect();
        targets.sort_by_key(|it| !it.is_foe());
        let stops: Vec<_> = targets.iter().map(|it| it.position()).collect();
        self.cursor.input(input, &stops, view.map().size(), &scope.ui.keymap);
        let clicked = matches!(input, Input::Click(Target::Square(_)));
        let again = match scope.ui.keymap.control(input) {
            Some(Control::Verb(place)) => scope.ui.game.keys()[place].verb == self.command.verb(),
            control => control == Some(Control::Again),
        };
        match input {
            _ if input.cancels() => Reply::Back,
            _ if clicked || again || input.confirms() => {
                Reply::act(self.command.clone().aimed_at(self.target(view)).into())
            }
            _ => Reply::Stay,
        }
    }

    fn hints(&self, ui: &Ui) -> Vec<Hint> {
        let again = ui.keymap.keys(Control::Again).first().map(|key| format!("/{key}"));
        let go = format!("Enter{}", again.unwrap_or_default());
        hints(&[(&go, "let fly"), ("Tab", "next target"), ("Arrows", "move"), ("Esc", "cancel")])
    }

    fn overlay(&self, scope: &Scope<'_>) -> Overlay {
        let (words, at) = (&scope.words, self.target(scope.words.view));
        let marks = self.path(words);
        let mut prompt = heading(format!("{}: where?", words.action(&self.command.clone().into())));
        let blocked = marks.last().is_some_and(|it| it.1 == palette::BAD);
        prompt.spans.extend(blocked.then(|| span(" It will not get that far.", palette::BAD)));
        Overlay {
            cursor: Some(at),
            follow: !self.cursor.pointed,
            marks,
            card: words.view.creature_at(at).map(|it| words.creature(it)).unwrap_or_default(),
            prompt: vec![prompt],
            ..Overlay::default()
        }
    }
}
