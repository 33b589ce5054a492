//! The screen of solo play, with keys for chat, votes and following.

use std::time::Duration;

use undelve_core::show::{Line, line, palette, span};
use undelve_server::limits;

use super::play::Play;
use crate::error::Result;
use crate::frame::{Frame, hints};
use crate::input::{Input, KeyCode};
use crate::screen::{Flow, Screen, Ui};
use crate::session::Party;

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
    /// Plays or watches as a party has it.
    pub fn new(party: Party, ui: &Ui) -> Self {
        Self { play: Play::new(party, ui), draft: None, read: Duration::ZERO }
    }

    fn compose(&mut self, mut draft: String, input: Input) {
        match input.code() {
            _ if input.cancels() => return,
            Some(KeyCode::Enter) if draft.trim().is_empty() => return,
            Some(KeyCode::Enter) => return self.play.session.chat(&draft),
            Some(KeyCode::Backspace) => drop(draft.pop()),
            Some(KeyCode::Char(c)) if draft.chars().count() < limits::CHAT => draft.push(c),
            _ => {}
        }
        self.draft = Some(draft);
    }

    /// Follows the next viewpoint, or the one before.
    fn follow_next(&mut self, forward: bool) {
        let game = &mut self.play.session;
        let mut viewpoints: Vec<_> = game.viewpoints().into_iter().map(|it| it.0).collect();
        if !forward {
            viewpoints.reverse();
        }
        let after =
            viewpoints.iter().position(|it| Some(*it) == game.following()).map_or(0, |it| it + 1);
        viewpoints.get(after).or(viewpoints.first()).into_iter().for_each(|it| game.follow(*it));
    }

    fn aside(&self) -> Vec<Line> {
        let game = &self.play.session;
        let mut keys = vec![span(CHAT.to_string(), palette::GOLD), span(" chat  ", palette::FAINT)];
        if game.viewpoints().len() > 1 {
            keys.extend([span("v V", palette::GOLD), span(" follow", palette::FAINT)]);
        }
        let awaited = game.is_awaited().then(|| line("The party waits for you.", palette::TIME));
        awaited.into_iter().chain([keys.into()]).collect()
    }
}

impl Screen for PartyScreen {
    fn show(&self, frame: &mut Frame, ui: &Ui) {
        self.play.show(frame, ui);
        frame.picture.iter_mut().for_each(|it| it.panel.hero.extend(self.aside()));
        frame.typing.clone_from(&self.draft);
        let chat = (&*CHAT.to_string(), "chat");
        if self.play.session.ballot().is_some() {
            frame.hints = hints(&[("Y", "agree"), ("N", "refuse (capitals)"), chat]);
        } else if self.play.session.has_proposed() {
            frame.hints = hints(&[("N", "withdraw"), chat]);
        }
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if let Some(draft) = self.draft.take() {
            self.compose(draft, input);
            return Ok(Flow::Stay);
        }
        let free = self.play.is_idle() && ui.keymap.control(input).is_none();
        let game = &mut self.play.session;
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
        if self.play.session.is_onlooker() && ui.now > self.read + READING {
            self.read = ui.now;
            self.play.viewer.messages.mark_read();
        }
        self.play.tick(ui)
    }

    fn timeout(&self, ui: &Ui) -> Option<Duration> {
        self.play.timeout(ui)
    }

    fn close(&mut self, ui: &mut Ui) -> Result<()> {
        self.play.close(ui)
    }
}
