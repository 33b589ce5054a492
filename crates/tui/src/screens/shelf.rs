//! Past games: the list of logs, and the list of results.

use std::path::PathBuf;

use ratatui::buffer::Buffer;

use super::{Trouble, above_hints};
use crate::draw::text::{self, span};
use crate::draw::{self, Answer, Menu, Row, ink};
use crate::game::NewGame;
use crate::home::{self, Finish};
use crate::input::Input;
use crate::{Flow, Result, Screen, Ui, resume, watch};

/// A list of games, each of which can be watched, resumed or raced.
pub struct Shelf {
    title: String,
    menu: Menu<PathBuf>,
    /// Whether it may list games that are not over.
    resumable: bool,
    trouble: Trouble,
}

impl Shelf {
    /// The logs in the home, latest first.
    pub fn replays(ui: &mut Ui) -> Self {
        let results = ui.home.results(&mut ui.warnings);
        let rows = ui.home.logs().into_iter().map(|(played, log)| {
            let name = log.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let fate = match results.iter().rfind(|it| it.is_of(&log)) {
                Some(it) => span(
                    format!("{} on turn {}", it.ending, it.turn),
                    if it.won { ink::GOOD } else { ink::TEXT },
                ),
                None => span(format!("played {}", home::date_of(played)), ink::FAINT),
            };
            Row::new(vec![span(format!("{name:<38} "), ink::BRIGHT), fate], log)
        });
        Self::new("Replays".into(), rows.collect(), true)
    }

    /// The finished games, latest first.
    pub fn results(ui: &mut Ui) -> Self {
        let games = ui.home.results(&mut ui.warnings);
        let columns = |[date, ending, fame, depth, turns, level, seed]: [&str; 7]| {
            format!("{date:<12}{ending:<9}{fame:>5}{depth:>7}{turns:>7}  {level:<8}{seed}")
        };
        let row = |it: &Finish| {
            let (fame, level) = (format!("{}%", it.fame), &it.terms.difficulty);
            let seed = format!("{}{}", it.terms.seed, if it.terms.daily { " (daily)" } else { "" });
            let cells = columns([
                &it.date,
                &it.ending,
                &fame,
                &it.depth.to_string(),
                &it.turn.to_string(),
                level,
                &seed,
            ]);
            Row::new(span(cells, if it.won { ink::GOOD } else { ink::TEXT }), it.log.clone())
        };
        let head = columns(["Date", "Ending", "Fame", "Depth", "Turns", "Level", "Seed"]);
        let head = (!games.is_empty()).then(|| Row::remark(text::line(head, ink::FAINT)));
        let rows = head.into_iter().chain(games.iter().rev().map(row)).collect();
        let wins = games.iter().filter(|it| it.won);
        let mut title = format!("Past results: {} of {} won", wins.clone().count(), games.len());
        title.extend(wins.map(|it| it.turn).min().map(|it| format!(", at best in {it} turns")));
        Self::new(title, rows, false)
    }

    fn new(title: String, mut rows: Vec<Row<PathBuf>>, resumable: bool) -> Self {
        if rows.is_empty() {
            rows.push(Row::remark(text::line("No games yet.", ink::FAINT)));
        }
        Self { title, menu: Menu::new(rows), resumable, trouble: Trouble::default() }
    }

    fn answer(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        Ok(match (input.char(), self.menu.selected()) {
            (Some('c'), Some(log)) if self.resumable => Flow::Open(resume::open(log)?),
            (Some('g'), Some(log)) => Flow::Open(watch::race(log, &NewGame::default())?),
            _ => match self.menu.input(input, &ui.keymap) {
                Answer::Pending => Flow::Stay,
                Answer::Cancelled => Flow::Close,
                Answer::Chose(log) => Flow::Open(watch::replay(&log, None)?),
            },
        })
    }
}

impl Screen for Shelf {
    fn draw(&mut self, canvas: &mut Buffer, _: &Ui) {
        self.menu.draw_window(canvas, above_hints(canvas), &self.title);
        let mut hints = vec![("Enter", "watch"), ("g", "race its ghost")];
        hints.extend(self.resumable.then_some(("c", "continue it")));
        hints.retain(|_| self.menu.selected().is_some());
        hints.push(("Esc", "back"));
        draw::hint_bar(canvas, &draw::hints(&hints));
        self.trouble.draw(canvas);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if self.trouble.takes(input) {
            return Ok(Flow::Stay);
        }
        let flow = self.answer(input, ui);
        Ok(self.trouble.or_flow(flow))
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        self.trouble.take_warnings(ui);
        Ok(Flow::Stay)
    }
}
