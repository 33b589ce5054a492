//! Help: the keys as they are mapped, the game's own pages, and every page of the catalogue.

use undelve_core::content::Entry;
use undelve_core::show::{Line, Section, capital, heading, line, palette, span, words};
use undelve_core::{Catalogue, Direction, View};
use undelve_display::describe;

use crate::error::Result;
use crate::frame::{self, Chapters, Frame, Layer, Text, hints};
use crate::input::{Control, Input, Key, KeyCode, Keymap, Target};
use crate::menu::{Menu, Row};
use crate::screen::{Flow, Screen, Ui};

/// The chapters that come from the catalogue of any game.
const CHAPTERS: [Section<Entry>; 6] = [
    ("Gear", |it| it.section == "item" && it.notes.iter().any(|it| it.0 == "slot")),
    ("Items", |it| it.section == "item"),
    ("Creatures", |it| it.section == "creature"),
    ("Traits", |it| it.section == "condition"),
    ("Terrain", |it| ["terrain", "trap", "scenery"].contains(&it.section.as_str())),
    ("Terms", |it| {
        ["stat", "verb", "missile"].contains(&it.section.as_str()) && !it.description.is_empty()
    }),
];

enum Chapter {
    Text(Text),
    List(Menu<()>),
}

/// Help, in chapters.
pub struct Help {
    chapters: Vec<(String, Chapter)>,
    open: usize,
}

impl Help {
    /// The catalogue is the same for every world, so it spoils nothing. A view adds what has been
    /// learned in this one.
    pub fn new(catalogue: &Catalogue, view: Option<&View>, ui: &Ui) -> Self {
        let text = |title: &str, lines| (title.to_owned(), Chapter::Text(Text::new(lines)));
        let mut chapters = vec![text("Keys", keys(&ui.keymap))];
        chapters.extend(ui.game.help().map(|(title, page)| text(title, written(page, &ui.keymap))));

        let presenter = ui.game.presenter();
        let sections = [&presenter.chapters(), &CHAPTERS[..]].concat();
        let placed = |entry| Some((sections.iter().position(|(_, takes)| takes(entry))?, entry));
        let mut entries: Vec<_> = catalogue.entries().iter().filter_map(placed).collect();
        entries.sort_by_cached_key(|(section, it)| (*section, name(it).to_lowercase()));
        entries.dedup_by_key(|(section, it)| (*section, name(it), it.description.clone()));
        let row = |(_, entry): &(usize, &Entry)| {
            let mut page = describe::entry(entry, catalogue, &ui.game);
            page.extend(
                view.into_iter().flat_map(|view| presenter.learned(entry, view, catalogue)),
            );
            let label = page.first().cloned().filter(|_| entry.look.is_some());
            Row::new(label.unwrap_or_else(|| line(name(entry), palette::BRIGHT)), ()).detail(page)
        };
        for chapter in entries.chunk_by(|a, b| sections[a.0].0 == sections[b.0].0) {
            let menu = Menu::new(chapter.iter().map(row));
            chapters.push((sections[chapter[0].0].0.into(), Chapter::List(menu)));
        }
        Self { chapters, open: 0 }
    }
}

fn name(entry: &Entry) -> String {
    capital(&entry.look.as_ref().map_or_else(|| words(&entry.kind), |it| it.name().into()))
}

