//! Help: the keys as they are mapped, the rules, and every page of the catalogue.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use undelve_core::content::Entry;
use undelve_core::{Catalogue, Direction, View};

use super::above_hints;
use crate::draw::text::{self, capital, span};
use crate::draw::{self, Line, Menu, Page, Row, ink};
use crate::input::{Control, Input, Key, KeyCode, Keymap};
use crate::{Flow, Result, Screen, Ui, describe};

/// The chapters that come from the catalogue. An entry is in the first that takes it.
const CHAPTERS: [(&str, Takes); 7] = [
    ("Potions", |it| {
        it.section == "item" && ["potion", "recall"].iter().any(|tag| it.sheet.has(tag))
    }),
    ("Gear", |it| it.section == "item" && it.notes.iter().any(|it| it.0 == "slot")),
    ("Items", |it| it.section == "item"),
    ("Creatures", |it| it.section == "creature"),
    ("Traits", |it| it.section == "condition"),
    ("Terrain", |it| ["terrain", "trap", "scenery"].contains(&it.section.as_str())),
    ("Terms", |it| {
        ["stat", "verb", "missile"].contains(&it.section.as_str()) && !it.description.is_empty()
    }),
];

type Takes = fn(&Entry) -> bool;

enum Chapter {
    Text(Page),
    List(Menu<()>),
}

/// Help, in chapters.
pub struct Help {
    chapters: Vec<(&'static str, Chapter)>,
    open: usize,
    /// Where each chapter's tab was last drawn.
    tabs: Vec<Rect>,
}

impl Help {
    /// The catalogue is the same for every world, so it spoils nothing. A view adds what has been
    /// learned in this one.
    pub fn new(catalogue: &Catalogue, view: Option<&View>, ui: &Ui) -> Self {
        let mut chapters = vec![
            ("Keys", Chapter::Text(Page::new(keys(&ui.keymap)))),
            ("Rules", Chapter::Text(Page::new(rules(&ui.keymap)))),
        ];
        let words = view.map(|view| describe::Describer { view, catalogue, theme: ui.theme });
        let chapter_of = |entry: &Entry| CHAPTERS.iter().position(|(_, takes)| takes(entry));
        for (index, (title, _)) in CHAPTERS.into_iter().enumerate() {
            let mut entries: Vec<_> =
                catalogue.entries().iter().filter(|it| chapter_of(it) == Some(index)).collect();
            entries
                .sort_by_cached_key(|it| (it.sheet.has("unidentified"), name(it).to_lowercase()));
            entries.dedup_by(|a, b| name(a) == name(b) && a.description == b.description);
            let row = |entry: &&Entry| {
                let mut page = describe::entry(entry, catalogue, ui.theme);
                page.extend(words.iter().flat_map(|words| describe::learned(entry, words)));
                let label = page.first().cloned().filter(|_| entry.look.is_some());
                Row::new(label.unwrap_or_else(|| text::line(name(entry), ink::BRIGHT)), ())
                    .detail(page)
            };
            if !entries.is_empty() {
                chapters.push((title, Chapter::List(Menu::new(entries.iter().map(row)))));
            }
        }
        Self { chapters, open: 0, tabs: Vec::new() }
    }
}

fn name(entry: &Entry) -> String {
    capital(&entry.look.as_ref().map_or_else(|| text::words(&entry.kind), |it| it.name().into()))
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
                    span(format!("{it:^width$}"), if it == "@" { ink::FAINT } else { ink::GOLD })
                };
                [span("    ", ink::TEXT)].into_iter().chain(set[row].iter().map(cell))
            });
            cells.collect::<Line>()
        })
    };
    let mut lines =
        vec![text::line("Step, or strike a foe, open a door or talk to someone:", ink::TEXT)];
    lines.extend(drawn(sets(Control::Move).collect()));
    lines.push(Line::default());
    let row = |keys: &str, help: &str| {
        Line::from(vec![span(format!("{keys:<16}"), ink::GOLD), span(help, ink::TEXT)])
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
        text::line("Run, until something is worth stopping for:", ink::TEXT),
    ]);
    lines.extend(drawn(sets(Control::Run).collect()));
    lines
}

fn rules(keymap: &Keymap) -> Vec<Line> {
    let mut rules = include_str!("rules.txt").to_owned();
    for binding in keymap.commands() {
        rules = rules.replace(&format!("{{{}}}", binding.name), &keymap.label(binding.control));
    }
    let line = |line: &str| {
        line.strip_prefix("# ").map_or_else(|| text::line(line, ink::TEXT), text::heading)
    };
    rules.lines().map(line).collect()
}

impl Screen for Help {
    fn draw(&mut self, canvas: &mut Buffer, _: &Ui) {
        let inside = draw::dialog(canvas, above_hints(canvas), (104, 46), "Help");
        let (mut strip, body) = draw::split_top(inside, 2);
        self.tabs.clear();
        for (index, (title, _)) in self.chapters.iter().enumerate() {
            let (place, rest) = draw::split_left(strip, draw::length(title.len() + 2));
            let tab = span(format!(" {title} "), ink::FAINT);
            let tab =
                if index == self.open { tab.fg(ink::BRIGHT).bg(ink::SELECTED).bold() } else { tab };
            draw::lines(canvas, place, &[tab.into()]);
            self.tabs.push(place);
            strip = rest;
        }
        match &mut self.chapters[self.open].1 {
            Chapter::Text(page) => page.draw(canvas, body),
            Chapter::List(menu) => menu.draw(canvas, body),
        }
        let hints = [("←→ Tab", "chapter"), ("↑↓ PgUp PgDn", "scroll"), ("Esc", "back")];
        draw::hint_bar(canvas, &draw::hints(&hints));
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        let (count, open) = (self.chapters.len(), self.open);
        let clicked = |at| self.tabs.iter().position(|it| it.contains(at));
        match (input, input.code(), ui.keymap.control(input)) {
            _ if input.cancels() || input.char() == Some('q') => return Ok(Flow::Close),
            (.., Some(Control::Help | Control::Quit)) => return Ok(Flow::Close),
            (Input::Click(at), ..) if clicked(at).is_some() => {
                self.open = clicked(at).unwrap_or(open)
            }
            (_, Some(KeyCode::Tab | KeyCode::Right), _)
            | (.., Some(Control::Move(Direction::East))) => {
                self.open = (open + 1) % count;
            }
            (_, Some(KeyCode::BackTab | KeyCode::Left), _)
            | (.., Some(Control::Move(Direction::West))) => {
                self.open = (open + count - 1) % count;
            }
            _ => match &mut self.chapters[open].1 {
                Chapter::Text(page) => _ = page.scroll(input, &ui.keymap),
                Chapter::List(menu) => _ = menu.input(input, &ui.keymap),
            },
        }
        Ok(Flow::Stay)
    }
}
