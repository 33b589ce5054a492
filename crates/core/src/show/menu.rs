//! A game's own list of things to read and to do.

use super::Line;
use crate::action::Action;
use crate::geometry::Point;
use crate::id::Slot;

/// A titled list. The plain mode reads it out, with what to type for each choice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Menu {
    /// What it is.
    pub title: String,
    /// Its rows.
    pub rows: Vec<MenuRow>,
    /// What choosing a row does, for the hint.
    pub choosing: String,
}

/// A row of a [`Menu`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MenuRow {
    /// What the list shows.
    pub label: Line,
    /// What is shown beside the list while this row is selected.
    pub detail: Vec<Line>,
    /// The item in the pack that it is about, which gives it its letter and its detail.
    pub item: Option<Slot>,
    /// `None` for a row that is only read.
    pub choice: Option<Choice>,
}

/// What choosing a row does.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Takes an action as it is. If it is refused, the player is told why.
    Act(Action),
    /// The same, once the player has aimed it, if it has an aim.
    Aim(Action),
    /// Travels to a square.
    Travel(Point),
}

impl Menu {
    /// A list whose hint says "choose".
    pub fn new(title: impl Into<String>, rows: impl IntoIterator<Item = MenuRow>) -> Self {
        Self { title: title.into(), rows: rows.into_iter().collect(), choosing: "choose".into() }
    }

    /// With other words for what choosing does.
    #[must_use]
    pub fn choosing(self, does: &str) -> Self {
        Self { choosing: does.into(), ..self }
    }
}

impl MenuRow {
    /// A row to choose.
    pub fn new(label: Line, choice: Choice) -> Self {
        Self { choice: Some(choice), ..label.into() }
    }

    /// With an explanation.
    #[must_use]
    pub fn detail(self, detail: Vec<Line>) -> Self {
        Self { detail, ..self }
    }

    /// About an item in the pack.
    #[must_use]
    pub fn item(self, slot: Slot) -> Self {
        Self { item: Some(slot), ..self }
    }
}

/// A row that is only read.
impl From<Line> for MenuRow {
    fn from(label: Line) -> Self {
        Self { label, detail: Vec::new(), item: None, choice: None }
    }
}
