//! A screen at one instant, as data. It has no size: a painter lays it out, and says what the pointer is
//! on with a [`Target`](crate::input::Target).

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use undelve_core::Point;
use undelve_core::content::{Colour, Look};
use undelve_core::show::Line;
use undelve_display::{MapPicture, Picture};

use crate::input::Key;

/// All that is on the screen.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// The lesson in hand, above all else.
    pub lesson: Vec<Line>,
    /// The game: its map, panel and messages.
    pub picture: Option<Picture>,
    /// The controls of a replay, below the game.
    pub scrubber: Option<Scrubber>,
    /// What is open over those, the topmost last.
    pub layers: Vec<Layer>,
    /// The keys that matter now. The last is the way out, and must show.
    pub hints: Vec<Hint>,
    /// A line of chat that is being typed, in place of the hints.
    pub typing: Option<String>,
    /// Whether a game is in play with nothing open over it, so that any of its controls may be pressed.
    pub is_idle: bool,
}

/// A key's name, and what it does.
pub type Hint = (String, String);

/// Hints for keys that cannot be remapped.
pub(crate) fn hints(pairs: &[(&str, &str)]) -> Vec<Hint> {
    pairs.iter().map(|(key, does)| ((*key).into(), (*does).into())).collect()
}

/// Something that is open.
#[derive(Clone, Debug)]
pub enum Layer {
    /// The title screen.
    Title(Box<TitlePage>),
    /// A titled list, with its selected row explained beside it.
    Menu(String, List),
    /// A titled text to scroll through.
    Page(String, Text),
    /// Help.
    Help(Chapters),
    /// A known layer of the world at a glance.
    WorldMap(Box<WorldMap>),
    /// The turns that a recall can reach, in place of the messages.
    Recall(Box<RecallStrip>),
    /// The choice between a recall and the end. It should leave the map in sight.
    Offer(Vec<Line>),
    /// The end of a game.
    Ending(Ending),
    /// A few lines under a title, which may be empty.
    Notice(String, Vec<Line>),
}

/// Rows to choose from. A pointer on one is [`Target::Row`](crate::input::Target::Row).
#[derive(Clone, Debug)]
pub struct List {
    /// The rows.
    pub rows: Rc<[ListRow]>,
    /// The one that is selected, if any can be.
    pub selected: Option<usize>,
    /// Whether the explanations want all the room that there is.
    pub roomy: bool,
    /// How far it is scrolled.
    pub scroll: Scroll,
}

/// A row of a [`List`].
#[derive(Clone, Debug)]
pub struct ListRow {
    /// The key that chooses it at once.
    pub key: Option<Key>,
    /// What it says.
    pub label: Line,
    /// What is shown while it is selected.
    pub detail: Vec<Line>,
    /// Whether it can be chosen, or is only read.
    pub choosable: bool,
}

impl List {
    /// The explanation of the selected row.
    pub fn detail(&self) -> &[Line] {
        self.selected.and_then(|it| self.rows.get(it)).map_or(&[], |it| &it.detail)
    }
}

/// Lines to scroll through.
#[derive(Clone, Debug)]
pub struct Text {
    /// The lines.
    pub lines: Rc<[Line]>,
    /// How far they are scrolled.
    pub scroll: Scroll,
}

/// How far something is scrolled, in the painter's rows. The screen and the painter share it, since only
/// the painter knows how many rows there are.
#[derive(Clone, Debug, Default)]
pub struct Scroll(Rc<Cell<(usize, usize)>>);

impl Scroll {
    /// Says how many rows there are, how many fit and which must show, and gives the first to show.
    pub fn fit(&self, rows: usize, room: usize, showing: Option<Range<usize>>) -> usize {
        let top = self.0.get().0;
        let top = showing.map_or(top, |it| top.min(it.start).max(it.end.saturating_sub(room)));
        self.0.set((top.min(rows.saturating_sub(room)), room));
        self.0.get().0
    }

    pub(crate) fn room(&self) -> usize {
        self.0.get().1
    }

    pub(crate) fn shift(&self, rows: isize) {
        self.0.set((self.0.get().0.saturating_add_signed(rows), self.room()));
    }
}

/// The title screen.
#[derive(Clone, Debug)]
pub struct TitlePage {
    /// A world to show dimly behind it.
    pub backdrop: Option<MapPicture>,
    /// The game's name, in large letters or small, and its motto.
    pub heading: Vec<Line>,
    /// What can be done, each explained in a line.
    pub list: List,
}

/// Help. A pointer on a title is [`Target::Tab`](crate::input::Target::Tab).
#[derive(Clone, Debug)]
pub struct Chapters {
    /// The title of each.
    pub titles: Vec<String>,
    /// The one that is open.
    pub open: usize,
    /// What it holds.
    pub body: Chapter,
}

/// What a chapter of help holds.
#[derive(Clone, Debug)]
pub enum Chapter {
    /// Something to read.
    Text(Text),
    /// Entries to look up.
    List(List),
}

/// A known layer of the world, beside the places that one can travel to.
#[derive(Clone, Debug)]
pub struct WorldMap {
    /// Which layer it is.
    pub title: String,
    /// Its squares.
    pub map: MapPicture,
    /// The corners of what is known of it.
    pub bounds: [Point; 2],
    /// The places, in the order of the list.
    pub places: Vec<(Point, Look)>,
    /// The list of them.
    pub list: List,
}

/// The turns that a recall can reach. A pointer on one is
/// [`Target::Moment`](crate::input::Target::Moment), with its place in `turns`.
#[derive(Clone, Debug)]
pub struct RecallStrip {
    /// How far back the chosen one is.
    pub heading: Line,
    /// The earliest first; `None` until it is known.
    pub turns: Vec<Option<PastTurn>>,
    /// The place of the one on show.
    pub chosen: usize,
    /// What happened next.
    pub next: Line,
}

/// One turn of a [`RecallStrip`].
#[derive(Clone, Copy, Debug)]
pub struct PastTurn {
    /// The hero's health, from 0 to 1.
    pub health: f32,
    /// The colour of that much health.
    pub colour: Colour,
    /// A sign for stairs that were taken or foes in sight.
    pub mark: Option<(char, Colour)>,
}

/// The end of a game.
#[derive(Clone, Debug)]
pub struct Ending {
    /// "Victory", or "The end".
    pub title: String,
    /// How it ended.
    pub summary: Vec<Line>,
    /// The last messages. With too little room, the oldest go.
    pub story: Vec<Line>,
    /// What can be done now.
    pub list: List,
}

/// A whole log as a bar. A pointer on it is [`Target::Moment`](crate::input::Target::Moment).
#[derive(Clone, Debug)]
pub struct Scrubber {
    /// The last moment.
    pub last: usize,
    /// The one on show.
    pub moment: usize,
    /// The first hero's health in percent, at up to a few hundred of its moments.
    pub health: Vec<(usize, u8)>,
    /// The moments that recalls erased.
    pub erased: Vec<Range<usize>>,
    /// Its landmarks, in order.
    pub marks: Vec<ScrubMark>,
    /// How it is playing, and what this moment is.
    pub status: Line,
}

/// A landmark on a [`Scrubber`].
#[derive(Clone, Copy, Debug)]
pub struct ScrubMark {
    /// Where.
    pub moment: usize,
    /// Its sign.
    pub symbol: char,
    /// Its colour.
    pub colour: Colour,
    /// Of several in one place, the heaviest is shown.
    pub weight: u8,
}
