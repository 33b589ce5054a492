//! The screen of solo play, under the lesson in hand.

use std::time::Duration;

use ratatui::buffer::Buffer;
use ratatui::layout::Margin;

use super::lessons::Lesson;
use crate::draw::text::{self, span};
use crate::draw::{self, Ink, Line, ink};
use crate::game::Solo;
use crate::input::Input;
use crate::play::Play;
use crate::stage::Journal;
use crate::{Flow, Result, Screen, Ui};

/// The rows that a lesson usually gets, so that the map does not jump from one to the next.
const ROWS: u16 = 5;
const SLATE: Ink = Ink(26, 34, 48);

/// The tutorial in play.
pub struct Classroom {
    play: Play<Solo>,
    lesson: Option<Lesson>,
}

impl Classroom {
    pub fn new(solo: Solo) -> Self {
        Self { play: Play::new(solo), lesson: None }
    }

    fn board(&self, width: u16, ui: &Ui) -> Vec<Line> {
        let playing = self.play.stage().view().is_some_and(|it| !it.outcome().is_over());
        let Some(lesson) = self.lesson.as_ref().filter(|_| playing) else { return Vec::new() };
        let hint = |(key, does)| [span(key, ink::GOLD), span(format!(" {does}   "), ink::TIME)];
        let keys = lesson.hints(ui).into_iter().flat_map(hint).collect();
        text::wrap(
            &[text::heading(&lesson.heading), text::line(&lesson.text, ink::BRIGHT), keys],
            width,
        )
    }
}

impl Screen for Classroom {
    fn draw(&mut self, canvas: &mut Buffer, ui: &Ui) {
        let rows = self.board(canvas.area.width.saturating_sub(2), ui);
        let wanted = if rows.is_empty() { 0 } else { draw::length(rows.len()).max(ROWS) };
        let (top, rest) = draw::split_top(canvas.area, wanted.min(canvas.area.height / 3));
        let mut game = Buffer::empty(rest);
        draw::clear(&mut game, rest, ink::NIGHT);
        self.play.draw(&mut game, ui);
        rest.positions().for_each(|at| canvas[at] = game[at].clone());
        draw::clear(canvas, top, SLATE);
        draw::lines(canvas, top.inner(Margin::new(1, 0)), &rows);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        self.play.input(input, ui)
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        let flow = self.play.tick(ui)?;
        let Some(view) = self.play.stage().view() else { return Ok(flow) };
        let told = Lesson::in_view(view);
        if told.is_some() && told != self.lesson {
            // Each lesson starts a clean page of messages, which need not repeat the board.
            let rest: Vec<_> =
                view.notices().iter().filter(|it| !Lesson::is_in(it)).cloned().collect();
            let mut journal = Journal::default();
            journal.witness(view.turn(), &rest);
            (self.lesson, self.play.stage_mut().journal) = (told, journal);
        }
        Ok(flow)
    }

    fn patience(&self, ui: &Ui) -> Option<Duration> {
        self.play.patience(ui)
    }

    fn close(&mut self, ui: &mut Ui) -> Result<()> {
        let closed = self.play.close(ui);
        super::take_leave(ui);
        closed
    }
}
