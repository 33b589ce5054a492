//! The world map: a whole known layer at a glance, beside the places that one can travel to.

use std::sync::Arc;

use undelve_core::assist::Task;
use undelve_core::content::{Look, Stairs};
use undelve_core::show::{Line, capital, palette, span};
use undelve_core::{Direction, Point, View};
use undelve_display::{Describer, MapPicture, describe};

use super::examine::Examine;
use super::mode::{Mode, Order, Reply, Scope};
use crate::frame::{self, Hint, Layer, hints};
use crate::input::{Control, Input, KeyCode, Target};
use crate::menu::{Answer, Menu, Row};
use crate::screen::Ui;

/// The map of one layer.
pub struct WorldMap {
    layer: i32,
    bounds: [Point; 2],
    places: Vec<(Point, Look)>,
    menu: Menu<Point>,
}

fn known(view: &View, layer: i32) -> impl Iterator<Item = Point> {
    view.map().size().squares(layer).filter(|at| view.map().terrain(*at).is_some())
}

impl WorldMap {
    pub fn new(words: &Describer<'_>, layer: i32) -> Self {
        let view = words.view;
        let stairs =
            [Stairs::Down, Stairs::Up].into_iter().flat_map(|it| describe::stairs(view, layer, it));
        let stairs = stairs.filter_map(|at| Some((at, view.map().terrain(at)?.look().clone())));
        let mut places = words.game.presenter().places(view, stairs.collect());
        places.retain(|(at, _)| at.z == layer);
        let grow = |[a, b]: [Point; 2], [at, _]: [Point; 2]| {
            [
                Point::new(a.x.min(at.x), a.y.min(at.y), layer),
                Point::new(b.x.max(at.x), b.y.max(at.y), layer),
            ]
        };
        let all = known(view, layer).chain(places.iter().map(|it| it.0));
        let bounds = all.map(|at| [at; 2]).reduce(grow).unwrap_or_default();
        let menu = Menu::new(places.iter().map(|(at, look)| {
            Row::new(Line::badge(look, "").and(span(capital(look.name()), palette::TEXT)), *at)
        }));
        Self { layer, bounds, places, menu }
    }

    /// Turns to the next layer that is known, upward or downward.
    fn turn(&mut self, words: &Describer<'_>, by: i32) {
        let mut layers = (1..words.view.map().size().layers()).map(|n| self.layer + n * by);
        if let Some(layer) = layers.find(|it| known(words.view, *it).next().is_some()) {
            *self = Self::new(words, layer);
        }
    }
}

impl Mode for WorldMap {
    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply {
        let (words, keymap) = (&scope.words, &scope.ui.keymap);
        let travel = |at| Reply::Order(Order::Begin(Task::Travel(at)));
        match (input, input.code(), keymap.control(input)) {
            (Input::Click(Target::Square(at)), ..) => return travel(at),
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
        let mut keys =
            hints(&[("↑↓", "place"), ("Enter", "travel there"), ("←→", "level"), ("Esc", "back")]);
        keys.insert(3, ui.hint(Control::Examine, "any other square"));
        keys
    }

    fn layer(&self, scope: &Scope<'_>) -> Option<Layer> {
        Some(Layer::WorldMap(Box::new(frame::WorldMap {
            title: format!("Map: {}", scope.words.layer(self.layer).to_lowercase()),
            map: MapPicture::new(Arc::clone(scope.viewer.view()?), scope.ui.theme(), None),
            bounds: self.bounds,
            places: self.places.clone(),
            list: self.menu.list.clone(),
        })))
    }
}
