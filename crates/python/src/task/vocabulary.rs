//! The fixed action space. An action is spelt a word at a time, as `throw`, an item and a square,
//! and is taken as soon as only one fits. So a few hundred words reach any game's every verb.

use smallvec::{SmallVec, smallvec};
use undelve_core::assist::Trajectory;
use undelve_core::{Action, Arg, Catalogue, Direction, Name, Point, Slot, View};

use crate::observation::{STACKS, Window};

/// They follow the eight directions. `done` ends an action that a longer one begins with.
const WORDS: [&str; 16] = [
    "wait", "done", "attack", "jump", "close", "up", "down", "take", "drop", "equip", "unequip",
    "stow", "give", "recall", "rewind", "resign",
];
const DONE: usize = Direction::ALL.len() + 1;
/// From 0, for what to take and how far to go back.
const NUMBERS: usize = 41;

pub struct Vocabulary {
    verbs: Vec<Name>,
    items: Vec<Name>,
    window: Window,
}

/// A legal action, and its words. An aim or a number of turns is left out until it is asked for.
#[derive(Clone)]
pub struct Spelling {
    words: SmallVec<[usize; 4]>,
    action: Action,
    is_open: bool,
}

/// An action that is being spelt.
#[derive(Clone)]
pub struct Choice {
    pub said: Vec<usize>,
    fitting: Vec<Spelling>,
}

impl Vocabulary {
    pub fn new(catalogue: &Catalogue, window: Window) -> Self {
        let section = |name| catalogue.section(name).map(|it| it.kind.clone()).collect();
        Self { verbs: section("verb"), items: section("item"), window }
    }

    pub fn names(&self) -> Vec<String> {
        let offsets = self.window.squares(Point::new(0, 0, 0));
        (Direction::ALL.iter().map(Direction::to_string))
            .chain(WORDS.map(Into::into))
            .chain((0..STACKS).map(|it| format!("stack {it}")))
            .chain((0..NUMBERS).map(|it| it.to_string()))
            .chain(self.verbs.iter().map(|it| format!("do {it}")))
            .chain(self.items.iter().map(|it| format!("kind {it}")))
            .chain(offsets.map(|it| format!("aim {},{}", it.x, it.y)))
            .collect()
    }

    const FIRST_STACK: usize = Direction::ALL.len() + WORDS.len();
    const FIRST_NUMBER: usize = Self::FIRST_STACK + STACKS;
    const FIRST_VERB: usize = Self::FIRST_NUMBER + NUMBERS;

    fn first_item(&self) -> usize {
        Self::FIRST_VERB + self.verbs.len()
    }

    fn first_aim(&self) -> usize {
        self.first_item() + self.items.len()
    }

    pub fn len(&self) -> usize {
        self.first_aim() + self.window.area()
    }

    fn number(number: usize) -> Option<usize> {
        (number < NUMBERS).then_some(Self::FIRST_NUMBER + number)
    }

    /// The choice among a view's legal actions, before any word is said.
    pub fn choice(&self, view: &View) -> Choice {
        let slots: Vec<_> = view.stacks().iter().take(STACKS).map(|it| it.slot).collect();
        let mut names = Vec::new();
        let spelt = view.legal_actions().iter().filter_map(|it| self.spell(it, &slots, &mut names));
        Choice { said: Vec::new(), fitting: spelt.collect() }
    }

