//! Each sort of thing that can be open.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use undelve_core::show::{Line, palette, span};
use undelve_display::cells::{Areas, colour, length};
use undelve_ui::frame::{Chapter, Chapters, Ending, Layer, Text};
use undelve_ui::input::Target;

use super::painter::{Painter, centred};

/// The widths of windows.
const PAGE: u16 = 84;
const NOTICE: u16 = 76;
const ENDING: u16 = 72;
const OFFER: u16 = 56;
const HELP: (u16, u16) = (104, 46);

impl Painter {
    pub fn layer(&mut self, layer: &Layer) {
        match layer {
            Layer::Title(title) => self.title(title),
            Layer::Menu(title, list) => self.menu(title, list),
            Layer::Page(title, text) => {
                let rows = self.canvas.theme.wrap(&text.lines, self.inside(PAGE));
                let inside = self.dialog((PAGE, length(rows.len() + 2)), title);
                self.scrolled(inside, &rows, &text.scroll, None);
            }
            Layer::Help(chapters) => self.help(chapters),
            Layer::WorldMap(map) => self.world_map(map),
            Layer::Recall(strip) => self.recall(strip),
            Layer::Offer(lines) => self.offer(lines),
            Layer::Ending(ending) => self.ending(ending),
            Layer::Notice(title, lines) => {
                let widths = lines.iter().map(|it| self.canvas.theme.natural(it).width());
                let width =
                    length(widths.chain([title.len() + 2]).max().unwrap_or(0) + 4).min(NOTICE);
                let rows = self.canvas.theme.wrap(lines, self.inside(width));
                let inside =
                    self.window(centred(self.room, (width, length(rows.len() + 2))), title);
                self.canvas.rows(inside, &rows);
            }
        }
    }

    fn help(&mut self, Chapters { titles, open, body }: &Chapters) {
        let inside = self.dialog(HELP, "Help");
        let [mut strip, page] = inside.layout(&Layout::vertical([Length(2), Fill(1)]));
        for (index, title) in titles.iter().enumerate() {
            let title = format!(" {title} ");
            let tab = if index == *open {
                span(title, palette::BRIGHT).bold()
            } else {
                span(title, palette::FAINT)
            };
            let tab = self.canvas.theme.natural(&tab.into());
            let [place, rest] =
                strip.layout(&Layout::horizontal([Length(length(tab.width())), Fill(1)]));
            let ground = if index == *open { palette::SELECTED } else { palette::PAPER };
            self.canvas.rows(place, &[tab.style(Style::new().bg(colour(ground)))]);
            self.targets.add(place, Target::Tab(index));
            strip = rest;
        }
        match body {
            Chapter::List(list) => self.explained(page, list),
            Chapter::Text(Text { lines, scroll }) => {
                self.scrolled(page, &self.canvas.theme.wrap(lines, page.width), scroll, None);
            }
        }
    }

    /// At the top of the map.
    fn offer(&mut self, lines: &[Line]) {
        let map = Areas::of(self.room).map;
        let rows = self.canvas.theme.wrap(lines, map.width.min(OFFER).saturating_sub(4));
        let height = length(rows.len() + 2).min(map.height);
        let inside = self.window(centred(Rect { height, ..map }, (OFFER, height)), "");
        self.canvas.rows(inside, &rows);
    }

    fn ending(&mut self, Ending { title, summary, story, list }: &Ending) {
        let wrap = |lines| self.canvas.theme.wrap(lines, self.inside(ENDING));
        let (mut rows, story, choices) = (wrap(summary), wrap(story), list.rows.len());
        let spare = usize::from(self.room.height).saturating_sub(rows.len() + choices + 3).max(1);
        rows.extend_from_slice(&story[story.len().saturating_sub(spare)..]);
        let inside = self.dialog((ENDING, length(rows.len() + choices + 3)), title);
        let [text, menu] = inside.layout(&Layout::vertical([Fill(1), Length(length(choices))]));
        self.canvas.rows(text, &rows);
        self.list(menu, list);
    }
}
