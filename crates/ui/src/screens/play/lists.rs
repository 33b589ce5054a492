//! The lists of things to do that keys open, all built from the view's legal actions.

use undelve_core::assist::{PlayerMemory, Task, compulsory};
use undelve_core::content::{stat, tag};
use undelve_core::game::MenuSource;
use undelve_core::show::{self, Choice, Line, MenuRow, Section, capital, line, palette, span};
use undelve_core::{Action, Arg, Command, Sighting, Slot, Stack};
use undelve_display::Describer;
use undelve_display::describe::{aim_of, counted, verb_of};

use super::modes::{Choose, Mode, Order, Reply};
use crate::input::{Binding, Control, Key, Keymap};
use crate::menu::Row;

/// Builds the lists for one view.
pub struct Lists<'a> {
    pub words: Describer<'a>,
    pub memory: Option<&'a PlayerMemory>,
    pub keymap: &'a Keymap,
}

impl Lists<'_> {
    /// The whole pack.
    pub fn pack(&self) -> Reply {
        let view = self.words.view;
        let loose = |it: &&Stack<'_>| it.item.inside().is_none() && !it.item.has(tag::WEIGHTLESS);
        let (used, room) =
            (view.stacks().iter().filter(loose).count(), view.me().stat(stat::CAPACITY));
        let title = format!("Pack: {used} of {room}");
        self.items(&title, |slot| Some(Order::Handle(slot)))
            .unwrap_or_else(|| Reply::remark("You carry nothing."))
    }

    /// The items that a key's sort of action can be done with; `None` if there are none.
    pub fn items_for(&self, control: Control, title: &str) -> Option<Reply> {
        let order = |slot| self.uses(slot).into_iter().find(|it| it.1 == Some(control));
        self.items(title, |slot| Some(order(slot)?.2))
    }

    /// What one of the game's keys for a verb leads to.
    pub fn verb(&self, place: usize) -> Reply {
        let key = &self.words.game.keys()[place];
        if let Some(source) = &key.source {
            return self.menu(source);
        }
        let title = format!("{} what?", capital(&self.words.verb_name(&key.verb)));
        let actions = self.verbs().filter(|it| verb_of(it) == Some(&key.verb)).collect();
        let listed = self.items_for(Control::Verb(place), &title).or_else(|| self.choose(actions));
        listed.unwrap_or_else(|| match &key.excuse {
            Some(excuse) => Reply::remark(excuse),
            None => Reply::act(Command::new(&key.verb).into()),
        })
    }

    /// One of the game's own menus.
    pub fn menu(&self, source: &MenuSource) -> Reply {
        let row = |MenuRow { label, detail, item, choice, .. }: MenuRow| {
            let order = choice.map(|choice| match choice {
                Choice::Act(action) => Order::Act(action),
                Choice::Aim(action) => Order::Use(action),
                Choice::Travel(at) => Order::Begin(Task::Travel(at)),
            });
            let sheet = item.and_then(|it| self.words.view.item(it)).map(|it| self.words.thing(it));
            let detail = [sheet.unwrap_or_default(), detail].concat();
            Row::of(label, order).detail(detail).key(item.and_then(|it| self.letter(it)))
        };
        match source.menu(self.words.view, self.words.catalogue) {
            Ok(show::Menu { title, rows, choosing, .. }) => {
                Reply::open(Choose::new(title, rows.into_iter().map(row)).choosing(choosing))
            }
            Err(excuse) => Reply::remark(excuse),
        }
    }

    /// What can be done with one item.
    pub fn item(&self, slot: Slot) -> Reply {
        let Some(item) = self.words.view.item(slot) else { return Reply::Back };
        let row = |(label, control, order): (String, Option<Control>, Order)| {
            let key = control.and_then(|it| self.keymap.keys(it).first().copied());
            Row::new(span(label, palette::TEXT), order).detail(self.words.thing(item)).key(key)
        };
        let rows: Vec<_> = self.uses(slot).into_iter().map(row).collect();
        if rows.is_empty() {
            return Reply::Stay;
        }
        Reply::open(Choose::new(capital(item.look().name()), rows))
    }

    /// What lies underfoot; it is taken at once if there is no choice.
    pub fn take(&self) -> Reply {
        let all: Vec<_> = self.words.view.underfoot().collect();
        let row = |(item, count): (&Sighting, usize)| {
            let which = all.iter().position(|it| *it == item).and_then(|it| it.try_into().ok());
            let order = Order::Act(Action::Take(which.unwrap_or(0)));
            Row::new(counted(item.look(), count), order).detail(self.words.thing(item))
        };
        match &self.words.piles(all.iter().copied())[..] {
            [] | [_] => Reply::act(Action::Take(0)),
            piles => Reply::open(Choose::new("Pick up what?", piles.iter().copied().map(row))),
        }
    }

    /// The legal actions that are the game's own verbs.
    pub fn verbs(&self) -> impl Iterator<Item = &Action> {
        self.words.view.legal_actions().iter().filter(|it| verb_of(it).is_some())
    }

    /// Those of them that have no key of their own, and so belong to this place.
    pub fn keyless(&self) -> impl Iterator<Item = &Action> {
        self.verbs().filter(|it| self.control_of(it).is_none())
    }

    /// Whether a verb is offered toward bare ground, and so takes any direction rather than a thing.
    pub fn takes_any_direction(&self, verb: &str) -> bool {
        let view = self.words.view;
        let is_bare = |at| {
            let is_door =
                view.map().terrain(at).is_some_and(|it| it.is_solid() || it.closes_to().is_some());
            !is_door && view.creature_at(at).is_none() && view.things_at(at).next().is_none()
        };
        self.verbs().any(|action| match action {
            Action::Do(it) if it.verb() == verb => {
                matches!(it.args(), [Arg::Direction(way)] if is_bare(view.position().step(*way)))
            }
            _ => false,
        })
    }

    /// Whatever can be done here.
    pub fn interact(&self) -> Reply {
        let view = self.words.view;
        let stairs =
            view.legal_actions().iter().find(|it| matches!(it, Action::Ascend | Action::Descend));
        match (self.choose(self.keyless().collect()), stairs) {
            (Some(reply), _) => reply,
            _ if view.underfoot().next().is_some() => self.take(),
            (_, Some(climb)) => Reply::act(climb.clone()),
            _ => Reply::remark("There is nothing here to use."),
        }
    }

    /// The list to choose from, if the hero may do nothing else.
    pub fn compulsory(&self) -> Option<Box<dyn Mode>> {
        match self.choose(compulsory(self.words.view))? {
            Reply::Open(list) => Some(list),
            _ => None,
        }
    }

    /// Every command, for those who would rather not learn the keys.
    pub fn commands(&self) -> Reply {
        let listed = self.keymap.commands().filter(|it| it.control != Control::Menu);
        let row = |it: &Binding| {
            let row = Row::new(span(&it.help, palette::TEXT), Order::Press(it.control));
            row.key(it.keys.first().copied())
        };
        Reply::open(Choose::new("Commands", listed.map(row)))
    }

    /// The key that leads straight to a sort of action.
    pub fn control_of(&self, action: &Action) -> Option<Control> {
        match action {
            Action::Equip(_) | Action::Unequip(_) => Some(Control::Equip),
            Action::Drop(_) => Some(Control::Drop),
            _ => {
                let mut keys = self.words.game.keys().iter();
                keys.position(|it| verb_of(action) == Some(&it.verb)).map(Control::Verb)
            }
        }
    }

    /// One of some verbs: at once, if there is only one and it names nothing that it could use up.
    fn choose(&self, mut actions: Vec<&Action>) -> Option<Reply> {
        let any_way =
            |action: &Action| verb_of(action).is_some_and(|it| self.takes_any_direction(it));
        actions.dedup_by(|a, b| verb_of(a) == verb_of(b) && any_way(a));
        let order = |action: &Action| match verb_of(action) {
            Some(verb) if any_way(action) => Order::Point(verb.into()),
            _ => Order::Use(action.clone()),
        };
        let row = |action: &&Action| {
            let Action::Do(command) = action else { return None };
            let mut detail = self.words.verb_help(command);
            if let Some(item) = action.slot().and_then(|it| self.words.view.item(it)) {
                detail.extend([Line::default()].into_iter().chain(self.words.thing(item)));
            }
            let bare = Command::new(command.verb()).into();
            let label = self.words.action(if any_way(action) { &bare } else { action });
            Some(Row::new(span(label, palette::TEXT), order(action)).detail(detail))
        };
        let is_place = |arg: &Arg| matches!(arg, Arg::Direction(_) | Arg::Square(_));
        match actions[..] {
            [] => None,
            [only @ Action::Do(it)] if it.args().iter().all(is_place) => {
                Some(Reply::Order(order(only)))
            }
            _ => Some(Reply::open(Choose::new("Do what?", actions.iter().filter_map(row)))),
        }
    }

    fn letter(&self, slot: Slot) -> Option<Key> {
        self.memory?.letter(slot).map(Key::from)
    }

    /// Each thing that can be done with an item: its name, its key, and the order. What the item is for
    /// comes first, and dropping it last.
    fn uses(&self, slot: Slot) -> Vec<(String, Option<Control>, Order)> {
        let (view, keys) = (self.words.view, self.words.game.keys());
        let Some(item) = view.item(slot) else { return Vec::new() };
        let mut actions: Vec<_> =
            view.legal_actions().iter().filter(|it| it.slot() == Some(slot)).collect();
        actions.sort_by_key(|it| match self.control_of(it) {
            Some(Control::Verb(place)) if aim_of(it).is_none() || keys[place].source.is_some() => {
                (0, place)
            }
            Some(Control::Equip) => (1, 0),
            Some(Control::Verb(place)) => (2, place),
            Some(Control::Drop) => (4, 0),
            _ => (3, 0),
        });
        let recalling =
            keys.iter().position(|it| it.recalls.as_ref().is_some_and(|tag| item.has(tag)));
        let recall = recalling.filter(|_| view.is_due()).map(|place| {
            (capital(&keys[place].word), Some(Control::Verb(place)), Order::Press(Control::Recall))
        });
        let others = actions.into_iter();
        let others =
            others.map(|it| (self.words.verb(it), self.control_of(it), Order::Use(it.clone())));
        recall.into_iter().chain(others).collect()
    }

    /// The stacks that have an order, section by section; `None` if none has.
    fn items(&self, title: &str, order: impl Fn(Slot) -> Option<Order>) -> Option<Reply> {
        let view = self.words.view;
        let ends: [Section<Sighting>; 2] =
            [("In use", Sighting::is_worn), ("Other things", |_| true)];
        let sections = [&ends[..1], &self.words.game.presenter().pack(), &ends[1..]].concat();
        let section = |item| sections.iter().position(|(_, holds)| holds(item)).unwrap_or_default();
        let mut stacks = view.stacks();
        stacks.sort_by_key(|it| section(it.item));
        let (mut rows, mut last) = (Vec::new(), "");
        for Stack { slot, item, count, .. } in stacks {
            let Some(order) = order(slot) else { continue };
            let heading = sections[section(item)].0;
            if std::mem::replace(&mut last, heading) != heading {
                rows.push(Row::of(line(heading, palette::FAINT), None));
            }
            let bag = item.inside().and_then(|it| view.item(it));
            let bag = bag.map(|it| span(format!(" (in {})", it.look().name()), palette::FAINT));
            let row = Row::new(counted(item.look(), count).and(bag), order);
            rows.push(row.detail(self.words.thing(item)).key(self.letter(slot)));
        }
        (!rows.is_empty()).then(|| Reply::open(Choose::new(title, rows)))
    }
}
