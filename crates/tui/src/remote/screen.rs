//! The screen of solo play, with keys for chat, votes and following.

use std::time::Duration;

use ratatui::buffer::Buffer;
use undelve_server::limits;

use super::party::Party;
use crate::draw::text::{self, span};
use crate::draw::{self, Line, ink};
use crate::input::{Input, KeyCode};
use crate::play::Play;
use crate::{Flow, Result, Screen, Ui};

const CHAT: char = '"';
/// An onlooker gives no commands, so messages grow old by the clock instead.
const READING: Duration = Duration::from_secs(5);

/// A game on a server.
pub struct PartyScreen {
    play: Play<Party>,
    /// The line of chat that is being typed.
    draft: Option<String>,
    /// When the messages were last marked as read.
    read: Duration,
}

impl PartyScreen {
    pub fn new(party: Party) -> Self {
        Self { play: Play::new(party), draft: None, read: Duration::ZERO }
    }

    fn compose(&mut self, mut draft: String, input: Input) {
        match input.code() {
            _ if input.cancels() => return,
            Some(KeyCode::Enter) if draft.trim().is_empty() => return,
            Some(KeyCode::Enter) => return self.play.game_mut().chat(&draft),
            Some(KeyCode::Backspace) => drop(draft.pop()),
            Some(KeyCode::Char(c)) if draft.chars().count() < limits::CHAT => draft.push(c),
            _ => {}
        }
        self.draft = Some(draft);
    }

    /// Follows the next viewpoint, or the one before.
    fn follow_next(&mut self, forward: bool) {
        let game = self.play.game_mut();
        let mut viewpoints: Vec<_> = game.viewpoints().into_iter().map(|it| it.0).collect();
        if !forward {
            viewpoints.reverse();
        }
        let after =
            viewpoints.iter().position(|it| Some(*it) == game.following()).map_or(0, |it| it + 1);
        viewpoints.get(after).or(viewpoints.first()).into_iter().for_each(|it| game.follow(*it));
    }

    fn aside(&self) -> Vec<Line> {
        let game = self.play.game();
        let mut keys = vec![span(CHAT.to_string(), ink::GOLD), span(" chat  ", ink::FAINT)];
        if game.viewpoints().len() > 1 {
            keys.extend([span("v V", ink::GOLD), span(" follow", ink::FAINT)]);
        }
        let awaited = game.is_awaited().then(|| text::line("The party waits for you.", ink::TIME));
        awaited.into_iter().chain([keys.into()]).collect()
    }
}

impl Screen for PartyScreen {
    fn draw(&mut self, canvas: &mut Buffer, ui: &Ui) {
        self.play.stage_mut().aside = self.aside();
        self.play.draw(canvas, ui);
        let chat = (&*CHAT.to_string(), "chat");
        if let Some(draft) = &self.draft {
            draw_draft(canvas, draft);
        } else if self.play.game().ballot().is_some() {
            draw::hint_bar(
                canvas,
                &draw::hints(&[("Y", "agree"), ("N", "refuse (capitals)"), chat]),
            );
        } else if self.play.game().has_proposed() {
            draw::hint_bar(canvas, &draw::hints(&[("N", "withdraw"), chat]));
        }
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if let Some(draft) = self.draft.take() {
            self.compose(draft, input);
            return Ok(Flow::Stay);
        }
        let free = self.play.is_idle() && ui.keymap.control(input).is_none();
        let game = self.play.game_mut();
        // A vote can open in the middle of a walk, and the small letters are steps.
        match input.char() {
            Some('Y') if game.ballot().is_some() => game.cast(true),
            Some('N') if game.ballot().is_some() || game.has_proposed() => game.cast(false),
            Some(CHAT) if free => self.draft = Some(String::new()),
            Some(key @ ('v' | 'V')) if free && !game.viewpoints().is_empty() => {
                self.follow_next(key == 'v')
            }
            _ => return self.play.input(input, ui),
        }
        Ok(Flow::Stay)
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        if self.play.game().is_onlooker() && ui.now > self.read + READING {
            self.read = ui.now;
            self.play.stage_mut().journal.turn_page();
        }
        self.play.tick(ui)
    }

    fn patience(&self, ui: &Ui) -> Option<Duration> {
        self.play.patience(ui)
    }

    fn close(&mut self, ui: &mut Ui) -> Result<()> {
        self.play.close(ui)
    }
}

/// On the bottom row, showing as much of its end as fits.
fn draw_draft(canvas: &mut Buffer, draft: &str) {
    let row = draw::split_bottom(canvas.area, 1).1;
    let keys = text::line("Enter sends, Esc cancels ", ink::FAINT);
    let keys = if draft.is_empty() { keys } else { Line::default() };
    let typed = |from: usize| {
        Line::from(vec![
            span(" Say: ", ink::GOLD),
            span(&draft[from..], ink::BRIGHT),
            span("_", ink::GOLD),
        ])
    };
    let fitting =
        draft.char_indices().map(|it| typed(it.0)).find(|it| it.width() <= row.width.into());
    draw::clear(canvas, row, ink::PAPER);
    draw::lines(
        canvas,
        row,
        &[text::spread(fitting.unwrap_or(typed(draft.len())), keys, row.width)],
    );
}
