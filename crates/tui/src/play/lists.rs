//! The lists of things to do that keys open, all built from the view's legal actions.

use undelve_core::content::stat;
use undelve_core::standard::{self, Abilities};
use undelve_core::{Action, Sighting, Slot, Stack};

use super::modes::{Choose, Order, Reply};
use crate::describe::{Describer, verb_of};
use crate::draw::text::{self, span};
use crate::draw::{self, Row, ink};
use crate::input::{Control, Key, Keymap};

/// The parts of the pack, each with the test of what belongs in it.
const SHELVES: [(&str, Holds); 5] = [
    ("In use", Sighting::is_worn),
    ("Potions", |it| it.has("potion") || it.has("recall")),
    ("Gear and tools", |it| it.slot().is_some() || it.has("tool")),
    ("Ingredients", |it| it.has("ingredient")),
    ("Other things", |_| true),
];

type Holds = fn(&Sighting) -> bool;

/// The letter of each kind of item, which it keeps for as long as it is carried.
#[derive(Clone, Debug, Default)]
pub struct Letters(Vec<(String, Key)>);

impl Letters {
    /// Gives letters to what is new in a pack, and frees those of what has gone.
    pub fn update(&mut self, stacks: &[Stack<'_>]) {
        let mut old = std::mem::take(&mut self.0);
        let mut claim = |stack: &Stack<'_>| {
            let place = old.iter().position(|it| it.0 == stack.item.look().name())?;
            Some(old.remove(place).1)
        };
        let kept: Vec<_> = stacks.iter().map(&mut claim).collect();
        let mut free = draw::letters().filter(|it| !kept.contains(&Some(*it)));
        let keys = stacks.iter().zip(&kept).map_while(|(stack, key)| {
            Some((stack.item.look().name().into(), key.or_else(|| free.next())?))
        });
        self.0 = keys.collect();
    }
}

/// Builds the lists for one view.
pub struct Lists<'a> {
    pub words: Describer<'a>,
    pub letters: &'a Letters,
    pub keymap: &'a Keymap,
}

/// The key that leads straight to a sort of action on an item.
fn control_of(action: &Action) -> Option<Control> {
    match (action, verb_of(action)) {
        (Action::Equip(_) | Action::Unequip(_), _) => Some(Control::Equip),
        (Action::Drop(_), _) => Some(Control::Drop),
        (_, Some("quaff")) => Some(Control::Drink),
        (_, Some("throw")) => Some(Control::Throw),
        (_, Some("use")) => Some(Control::Ability),
        _ => None,
    }
}

