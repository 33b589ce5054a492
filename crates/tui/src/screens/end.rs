//! The end of a game: what happened, and what can be done about it.

use std::path::{Path, PathBuf};

use ratatui::buffer::Buffer;
use ratatui::style::Stylize;
use undelve_core::Outcome;

use super::above_hints;
use crate::draw::text::{self, span};
use crate::draw::{self, Answer, Line, Menu, Row, ink};
use crate::input::{Control, Input};
use crate::stage::Stage;
use crate::{Flow, Result, Screen, Ui, describe, watch};

const WIDTH: u16 = 72;

#[derive(Clone, Debug)]
enum Choice {
    Watch(PathBuf),
    Look,
    Quit,
}

/// The end screen.
pub struct End {
    title: &'static str,
    story: Vec<Line>,
    menu: Menu<Choice>,
    choices: u16,
    trouble: Option<String>,
}

impl End {
    /// `None` unless the game on the stage is over.
    pub fn new(stage: &Stage, log: Option<&Path>, _ui: &Ui) -> Option<Self> {
        let view = stage.view()?;
        let (title, ending, ink) = match view.outcome() {
            Outcome::Won(ending) => ("Victory", ending, ink::GOOD),
            Outcome::Lost(ending) => ("The end", ending, ink::BAD),
            _ => return None,
        };
        let told =
            stage.catalogue.get("ending", ending).map_or(ending.as_str(), |it| &it.description);
        let mut figures = vec![
            text::count(view.turn(), "turn"),
            format!("deepest level {}", describe::deepest(view)),
        ];
        figures.extend(describe::fame(view).map(|it| format!("{it}% fame")));
        figures.push(text::count(view.recalls(), "recall"));
        let mut story = vec![
            span(told, ink).bold().into(),
            text::line(figures.join(" · "), ink::TEXT),
            Line::default(),
        ];
        let last: Vec<_> = stage.journal.story().rev().take(3).map(|it| it.1).collect();
        story.extend(last.into_iter().rev());

        let row = |key, label: &str, choice| Row::new(span(label, ink::TEXT), choice).key(key);
        let mut rows: Vec<_> =
            log.iter().map(|it| row('w', "Watch the replay", Choice::Watch(it.into()))).collect();
        rows.extend([row('x', "Look around", Choice::Look), row('q', "Quit", Choice::Quit)]);
        Some(Self {
            title,
            story,
            choices: draw::length(rows.len()),
            menu: Menu::new(rows),
            trouble: None,
        })
    }
}

impl Screen for End {
    fn draw(&mut self, canvas: &mut Buffer, _: &Ui) {
        let room = above_hints(canvas);
        let mut story = self.story.clone();
        story.extend(self.trouble.iter().flat_map(|it| text::prose(it, ink::BAD)));
        let rows = text::wrap(&story, room.width.min(WIDTH).saturating_sub(4));
        let height = draw::length(rows.len()).saturating_add(self.choices + 3);
        let inside = draw::window(canvas, draw::centred(room, WIDTH, height), self.title);
        let (text, menu) = draw::split_bottom(inside, self.choices);
        draw::lines(canvas, text, &rows);
        self.menu.draw_list(canvas, menu);
        draw::hint_bar(
            canvas,
            &draw::hints(&[("↑↓", "select"), ("Enter", "choose"), ("Esc", "look around")]),
        );
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        Ok(match self.menu.input(input, &ui.keymap) {
            Answer::Pending if ui.keymap.control(input) == Some(Control::Quit) => Flow::Quit,
            Answer::Pending => Flow::Stay,
            Answer::Cancelled | Answer::Chose(Choice::Look) => Flow::Close,
            Answer::Chose(Choice::Quit) => Flow::Quit,
            Answer::Chose(Choice::Watch(log)) => watch::replay(&log, None, ui).map_or_else(
                |error| {
                    self.trouble = Some(error.to_string());
                    Flow::Stay
                },
                Flow::Open,
            ),
        })
    }
}
