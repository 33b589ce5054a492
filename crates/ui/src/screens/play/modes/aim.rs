//! Aiming a throw or an ability.

use undelve_core::assist::Trajectory;
use undelve_core::show::{heading, line, palette, span};
use undelve_core::{Command, Point, View};
use undelve_display::Overlay;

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
        let course = Trajectory::of(words.view, &self.command.clone().aimed_at(at));
        let (mut marks, mut prompt) = (Vec::new(), words.action(&self.command.clone().into()));
        prompt.extend(course.as_ref().and_then(|it| it.range).map(|it| format!(" (range {it})")));
        let mut prompt = heading(format!("{prompt}: where?"));
        let card = words.view.creature_at(at).map(|it| words.creature(it)).unwrap_or_default();
        let forecast = course.as_ref().and_then(Trajectory::forecast);
        if let Some(course) = course {
            // The way is in red from where something would stop it.
            let colour = |place| if place < course.reached { palette::GOOD } else { palette::BAD };
            marks.extend(course.squares.iter().enumerate().map(|(place, at)| (*at, colour(place))));
            marks.extend(course.area.iter().map(|at| (*at, palette::GOLD)));
            let warning = course.warning(words.view);
            prompt.spans.extend(warning.map(|it| span(format!(" {it}"), palette::BAD)));
        }
        Overlay {
            cursor: Some(at),
            follow: !self.cursor.pointed,
            marks,
            card,
            prompt: forecast
                .map(|it| line(it, palette::GOLD))
                .into_iter()
                .chain([prompt])
                .collect(),
            ..Overlay::default()
        }
    }
}