fn keys(keymap: &Keymap) -> Vec<Line> {
    use Direction::{East, North, NorthEast, NorthWest, South, SouthEast, SouthWest, West};
    let compass = [
        [Some(NorthWest), Some(North), Some(NorthEast)],
        [Some(West), None, Some(East)],
        [Some(SouthWest), Some(South), Some(SouthEast)],
    ];
    let sets = |control: fn(Direction) -> Control| {
        let count = Direction::ALL.map(|way| keymap.keys(control(way)).len()).into_iter().max();
        (0..count.unwrap_or(0)).map(move |set| {
            let name = |way: Option<Direction>| match way {
                Some(way) => {
                    keymap.keys(control(way)).get(set).map(Key::to_string).unwrap_or_default()
                }
                None => "@".into(),
            };
            compass.map(|row| row.map(name))
        })
    };
    let drawn = |sets: Vec<[[String; 3]; 3]>| {
        (0..3).map(move |row| {
            let cells = sets.iter().flat_map(|set| {
                let width = set.iter().flatten().map(String::len).max().unwrap_or(0) + 1;
                let cell = move |it: &String| {
                    span(
                        format!("{it:^width$}"),
                        if it == "@" { palette::FAINT } else { palette::GOLD },
                    )
                };
                [span("    ", palette::TEXT)].into_iter().chain(set[row].iter().map(cell))
            });
            cells.collect::<Line>()
        })
    };
    let mut lines =
        vec![line("Step, or strike a foe, open a door or talk to someone:", palette::TEXT)];
    lines.extend(drawn(sets(Control::Move).collect()));
    lines.push(Line::default());
    let row = |keys: &str, help: &str| {
        Line::from(vec![span(format!("{keys:<16}"), palette::GOLD), span(help, palette::TEXT)])
    };
    for binding in keymap.commands() {
        let keys: Vec<_> = binding.keys.iter().map(Key::to_string).collect();
        lines.push(row(&keys.join(" "), &binding.help));
    }
    lines.extend([
        row("Mouse", "Point to look, click to travel, right-click to examine"),
        row("Ctrl-c", "Save and quit at once"),
        row("Ctrl-z", "Suspend"),
        row("Ctrl-l", "Draw the screen again"),
        Line::default(),
        line("Run, until something is worth stopping for:", palette::TEXT),
    ]);
    lines.extend(drawn(sets(Control::Run).collect()));
    lines
}

/// One of the game's own pages.
fn written(page: &str, keymap: &Keymap) -> Vec<Line> {
    let page = keymap.commands().fold(page.trim().to_owned(), |page, binding| {
        page.replace(&format!("{{{}}}", binding.name), &keymap.label(binding.control))
    });
    let paragraph =
        |it: &str| it.strip_prefix("# ").map_or_else(|| line(it, palette::TEXT), heading);
    page.lines().map(paragraph).collect()
}

impl Screen for Help {
    fn show(&self, frame: &mut Frame, _: &Ui) {
        let body = match &self.chapters[self.open].1 {
            Chapter::Text(text) => frame::Chapter::Text(text.clone()),
            Chapter::List(menu) => frame::Chapter::List(menu.list.clone()),
        };
        let titles = self.chapters.iter().map(|it| it.0.clone()).collect();
        frame.layers.push(Layer::Help(Chapters { titles, open: self.open, body }));
        frame.hints = hints(&[("←→ Tab", "chapter"), ("↑↓ PgUp PgDn", "scroll"), ("Esc", "back")]);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        let (count, open) = (self.chapters.len(), self.open);
        match (input, input.code(), ui.keymap.control(input)) {
            _ if input.cancels() || input.char() == Some('q') => return Ok(Flow::Close),
            (.., Some(Control::Help | Control::Quit)) => return Ok(Flow::Close),
            (Input::Click(Target::Tab(tab)), ..) => self.open = tab.min(count - 1),
            (_, Some(KeyCode::Tab | KeyCode::Right), _)
            | (.., Some(Control::Move(Direction::East))) => {
                self.open = (open + 1) % count;
            }
            (_, Some(KeyCode::BackTab | KeyCode::Left), _)
            | (.., Some(Control::Move(Direction::West))) => {
                self.open = (open + count - 1) % count;
            }
            _ => match &mut self.chapters[open].1 {
                Chapter::Text(text) => _ = text.input(input, &ui.keymap),
                Chapter::List(menu) => _ = menu.input(input, &ui.keymap),
            },
        }
        Ok(Flow::Stay)
    }
}
