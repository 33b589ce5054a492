//! The end of a game: what happened, and what can be done about it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use undelve_core::Outcome;
use undelve_core::standard::Leaderboard;

use super::hindsight::{Search, Verdict};
use super::{Title, Trouble, above_hints};
use crate::draw::text::{self, span};
use crate::draw::{self, Answer, Ink, Line, Menu, Row, ink};
use crate::game::NewGame;
use crate::input::{Control, Input};
use crate::stage::Stage;
use crate::{Flow, Result, Screen, Ui, describe, watch};

const WIDTH: u16 = 72;

#[derive(Clone, Debug)]
enum Choice {
    Watch(PathBuf, Option<usize>),
    Hindsight(PathBuf),
    Look,
    Title,
    Quit,
}

/// The end screen.
pub struct End {
    title: &'static str,
    story: Vec<Line>,
    rows: Vec<Row<Choice>>,
    menu: Menu<Choice>,
    search: Option<Search>,
    trouble: Trouble,
}

fn row(key: char, label: &str, choice: Choice) -> Row<Choice> {
    Row::new(span(label, ink::TEXT), choice).key(key)
}

impl End {
    /// `None` unless the game on the stage is over.
    pub fn new(stage: &Stage, log: Option<&Path>, ui: &Ui) -> Option<Self> {
        let words = stage.describer(ui)?;
        let view = words.view;
        let (title, ending, ink) = match view.outcome() {
            Outcome::Won(ending) => ("Victory", ending, ink::GOOD),
            Outcome::Lost(ending) => ("The end", ending, ink::BAD),
            _ => return None,
        };
        let told =
            stage.catalogue.get("ending", ending).map_or(ending.as_str(), |it| &it.description);
        let figures = [
            text::capital(&words.place()),
            text::count(view.turn(), "turn"),
            format!("deepest level {}", describe::deepest(view)),
            text::count(view.recalls(), "recall"),
        ];
        let mut story =
            vec![span(told, ink).bold().into(), text::line(figures.join(" · "), ink::TEXT)];
        let standings = view.fact::<Leaderboard>().map(|it| it.standings).unwrap_or_default();
        story.push(Line::from_iter(standings.iter().map(|it| {
            let ink = if it.own { ink::BRIGHT } else { Ink::from(it.colour).legible() };
            span(format!("{} {}%   ", describe::contender(it, view), it.fame), ink)
        })));
        story.push(Line::default());
        let last: Vec<_> = stage.journal.story().rev().take(3).map(|it| it.1).collect();
        story.extend(last.into_iter().rev());

        let mut rows = Vec::new();
        if let Some(log) = log {
            rows.push(row('w', "Watch the replay", Choice::Watch(log.into(), None)));
            let died = view.me().health() <= 0;
            rows.extend(died.then(|| {
                row('h', "Hindsight: could I have survived?", Choice::Hindsight(log.into()))
            }));
        }
        rows.extend([
            row('x', "Look around", Choice::Look),
            row('t', "Title screen, for another game", Choice::Title),
            row('q', "Quit", Choice::Quit),
        ]);
        let menu = Menu::new(rows.clone());
        Some(Self { title, story, rows, menu, search: None, trouble: Trouble::default() })
    }

    fn choose(&mut self, choice: Choice, ui: &mut Ui) -> Result<Flow> {
        Ok(match choice {
            Choice::Watch(log, from) => Flow::Open(watch::replay(&log, from)?),
            Choice::Hindsight(log) => {
                self.search = Some(Search::begin(&log));
                Flow::Stay
            }
            Choice::Look => Flow::Close,
            Choice::Title => {
                let new = NewGame { content: ui.content.clone(), ..NewGame::default() };
                Flow::Restart(Box::new(Title::new(new, ui)))
            }
            Choice::Quit => Flow::Quit,
        })
    }

    /// The verdict takes the place of the question.
    fn conclude(&mut self, Verdict { sentence, escape }: Verdict) -> Flow {
        self.story.extend([Line::default(), text::line(sentence, ink::TIME)]);
        let watch = escape.map(|(log, at)| {
            row('h', "Watch how, and take over if you like", Choice::Watch(log, Some(at)))
        });
        self.rows.splice(1..2, watch);
        self.menu = Menu::new(self.rows.clone());
        self.menu.select(|it| matches!(it, Choice::Watch(_, Some(_))));
        Flow::Stay
    }
}

impl Screen for End {
    fn draw(&mut self, canvas: &mut Buffer, _: &Ui) {
        let (room, choices) = (above_hints(canvas), draw::length(self.rows.len()));
        let mut story = self.story.clone();
        let mut hints = vec![("↑↓", "select"), ("Enter", "choose"), ("Esc", "look around")];
        if let Some(search) = &self.search {
            let words = format!("Trying other lines of play… {}%", search.percent());
            story.extend([Line::default(), text::line(words, ink::TIME)]);
            hints = vec![("Esc", "stop, with the best so far")];
        }
        let mut rows = text::wrap(&story, room.width.min(WIDTH).saturating_sub(4));
        // On a short screen it is the oldest messages that go.
        while rows.len() > 5 && draw::length(rows.len()).saturating_add(choices + 3) > room.height {
            rows.remove(4);
        }
        let height = draw::length(rows.len()).saturating_add(choices + 3);
        let inside = draw::dialog(canvas, room, (WIDTH, height), self.title);
        let (text, menu) = draw::split_bottom(inside, choices);
        draw::lines(canvas, text, &rows);
        self.menu.draw_list(canvas, menu);
        draw::hint_bar(canvas, &draw::hints(&hints));
        self.trouble.draw(canvas);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if ui.keymap.control(input) == Some(Control::Quit) {
            return Ok(Flow::Quit);
        }
        self.search.iter().filter(|_| input.cancels()).for_each(Search::hurry);
        if self.trouble.takes(input) || self.search.is_some() {
            return Ok(Flow::Stay);
        }
        Ok(match self.menu.input(input, &ui.keymap) {
            Answer::Pending => Flow::Stay,
            Answer::Cancelled => Flow::Close,
            Answer::Chose(choice) => {
                let flow = self.choose(choice, ui);
                self.trouble.or_flow(flow)
            }
        })
    }

    fn tick(&mut self, _: &mut Ui) -> Result<Flow> {
        let Some(search) = self.search.take_if(|it| it.is_done()) else { return Ok(Flow::Stay) };
        let flow = search.verdict().map(|it| it.map_or(Flow::Stay, |it| self.conclude(it)));
        Ok(self.trouble.or_flow(flow))
    }

    fn patience(&self, _: &Ui) -> Option<Duration> {
        self.search.as_ref().map(|_| Duration::from_millis(100))
    }
}
