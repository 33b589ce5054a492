//! The end of a game: what happened, and what can be done about it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use undelve_core::show::{Line, capital, count, line, palette, span};
use undelve_core::{Outcome, Role};
use undelve_display::{Viewer, describe};

use super::alert::Alert;
use super::hindsight::{Search, Verdict};
use super::story::{Highlight, Story};
use super::watch::{Watching, watch};
use crate::error::Result;
use crate::frame::{Ending, Frame, Layer, hints};
use crate::input::{Control, Input};
use crate::menu::{Answer, Menu, Row};
use crate::screen::{Flow, Screen, Ui};

#[derive(Clone, Debug)]
enum Choice {
    Watch(PathBuf, usize),
    Hindsight(PathBuf),
    Look,
    Title,
    Quit,
}

/// The end screen.
pub struct End {
    title: &'static str,
    summary: Vec<Line>,
    story: Vec<Line>,
    rows: Vec<Row<Choice>>,
    menu: Menu<Choice>,
    search: Option<Search>,
    /// The log and its reader, until the story has been told.
    reading: Option<(PathBuf, Story)>,
    alert: Alert,
}

fn row(key: char, label: &str, choice: Choice) -> Row<Choice> {
    Row::new(span(label, palette::TEXT), choice).key(Some(key.into()))
}

impl End {
    /// `None` unless the game on show is over.
    pub fn new(viewer: &Viewer, log: Option<&Path>, ui: &Ui) -> Option<Self> {
        let describer = viewer.describer()?;
        let view = describer.view;
        let (title, ending, colour) = match view.outcome() {
            Outcome::Won(ending) => ("Victory", ending, palette::GOOD),
            Outcome::Lost(ending) => ("The end", ending, palette::BAD),
            _ => return None,
        };
        let mut figures = vec![capital(&describer.place()), count(view.turn(), "turn")];
        if view.map().size().layers() > 1 {
            figures.push(format!("deepest level {}", describe::deepest(view)));
        }
        figures.push(format!("went back {}", count(view.recalls(), "time")));
        let mut summary = vec![
            span(describer.ending(ending), colour).bold().into(),
            line(figures.join(" · "), palette::TEXT),
        ];
        summary.extend(describer.game.presenter().epilogue(view));
        summary.push(Line::default());
        let own =
            view.notices().iter().filter(|it| it.role() != Role::Onlooker && !it.text().is_empty());
        let mut story: Vec<_> =
            own.rev().take(2).map(|it| line(it.text(), palette::TEXT)).collect();
        story.reverse();
        // A log that cannot be read says so when it is asked for.
        let reading = log.and_then(|log| Some((log.into(), Story::begin(log, ui).ok()?)));

        let mut rows = Vec::new();
        if let Some(log) = log {
            rows.push(row('w', "Watch the replay", Choice::Watch(log.into(), 0)));
            rows.extend((view.me().health() <= 0).then(|| {
                row('h', "Hindsight: could I have survived?", Choice::Hindsight(log.into()))
            }));
        }
        rows.extend([
            row('x', "Look around", Choice::Look),
            row('t', "Title screen, for another game", Choice::Title),
        ]);
        rows.extend(ui.is_terminal.then(|| row('q', "Quit", Choice::Quit)));
        let (menu, alert) = (Menu::new(rows.clone()), Alert::default());
        Some(Self { title, summary, story, rows, menu, search: None, reading, alert })
    }

    fn choose(&mut self, choice: Choice, ui: &mut Ui) -> Result<Flow> {
        Ok(match choice {
            Choice::Watch(log, at) => {
                Flow::Open(watch(&Watching { at, ..Watching::new(log) }, ui)?)
            }
            Choice::Hindsight(log) => {
                self.search = Some(Search::begin(&log, ui)?);
                Flow::Stay
            }
            Choice::Look => Flow::Close,
            Choice::Title => Flow::Title,
            Choice::Quit => Flow::Quit,
        })
    }

    /// Adds a row for each moment of the story, below the others so that none moves under a finger.
    fn tell(&mut self, log: &Path, story: Story) {
        for (key, Highlight { moment, turn, text, .. }) in ('1'..).zip(story.finish()) {
            let label =
                line(format!("Turn {turn}: "), palette::FAINT).and(span(text, palette::TIME));
            self.rows
                .push(Row::new(label, Choice::Watch(log.into(), moment)).key(Some(key.into())));
        }
        let selected = self.menu.list.selected;
        self.menu = Menu::new(self.rows.clone());
        self.menu.list.selected = selected;
    }

    /// The verdict of any search takes the place of the question.
    fn conclude(&mut self, ui: &Ui) -> Result<Flow> {
        if let Some(search) = self.search.take() {
            let Verdict { sentence, escape } = search.verdict(ui)?;
            self.story.extend([Line::default(), line(sentence, palette::TIME)]);
            let watch = escape.map(|(log, at)| {
                row('h', "Watch how, and take over if you like", Choice::Watch(log, at))
            });
            let selected = usize::from(watch.is_some());
            self.rows.splice(1..2, watch);
            self.menu = Menu::new(self.rows.clone());
            self.menu.list.selected = Some(selected);
        }
        Ok(Flow::Stay)
    }
}

impl Screen for End {
    fn show(&self, frame: &mut Frame, _: &Ui) {
        let mut story = self.story.clone();
        frame.hints = hints(&[("↑↓", "select"), ("Enter", "choose"), ("Esc", "look around")]);
        if let Some(search) = &self.search {
            let trying = format!("Trying other lines of play… {}%", search.percent());
            story.extend([Line::default(), line(trying, palette::TIME)]);
            frame.hints = hints(&[("Esc", "stop, with the best so far")]);
        }
        let (summary, list) = (self.summary.clone(), self.menu.list.clone());
        frame.layers.push(Layer::Ending(Ending { title: self.title.into(), summary, story, list }));
        self.alert.show(frame);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        let flow = match input {
            _ if ui.keymap.control(input) == Some(Control::Quit) => Ok(Flow::Quit),
            _ if self.search.is_some() && input.cancels() => self.conclude(ui),
            _ if self.alert.takes(input) || self.search.is_some() => Ok(Flow::Stay),
            _ => match self.menu.input(input, &ui.keymap) {
                Answer::Pending => Ok(Flow::Stay),
                Answer::Cancelled => Ok(Flow::Close),
                Answer::Chose(choice) => self.choose(choice, ui),
            },
        };
        Ok(self.alert.or_flow(flow))
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        if let Some((log, story)) = self.reading.take_if(|(_, story)| story.advance(ui)) {
            self.tell(&log, story);
        }
        let is_done = self.search.as_mut().is_some_and(|it| it.advance(ui));
        let flow = if is_done { self.conclude(ui) } else { Ok(Flow::Stay) };
        Ok(self.alert.or_flow(flow))
    }

    fn timeout(&self, _: &Ui) -> Option<Duration> {
        (self.search.is_some() || self.reading.is_some()).then_some(Duration::ZERO)
    }
}
