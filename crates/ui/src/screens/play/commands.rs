//! What each control does when no mode is open.

use undelve_core::content::{Footing, Stairs, tag};
use undelve_core::path::Corners;
use undelve_core::show::capital;
use undelve_core::{Action, Arg, Direction, Outcome, Point, View};
use undelve_display::describe::{aim_of, is_dying, verb_of};

use super::lists::Lists;
use super::modes::{Aim, Confirm, Examine, Order, Reply, Scope, Timeline, Which, WorldMap};
use crate::errand::{self, Task};
use crate::input::Control;
use crate::screens::help::Help;
use crate::screens::page::TextPage;
use crate::screens::settings::SettingsScreen;

/// The last thing done that can be repeated.
pub struct Again {
    /// The place of its verb's key among the game's.
    pub key: usize,
    /// The kind of item that it was done with.
    pub item: Option<String>,
}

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
            Control::Fight => fight(view),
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
            Control::Recall if view.recall_reach() > 0 => Reply::open(Timeline::new(view)),
            // The game words the refusal.
            Control::Recall | Control::Undo => Reply::act(Action::Recall(1)),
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
        let raised = view.things_at(to).find(|it| it.has("raised"));
        let exposed = view.creature_at(to).is_none() && !view.me().has(tag::FLIER);
        if let Some(trap) = raised.filter(|_| exposed && legal.contains(&Action::Move(way))) {
            let question = format!("Step on {}?", trap.look().definite());
            return Reply::open(Confirm::grave(question, Order::Act(Action::Move(way))));
        }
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
        match view.map().terrain(to).filter(|_| legal.contains(&Action::Jump(way))) {
            Some(terrain) if !terrain.is_solid() && !occupied => {
                let name = terrain.look().name();
                let question = match terrain.footing() {
                    Footing::Drop => format!("Jump into the {name}, and fall?"),
                    _ => format!("Really step into the {name}?"),
                };
                Reply::open(Confirm::grave(question, Order::Act(Action::Jump(way))))
            }
            _ => Reply::act(Action::Move(way)),
        }
    }

    fn again(&self) -> Reply {
        let (view, keys) = (self.scope.words.view, self.scope.ui.game.keys());
        let Some(Again { key, item }) = self.again else {
            return keys
                .iter()
                .position(|it| it.repeats)
                .map_or(Reply::Stay, |it| self.lists.verb(it));
        };
        let same = |action: &&Action| {
            let kind = action.slot().and_then(|it| view.item(it)).map(|it| it.kind());
            verb_of(action) == Some(&keys[*key].verb) && item.is_some() && kind == item.as_deref()
        };
        let action = view.legal_actions().iter().find(same);
        action.map_or_else(|| self.lists.verb(*key), |it| self.use_item(it.clone()))
    }
}

/// One blow or one step. It will not carry a hero who is nearly dead further into a fight.
fn fight(view: &View) -> Reply {
    let here = view.position();
    let foes = || view.foes().filter(|it| it.position().z == here.z);
    let Some(nearest) = foes().next() else { return Reply::remark("There is no foe in sight.") };
    if is_dying(view.me()) {
        return Reply::remark(
            "You are too badly hurt to fight without thinking. Step into a foe to strike it.",
        );
    }
    let blow = |foe: &undelve_core::Sighting| {
        let way =
            here.direction_to(foe.position()).filter(|_| here.distance(foe.position()) == 1)?;
        Some((foe.health(), Action::Move(way))).filter(|it| view.legal_actions().contains(&it.1))
    };
    if let Some((_, blow)) = foes().filter_map(blow).min_by_key(|it| it.0) {
        return Reply::act(blow);
    }
    let approach = |foe: &undelve_core::Sighting| errand::route(view, foe.position())?.follow(view);
    match foes().find_map(approach) {
        Some(step) => Reply::act(step),
        None => {
            Reply::remark(format!("{} is out of your reach.", capital(&nearest.look().definite())))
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
