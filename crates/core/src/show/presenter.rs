//! The finer points of how a game is shown. Each has a default that works from the content alone.

use super::{Line, Span, capital, labelled, palette, prose, signed, words};
use crate::action::Action;
use crate::content::{Catalogue, Colour, Entry, Look, Sheet, stat};
use crate::geometry::Point;
use crate::view::{Notice, Sighting, View};

/// A game's own words and marks, wherever screens describe something. It sees only what the player
/// may know.
#[expect(unused_variables, reason = "the names document each method")]
pub trait Presenter: Send + Sync {
    /// The stats to show for a creature. By default, those that the content declares and that are
    /// not 0, less the engine's own.
    fn stats(&self, sheet: &Sheet) -> Vec<Stat> {
        let own = sheet.stats().filter(|(name, _)| !stat::ALL.contains(name));
        own.map(|(name, value)| Stat::new(name, &capital(&words(name)), value)).collect()
    }

    /// A word for how a creature stands toward the viewer, in place of "hostile", "friend" or
    /// "peaceful".
    fn mood(&self, creature: &Sighting, usual: Span) -> Span {
        usual
    }

    /// More to tell of a creature or a thing that is examined.
    fn notes(&self, thing: &Sighting, view: &View, catalogue: &Catalogue) -> Vec<Line> {
        Vec::new()
    }

    /// What help says of an entry, below its name.
    fn entry(&self, entry: &Entry) -> Vec<Line> {
        entry_body(entry, |_| true)
    }

    /// What a piece of starting gear does, in brief.
    fn summary(&self, item: &Entry) -> Vec<Line> {
        grants(&item.grants).into_iter().collect()
    }

    /// What the hero has learned of an entry of help in this world.
    fn learned(&self, entry: &Entry, view: &View, catalogue: &Catalogue) -> Vec<Line> {
        Vec::new()
    }

    /// The chapters of help that come from the catalogue, before the usual ones.
    fn chapters(&self) -> Vec<Section<Entry>> {
        Vec::new()
    }

    /// The groups that `content list` prints.
    fn listing(&self) -> Vec<Section<Entry>> {
        vec![
            ("creatures", |it| it.section == "creature"),
            ("items", |it| it.section == "item"),
            ("terrain", |it| it.section == "terrain"),
            ("conditions", |it| it.section == "condition"),
        ]
    }

    /// The parts of the pack, after "In use" and before "Other things".
    fn pack(&self) -> Vec<Section<Sighting>> {
        vec![("Gear", |it| it.slot().is_some())]
    }

    /// The name of the place where the viewer is.
    fn place(&self, view: &View) -> Option<String> {
        None
    }

    /// Places to mark on the world map, besides the stairs. Those that come first are listed first.
    fn places(&self, view: &View, stairs: Vec<(Point, Look)>) -> Vec<(Point, Look)> {
        stairs
    }

    /// What stays at the foot of the panel, such as a leaderboard.
    fn footer(&self, view: &View) -> Option<Footer> {
        None
    }

    /// What the end screen adds to the ending's description.
    fn epilogue(&self, view: &View) -> Vec<Line> {
        Vec::new()
    }

    /// A sentence for the end screen's story, if the last step deserves one, and its weight from 1 to 9.
    /// The closest call weighs 5.
    fn highlight(&self, view: &View) -> Option<(u8, String)> {
        None
    }

    /// The squares that are about to be struck.
    fn threatened(&self, view: &View) -> Vec<Point> {
        Vec::new()
    }

    /// The colour in which one of the game's own events flashes on the map.
    fn flash(&self, notice: &Notice) -> Option<Colour> {
        None
    }

    /// What walking into a creature means when it is neither a blow nor a swap.
    fn greeting(&self) -> Option<Action> {
        None
    }

    /// What takes time back, as the subject of a sentence.
    fn recall(&self) -> &str {
        "a recall"
    }
}

/// The presenter of a game that has none of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plain;

impl Presenter for Plain {}

/// A title, and the test of what goes under it. Each thing goes to the first section that takes it,
/// and sections in a row with one title are one, in that order.
pub type Section<T> = (&'static str, fn(&T) -> bool);

/// A stat as it is shown.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stat {
    /// Its key in the content.
    pub key: String,
    /// What the panel calls it.
    pub label: String,
    /// Its value.
    pub value: String,
}

impl Stat {
    /// A stat with a label for the panel, which has little room.
    pub fn new(key: &str, label: &str, value: impl ToString) -> Self {
        Self { key: key.into(), label: label.into(), value: value.to_string() }
    }

    /// Some stats on one line.
    pub fn line(stats: &[Self]) -> Line {
        let spans = |it: &Self| labelled(&it.label, format!("{}  ", it.value)).spans;
        stats.iter().flat_map(spans).collect()
    }
}

/// Rows at the foot of the panel.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Footer {
    /// What they are.
    pub title: String,
    /// The rows.
    pub rows: Vec<Line>,
    /// One row to stand for them all, when creatures need the room.
    pub brief: Line,
}

impl Footer {
    /// Rows under a title, and one that stands for them all.
    pub fn new(title: &str, rows: Vec<Line>, brief: Line) -> Self {
        Self { title: title.into(), rows, brief }
    }
}

/// An entry's description, the notes whose labels are `wanted`, and what it grants.
pub fn entry_body(entry: &Entry, wanted: impl Fn(&str) -> bool) -> Vec<Line> {
    let notes = entry.notes.iter().filter(|(label, _)| wanted(label));
    let notes = notes.map(|(label, note)| labelled(&format!("{}:", capital(&words(label))), note));
    prose(&entry.description, palette::TEXT).chain(notes).chain(grants(&entry.grants)).collect()
}

/// "Gives: +2 armour, flier", unless it gives nothing.
pub fn grants(sheet: &Sheet) -> Option<Line> {
    let stats = sheet.stats().map(|(stat, n)| format!("{} {}", signed(n), words(stat)));
    let all: Vec<_> = stats.chain(sheet.tags().map(words)).collect();
    (!all.is_empty()).then(|| labelled("Gives:", all.join(", ")))
}
