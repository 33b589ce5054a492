//! A list to choose from, by key, arrows or pointer.

use undelve_core::show::Line;

use crate::frame::{List, ListRow, Scroll};
use crate::input::{Input, Key, KeyCode, Keymap, Target};
use crate::scroll::rows_moved;

/// A row, and what choosing it means.
#[derive(Clone, Debug)]
pub struct Row<T>(ListRow, Option<T>);

impl<T> Row<T> {
    /// Something to choose.
    pub fn new(label: impl Into<Line>, value: T) -> Self {
        Self::of(label.into(), Some(value))
    }

    /// With no value, a line that only divides or remarks.
    pub fn of(label: Line, value: Option<T>) -> Self {
        Self(ListRow { key: None, label, detail: Vec::new(), choosable: value.is_some() }, value)
    }

    /// With a key that chooses it at once.
    pub fn key(self, key: Option<Key>) -> Self {
        Self(ListRow { key, ..self.0 }, self.1)
    }

    /// With an explanation.
    pub fn detail(self, detail: Vec<Line>) -> Self {
        Self(ListRow { detail, ..self.0 }, self.1)
    }
}

/// What the player made of a [`Menu`].
#[derive(Debug)]
pub enum Answer<T> {
    Pending,
    Cancelled,
    Chose(T),
}

/// A list to choose from.
#[derive(Clone, Debug)]
pub struct Menu<T> {
    pub list: List,
    values: Vec<Option<T>>,
}

impl<T: Clone> Menu<T> {
    /// With the first choice selected.
    pub fn new(rows: impl IntoIterator<Item = Row<T>>) -> Self {
        let (rows, values): (Vec<_>, Vec<_>) = rows.into_iter().map(|it| (it.0, it.1)).unzip();
        let selected = values.iter().position(Option::is_some);
        Self {
            list: List { rows: rows.into(), selected, roomy: false, scroll: Scroll::default() },
            values,
        }
    }

    /// With a letter for each choice that has no key.
    pub fn lettered(rows: impl IntoIterator<Item = Row<T>>) -> Self {
        let mut rows: Vec<_> = rows.into_iter().collect();
        let taken: Vec<_> = rows.iter().filter_map(|it| it.0.key).collect();
        let keyless = rows.iter_mut().filter(|it| it.0.choosable && it.0.key.is_none());
        let free = letters().filter(|it| !taken.contains(it));
        keyless.zip(free).for_each(|(row, key)| row.0.key = Some(key));
        Self::new(rows)
    }

    /// Selects the first choice that is wanted.
    pub fn select(&mut self, wanted: impl Fn(&T) -> bool) {
        let found = self.values.iter().position(|it| it.as_ref().is_some_and(&wanted));
        self.list.selected = found.or(self.list.selected);
    }

    /// The choice that is selected.
    pub fn selected(&self) -> Option<&T> {
        self.values.get(self.list.selected?)?.as_ref()
    }

    /// Moves, chooses or cancels.
    pub fn input(&mut self, input: Input, keymap: &Keymap) -> Answer<T> {
        let rows = &self.list.rows;
        let pointed = match (input, input.target()) {
            _ if input.cancels() => return Answer::Cancelled,
            (_, Some(Target::Row(row))) => rows.get(row).filter(|it| it.choosable).and(Some(row)),
            (Input::Key(key), _) => rows.iter().position(|it| it.key == Some(key)),
            _ => None,
        };
        self.list.selected = pointed.or(self.list.selected);
        let confirmed = matches!(input.code(), Some(KeyCode::Enter | KeyCode::Char(' ')));
        if confirmed || (pointed.is_some() && !matches!(input, Input::Hover(_))) {
            return self.selected().cloned().map_or(Answer::Cancelled, Answer::Chose);
        }
        if let Some(rows) = rows_moved(input, keymap, &self.list.scroll) {
            self.advance(rows, input.key().is_some());
        }
        Answer::Pending
    }

    fn advance(&mut self, by: isize, wraps: bool) {
        let choices: Vec<_> =
            (0..self.values.len()).filter(|i| self.values[*i].is_some()).collect();
        let Some(place) = choices.iter().position(|it| Some(*it) == self.list.selected) else {
            return self.list.scroll.shift(by);
        };
        self.list.selected = Some(
            choices[match by {
                -1 | 1 if wraps => {
                    (place + choices.len()).saturating_add_signed(by) % choices.len()
                }
                _ => place.saturating_add_signed(by).min(choices.len() - 1),
            }],
        );
    }
}

/// The keys that label rows, in order. `j` and `k` are left for moving.
pub fn letters() -> impl Iterator<Item = Key> {
    ('a'..='z').chain('A'..='Z').filter(|c| !matches!(c, 'j' | 'k')).map(Key::from)
}