    /// A name that is no kind of item is spelt as a number: its place among the `names` on offer.
    fn spell(&self, action: &Action, slots: &[Slot], names: &mut Vec<Name>) -> Option<Spelling> {
        let word = |name| Some(Direction::ALL.len() + WORDS.iter().position(|it| *it == name)?);
        let way = |way: &Direction| Direction::ALL.iter().position(|it| it == way);
        let stack = |slot: &Slot| Some(Self::FIRST_STACK + slots.iter().position(|it| it == slot)?);
        let words = match action {
            Action::Move(to) => smallvec![way(to)?],
            Action::Wait => smallvec![word("wait")?],
            Action::Attack(to) => smallvec![word("attack")?, way(to)?],
            Action::Jump(to) => smallvec![word("jump")?, way(to)?],
            Action::Close(to) => smallvec![word("close")?, way(to)?],
            Action::Ascend => smallvec![word("up")?],
            Action::Descend => smallvec![word("down")?],
            Action::Take(which) => smallvec![word("take")?, Self::number((*which).into())?],
            Action::Drop(slot) => smallvec![word("drop")?, stack(slot)?],
            Action::Equip(slot) => smallvec![word("equip")?, stack(slot)?],
            Action::Unequip(slot) => smallvec![word("unequip")?, stack(slot)?],
            Action::Stow(slot, None) => smallvec![word("stow")?, stack(slot)?],
            Action::Stow(slot, Some(into)) => smallvec![word("stow")?, stack(slot)?, stack(into)?],
            Action::Give(slot, to) => smallvec![word("give")?, stack(slot)?, way(to)?],
            Action::Recall(_) => smallvec![word("recall")?],
            Action::Rewind(_) => smallvec![word("rewind")?],
            Action::Resign => smallvec![word("resign")?],
            Action::Do(command) => {
                let verb = self.verbs.iter().position(|it| it == command.verb());
                let mut words: SmallVec<_> = smallvec![Self::FIRST_VERB + verb?];
                for arg in command.args() {
                    words.push(match arg {
                        Arg::Slot(slot) => stack(slot)?,
                        Arg::Direction(to) => way(to)?,
                        Arg::Number(number) => Self::number((*number).try_into().ok()?)?,
                        Arg::Name(name) => self.name(name, names)?,
                        _ => continue,
                    });
                }
                words
            }
            _ => return None,
        };
        let is_open = match action {
            Action::Do(command) => command.aim().is_some(),
            _ => matches!(action, Action::Recall(_) | Action::Rewind(_)),
        };
        Some(Spelling { words, action: action.clone(), is_open })
    }

    fn name(&self, name: &Name, names: &mut Vec<Name>) -> Option<usize> {
        if let Some(item) = self.items.iter().position(|it| it == name) {
            return Some(self.first_item() + item);
        } else if !names.contains(name) {
            names.push(name.clone());
        }
        Self::number(names.iter().position(|it| it == name)?)
    }

    /// The last words of an open spelling, each with the action that it gives.
    fn endings(&self, action: &Action, view: &View) -> Vec<(usize, Action)> {
        let back = |reach: u32, action: fn(u32) -> Action| {
            (1..=reach).map_while(|it| Some((Self::number(it as usize)?, action(it)))).collect()
        };
        match action {
            Action::Recall(reach) => back(*reach, Action::Recall),
            Action::Rewind(reach) => back(*reach, Action::Rewind),
            Action::Do(command) => {
                let (here, map) = (view.position(), view.map());
                let range = Trajectory::of(view, command).and_then(|it| it.range);
                let fits = |at: Point| {
                    (1..=range.unwrap_or(u32::MAX)).contains(&here.distance(at))
                        && map.is_visible(at)
                        && map.terrain(at).is_some_and(|it| !it.is_solid())
                };
                let aims = (self.first_aim()..).zip(self.window.squares(here));
                let aims = aims.filter(|(_, at)| fits(*at) || command.aim() == Some(*at));
                aims.map(|(word, at)| (word, command.clone().aimed_at(at).into())).collect()
            }
            _ => Vec::new(),
        }
    }
}

/// What a word did to a choice.
pub enum Heard {
    Masked,
    Unfinished,
    Whole(Action),
}

impl Choice {
    fn next_word(&self, spelling: &Spelling) -> usize {
        spelling.words.get(self.said.len()).copied().unwrap_or(DONE)
    }

    pub fn mask(&self, vocabulary: &Vocabulary) -> Vec<bool> {
        let mut mask = vec![false; vocabulary.len()];
        self.fitting.iter().for_each(|it| mask[self.next_word(it)] = true);
        mask
    }

    pub fn say(&mut self, word: usize, vocabulary: &Vocabulary, view: &View) -> Heard {
        let fitting = self.fitting.iter().filter(|it| self.next_word(it) == word);
        let mut fitting: Vec<_> = fitting.cloned().collect();
        if fitting.is_empty() {
            return Heard::Masked;
        }
        self.said.push(word);
        if let Some(place) = fitting.iter().position(|it| it.is_open && it.words[..] == self.said) {
            let endings = vocabulary.endings(&fitting[place].action, view);
            let spell = |(last, action)| Spelling {
                words: self.said.iter().copied().chain([last]).collect(),
                action,
                is_open: false,
            };
            // An aim beyond the window stays as it was offered.
            match endings.is_empty() {
                true => fitting[place].is_open = false,
                false => _ = fitting.splice(place..=place, endings.into_iter().map(spell)),
            }
        }
        if word == DONE || matches!(&fitting[..], [only] if !only.is_open) {
            return Heard::Whole(fitting.swap_remove(0).action);
        }
        self.fitting = fitting;
        Heard::Unfinished
    }
}