impl Lists<'_> {
    /// The whole pack.
    pub fn pack(&self) -> Reply {
        let view = self.words.view;
        let loose = |it: &&Stack<'_>| it.item.inside().is_none() && !it.item.has("weightless");
        let (used, room) =
            (view.stacks().iter().filter(loose).count(), view.me().stat(stat::CAPACITY));
        let title = format!("Pack: {used} of {room}");
        self.items(&title, "You carry nothing.", |slot| Some(Order::Handle(slot)))
    }

    /// The items that a key's sort of action can be done with.
    pub fn for_control(&self, control: Control) -> Reply {
        let (title, none) = match control {
            Control::Drink => ("Drink what?", "You have nothing to drink."),
            Control::Throw => ("Throw what?", "You have nothing to throw."),
            Control::Ability => ("Use what?", "You have no ability or tool to use."),
            Control::Equip => {
                ("Wear, wield or put away what?", "You have nothing to wear or wield.")
            }
            _ => ("Drop what?", "You carry nothing."),
        };
        if control == Control::Ability {
            return self.abilities(title, none);
        }
        self.items(title, none, |slot| self.order(slot, control))
    }

    /// What can be done with one item.
    pub fn item(&self, slot: Slot) -> Reply {
        let Some(item) = self.words.view.item(slot) else { return Reply::Back };
        let row = |(label, control, order): (String, Option<Control>, Order)| {
            let row = Row::new(span(label, ink::TEXT), order).detail(self.words.thing(item));
            match control.and_then(|it| self.keymap.keys(it).first()) {
                Some(key) => row.key(*key),
                None => row,
            }
        };
        let rows: Vec<_> = self.uses(slot).into_iter().map(row).collect();
        if rows.is_empty() {
            return Reply::Stay;
        }
        Reply::open(Choose::new(text::capital(item.look().name()), rows))
    }

    /// What lies underfoot; it is taken at once if there is no choice.
    pub fn take(&self) -> Reply {
        let mut rows = Vec::new();
        let all: Vec<_> = self.words.view.underfoot().collect();
        for (item, count) in self.words.piles(all.iter().copied()) {
            let which = all.iter().position(|it| *it == item).and_then(|it| it.try_into().ok());
            let order = Order::Act(Action::Take(which.unwrap_or(0)));
            rows.push(
                Row::new(self.words.counted(item.look(), count), order)
                    .detail(self.words.thing(item)),
            );
        }
        if rows.len() > 1 {
            Reply::open(Choose::new("Pick up what?", rows))
        } else {
            Reply::act(Action::Take(0))
        }
    }

    /// The game's verbs that have no key of their own, and so belong to this place.
    pub fn deeds_here(&self) -> impl Iterator<Item = &Action> {
        let keyless = |it: &&Action| verb_of(it).is_some() && control_of(it).is_none();
        self.words.view.legal_actions().iter().filter(keyless)
    }

    /// Whatever can be done here; at once, if there is one thing and it uses nothing up.
    pub fn interact(&self) -> Reply {
        let view = self.words.view;
        let deeds: Vec<_> = self.deeds_here().collect();
        let stairs =
            view.legal_actions().iter().find(|it| matches!(it, Action::Ascend | Action::Descend));
        match (&deeds[..], stairs) {
            ([], _) if view.underfoot().next().is_some() => self.take(),
            ([], Some(climb)) => Reply::act(climb.clone()),
            ([], None) => Reply::remark("There is nothing here to use."),
            ([only], _) if only.slot().is_none() && verb_of(only) != Some("brew") => {
                Reply::act((*only).clone())
            }
            _ => Reply::open(Choose::new("Do what?", deeds.into_iter().map(|it| self.deed(it)))),
        }
    }

    /// Every command, for those who would rather not learn the keys.
    pub fn commands(&self) -> Reply {
        let listed = self.keymap.commands().iter().filter(|it| it.control != Control::Menu);
        let row = |it: &crate::input::Binding| {
            let row = Row::new(span(&it.help, ink::TEXT), Order::Press(it.control));
            it.keys.first().map_or(row.clone(), |key| row.key(*key))
        };
        Reply::open(Choose::new("Commands", listed.map(row)))
    }

    fn order(&self, slot: Slot, control: Control) -> Option<Order> {
        self.uses(slot).into_iter().find(|it| it.1 == Some(control)).map(|it| it.2)
    }

    /// Those that cannot be used now are listed too, and the game says why when one is chosen.
    fn abilities(&self, title: &str, none: &str) -> Reply {
        let view = self.words.view;
        let row = |(index, Stack { slot, item, count, .. }): (usize, Stack<'_>)| {
            let abilities =
                item.fact::<Abilities>().filter(|_| item.is_worn() || item.slot().is_none());
            let (order, ink) = match (self.order(slot, Control::Ability), &abilities) {
                (Some(order), _) => (order, ink::BRIGHT),
                (None, Some(it)) if it.range > 0 => {
                    let aim = view.foes().chain(view.creatures()).next().map(Sighting::position);
                    let action = standard::activate_at(slot, aim.unwrap_or(view.position()));
                    (
                        if aim.is_some() { Order::Use(action) } else { Order::Act(action) },
                        ink::FAINT,
                    )
                }
                (None, Some(_)) => (Order::Act(standard::activate(slot)), ink::FAINT),
                (None, None) => return None,
            };
            let name =
                abilities.as_ref().and_then(|it| Some(it.active.split_once(": ")?.0.to_owned()));
            let name = name.unwrap_or_else(|| text::capital(&item.look().counted(count)));
            let mut label = text::badge(item.look(), "", self.words.theme);
            label.push_span(span(name, ink));
            let cost = abilities.map(|it| it.cost.unsigned_abs()).filter(|it| *it > 0);
            label
                .spans
                .extend(cost.map(|it| span(format!("  {}", text::count(it, "coin")), ink::FAINT)));
            Some(self.lettered(Row::new(label, order).detail(self.words.thing(item)), index))
        };
        let rows: Vec<_> = view.stacks().into_iter().enumerate().filter_map(row).collect();
        let title = format!(
            "{title} You have {}",
            text::count(view.me().stat("coins").unsigned_abs(), "coin")
        );
        if rows.is_empty() { Reply::remark(none) } else { Reply::open(Choose::new(title, rows)) }
    }

    /// With the letter of a stack, by its place in the pack.
    fn lettered(&self, row: Row<Order>, stack: usize) -> Row<Order> {
        match self.letters.0.get(stack) {
            Some((_, key)) => row.key(*key),
            None => row,
        }
    }

    fn deed(&self, action: &Action) -> Row<Order> {
        let mut detail = if let Action::Do(command) = action {
            self.words.verb_help(command)
        } else {
            Vec::new()
        };
        if let Some(item) = action.slot().and_then(|it| self.words.view.item(it)) {
            detail.push(Default::default());
            detail.extend(self.words.thing(item));
        }
        let order = if action.slot().is_some() { Order::Use } else { Order::Act }(action.clone());
        Row::new(span(self.words.deed(action), ink::TEXT), order).detail(detail)
    }

    /// Each thing that can be done with an item: its name, its key, and the order. The game's own
    /// verbs come first.
    fn uses(&self, slot: Slot) -> Vec<(String, Option<Control>, Order)> {
        let view = self.words.view;
        let mut actions: Vec<_> =
            view.legal_actions().iter().filter(|it| it.slot() == Some(slot)).collect();
        actions.sort_by_key(|it| match control_of(it) {
            Some(Control::Drink) => 0,
            Some(Control::Ability) => 1,
            Some(Control::Equip) => 2,
            Some(Control::Drop) => 4,
            _ => 3,
        });
        let recalls = view.item(slot).is_some_and(|it| it.has("recall")) && view.is_due();
        let recall =
            recalls.then(|| ("Drink".into(), Some(Control::Drink), Order::Press(Control::Recall)));
        let others = actions
            .into_iter()
            .map(|it| (self.words.verb(it), control_of(it), Order::Use(it.clone())));
        recall.into_iter().chain(others).collect()
    }

    /// The stacks that have an order, shelf by shelf.
    fn items(&self, title: &str, none: &str, order: impl Fn(Slot) -> Option<Order>) -> Reply {
        let view = self.words.view;
        let shelf = |item: &Sighting| SHELVES.iter().position(|(_, holds)| holds(item));
        let mut stacks: Vec<_> = view.stacks().into_iter().enumerate().collect();
        stacks.sort_by_key(|(_, it)| shelf(it.item));
        let (mut rows, mut last) = (Vec::new(), None);
        for (index, Stack { slot, item, count, .. }) in stacks {
            let Some(order) = order(slot) else { continue };
            if std::mem::replace(&mut last, shelf(item)) != shelf(item) {
                rows.extend(last.map(|it| Row::remark(text::line(SHELVES[it].0, ink::FAINT))));
            }
            let mut label = self.words.counted(item.look(), count);
            let bag = item.inside().and_then(|it| view.item(it));
            label
                .spans
                .extend(bag.map(|it| span(format!(" (in {})", it.look().name()), ink::FAINT)));
            let row = Row::new(label, order).detail(self.words.thing(item));
            rows.push(self.lettered(row, index));
        }
        if rows.is_empty() { Reply::remark(none) } else { Reply::open(Choose::new(title, rows)) }
    }
}
