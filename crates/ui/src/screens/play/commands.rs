//! What each control does when no mode is open.

use undelve_core::assist::{Rewinds, Task, fight, risk};
use undelve_core::content::Stairs;
use undelve_core::path::Corners;
use undelve_core::{Action, Arg, Direction, Outcome, Point, View};
use undelve_display::describe::aim_of;

use super::again::Again;
use super::lists::Lists;
use super::modes::{Aim, Confirm, Examine, Order, Reply, Scope, Timeline, Which, WorldMap};
use crate::input::Control;
use crate::screens::help::Help;
use crate::screens::page::TextPage;
use crate::screens::settings::SettingsScreen;

/// The meaning of keys in one view.
pub struct Commands<'a> {
    pub scope: &'a Scope<'a>,
    pub lists: Lists<'a>,
    pub again: Option<&'a Again>,
}

impl Commands<'_> {
    pub fn press(&self, control: Control) -> Reply {
        let Scope { words, viewer, ui } = self.scope;
        let view = words.view;
        let begin = |task| Reply::Order(Order::Begin(task));
        match control {
            Control::Move(way) => self.step(way),
            Control::Run(way) => begin(Task::Run(way)),
            Control::Wait => Reply::act(Action::Wait),
            Control::Rest => begin(Task::Rest),
            Control::Explore => begin(Task::Explore { gather: ui.settings.gather }),
            Control::Fight => {
                fight(view).map_or_else(|it| Reply::remark(it.to_string()), Reply::act)
            }
            Control::Descend => begin(Task::Climb(Stairs::Down)),
            Control::Ascend => begin(Task::Climb(Stairs::Up)),
            Control::Examine => Reply::open(Examine::new(view.position())),
            Control::Travel | Control::Map => Reply::open(WorldMap::new(words, view.position().z)),
            Control::Interact => self.lists.interact(),
            Control::Take => self.lists.take(),
            Control::Pack => self.lists.pack(),
            Control::Page(place) => self.lists.menu(&ui.game.pages()[place].source),
            Control::Verb(place) => self.lists.verb(place),
            Control::Equip => (self.lists.items_for(control, "Wear, wield or put away what?"))
                .unwrap_or_else(|| Reply::remark("You have nothing to wear or wield.")),
            Control::Drop => (self.lists.items_for(control, "Drop what?"))
                .unwrap_or_else(|| Reply::remark("You carry nothing.")),
            Control::Again => self.again(),
            Control::Recall if view.recall_reach() > 0 => Reply::open(Timeline::recall(view)),
            Control::Rewind if view.rewind_reach() > 0 => Reply::open(Timeline::rewind(view)),
            Control::Rewind if view.fact().is_some_and(|it: Rewinds| it.left == 0) => {
                Reply::remark("Your hourglass is empty. Reaching a new place fills it.")
            }
            // The game words the refusal.
            Control::Recall | Control::Undo => Reply::act(Action::Recall(1)),
            Control::Rewind => Reply::act(Action::Rewind(1)),
            Control::Close => close(view),
            Control::Attack => Reply::open(Which::new("Attack which way?", Action::Attack)),
            Control::Hero => Reply::Show(Box::new(TextPage::new("You", words.hero()))),
            Control::Messages => Reply::Show(Box::new(TextPage::history(&viewer.messages))),
            Control::Help => Reply::Show(Box::new(Help::new(&viewer.catalogue, Some(view), ui))),
            Control::Settings => Reply::Show(Box::new(SettingsScreen::new(ui))),
            Control::Menu => self.lists.commands(),
            Control::Quit if view.outcome().is_over() => Reply::Order(Order::Quit),
            Control::Quit => Reply::open(Confirm::new("Save and quit?", Order::Quit)),
        }
    }

    /// An action that may need aiming first.
    pub fn use_item(&self, action: Action) -> Reply {
        match action {
            Action::Do(command) if command.aim().is_some() => {
                Reply::open(Aim::new(command, self.scope.words.view))
            }
            action => Reply::act(action),
        }
    }

    /// A click walks to a square, or does to a neighbour what a step would.
    pub fn click(&self, at: Point) -> Reply {
        let view = self.scope.words.view;
        let here = view.position();
        let is_step = |way: Direction| {
            here.distance(at) == 1
                && !(way.is_diagonal() && view.map().diagonals() == Corners::NoDiagonals)
        };
        match here.direction_to(at) {
            None => self.lists.interact(),
            Some(way) if is_step(way) => self.step(way),
            Some(_) if view.map().terrain(at).is_none() => {
                Reply::remark("You have not seen that place.")
            }
            Some(_) => Reply::Order(Order::Begin(Task::Travel(at))),
        }
    }

    /// A step that would be refused may have a plain meaning: talking, or a jump.
    fn step(&self, way: Direction) -> Reply {
        let view = self.scope.words.view;
        let (to, legal) = (view.position().step(way), view.legal_actions());
        if legal.contains(&Action::Move(way)) || *view.outcome() != Outcome::Playing {
            return Reply::act(Action::Move(way));
        }
        let occupied = view.creature_at(to).is_some();
        let greeting = self.scope.ui.game.presenter().greeting().filter(|_| occupied);
        let toward = |action: &&Action| match action {
            Action::Do(it) if it.slot().is_none() && !self.lists.takes_any_direction(it.verb()) => {
                it.args() == [Arg::Direction(way)] || aim_of(action) == Some(to)
            }
            _ => false,
        };
        let greets = |action: &&Action| greeting.as_ref() == Some(action);
        if let Some(action) = self.lists.keyless().find(|it| toward(it) || greets(it)) {
            return Reply::act(action.clone());
        }
        let jump = Action::Jump(way);
        let dares = legal.contains(&jump) && risk(view, &jump).is_some();
        Reply::act(if dares { jump } else { Action::Move(way) })
    }

    fn again(&self) -> Reply {
        let (view, game) = (self.scope.words.view, &self.scope.ui.game);
        let first = || game.keys().iter().position(|it| it.repeats);
        match (
            self.again.and_then(|it| it.action(view, game)),
            self.again.map(|it| it.key).or_else(first),
        ) {
            (Some(action), _) => self.use_item(action),
            (None, Some(key)) => self.lists.verb(key),
            (None, None) => Reply::Stay,
        }
    }
}

fn close(view: &View) -> Reply {
    let doors: Vec<_> =
        view.legal_actions().iter().filter(|it| matches!(it, Action::Close(_))).collect();
    let is_door = |way: &Direction| {
        view.map().terrain(view.position().step(*way)).is_some_and(|it| it.closes_to().is_some())
    };
    match (&doors[..], Direction::ALL.into_iter().find(is_door)) {
        ([only], _) => Reply::act((*only).clone()),
        ([], Some(stuck)) => Reply::act(Action::Close(stuck)),
        ([], None) => Reply::remark("There is no open door beside you."),
        _ => Reply::open(Which::new("Close which door?", Action::Close)),
    }
}
