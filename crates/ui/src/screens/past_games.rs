//! Past games: the list of logs, and the list of results.

use std::path::PathBuf;

use undelve_core::show::{capital, line, palette, span};

use super::alert::Alert;
use super::play::start;
use super::watch::{Watching, watch};
use crate::error::Result;
use crate::frame::{Frame, Layer, hints};
use crate::home::Finish;
use crate::input::Input;
use crate::menu::{Answer, Menu, Row};
use crate::screen::{Flow, Screen, Ui};
use crate::session::{NewGame, Start};

/// A list of games, each of which can be watched, resumed or raced.
pub struct PastGames {
    title: String,
    menu: Menu<PathBuf>,
    /// Whether it may list games that are not over.
    resumable: bool,
    alert: Alert,
}

impl PastGames {
    /// The logs in the home, latest first.
    pub fn replays(ui: &mut Ui) -> Self {
        let results = ui.home.results(&mut ui.warnings);
        let rows = ui.home.logs().into_iter().map(|(played, log)| {
            let name = log.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let fate = match results.iter().rfind(|it| it.log == log) {
                Some(it) => span(format!("{} on turn {}", it.ending, it.turn), colour(it)),
                None => span(format!("played {played}"), palette::FAINT),
            };
            Row::new(vec![span(format!("{name:<38} "), palette::BRIGHT), fate], log)
        });
        Self::new("Replays".into(), rows.collect(), true)
    }

    /// The finished games, latest first.
    pub fn results(ui: &mut Ui) -> Self {
        let (games, game) = (ui.home.results(&mut ui.warnings), &ui.game);
        let columns = |[date, ending, score, depth, turns, level, seed]: [&str; 7]| {
            format!("{date:<12}{ending:<9}{score:>5}{depth:>7}{turns:>7}  {level:<8}{seed}")
        };
        let row = |it: &Finish| {
            let score = game.score().zip(it.score(game)).map(|(it, n)| format!("{n}{}", it.unit));
            let [depth, turns] = [it.depth.to_string(), it.turn.to_string()];
            let seed = format!("{}{}", it.terms.seed, if it.terms.daily { " (daily)" } else { "" });
            let (score, level) = (&score.unwrap_or_default(), &it.terms.difficulty);
            let cells = columns([&it.date, &it.ending, score, &depth, &turns, level, &seed]);
            Row::new(span(cells, colour(it)), it.log.clone())
        };
        let score = game.score().map(|it| capital(&it.name)).unwrap_or_default();
        let level = if game.difficulties().is_empty() { "" } else { "Level" };
        let head = columns(["Date", "Ending", &score, "Depth", "Turns", level, "Seed"]);
        let head = (!games.is_empty()).then(|| Row::of(line(head, palette::FAINT).clipped(), None));
        let rows = head.into_iter().chain(games.iter().rev().map(row)).collect();
        let wins = games.iter().filter(|it| it.won);
        let mut title = format!("Past results: {} of {} won", wins.clone().count(), games.len());
        title.extend(wins.map(|it| it.turn).min().map(|it| format!(", at best in {it} turns")));
        Self::new(title, rows, false)
    }

    fn new(title: String, mut rows: Vec<Row<PathBuf>>, resumable: bool) -> Self {
        if rows.is_empty() {
            rows.push(Row::of(line("No games yet.", palette::FAINT), None));
        }
        Self { title, menu: Menu::new(rows), resumable, alert: Alert::default() }
    }

    fn answer(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        Ok(match (input.char(), self.menu.selected().cloned()) {
            (Some('c'), Some(log)) if self.resumable => Flow::Open(start(Start::Resume(log), ui)?),
            (Some('g'), Some(log)) => Flow::Open(start(Start::Race(log, NewGame::default()), ui)?),
            _ => match self.menu.input(input, &ui.keymap) {
                Answer::Pending => Flow::Stay,
                Answer::Cancelled => Flow::Close,
                Answer::Chose(log) => Flow::Open(watch(&Watching::new(log), ui)?),
            },
        })
    }
}

fn colour(finish: &Finish) -> undelve_core::content::Colour {
    if finish.won { palette::GOOD } else { palette::TEXT }
}

impl Screen for PastGames {
    fn show(&self, frame: &mut Frame, _: &Ui) {
        frame.layers.push(Layer::Menu(self.title.clone(), self.menu.list.clone()));
        let mut keys = vec![("Enter", "watch"), ("g", "race its ghost")];
        keys.extend(self.resumable.then_some(("c", "continue it")));
        keys.retain(|_| self.menu.selected().is_some());
        keys.push(("Esc", "back"));
        frame.hints = hints(&keys);
        self.alert.show(frame);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if self.alert.takes(input) {
            return Ok(Flow::Stay);
        }
        let flow = self.answer(input, ui);
        Ok(self.alert.or_flow(flow))
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        self.alert.take_warnings(ui);
        Ok(Flow::Stay)
    }
}
