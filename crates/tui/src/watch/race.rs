//! The screen of solo play, with a ghost in it.

use std::time::Duration;

use ratatui::buffer::Buffer;
use undelve_core::{Tone, View};

use super::ghost::{Footprint, Ghost};
use crate::describe::{bearing, layer_name};
use crate::draw::text::{self, span};
use crate::draw::{Line, ink};
use crate::game::Solo;
use crate::input::Input;
use crate::play::Play;
use crate::{Flow, Result, Screen, Ui};

/// A game against a ghost.
pub struct Race {
    play: Play<Solo>,
    ghost: Ghost,
    /// The tick of the last view that was remarked on, and whether it was the end.
    remarked: Option<(u64, bool)>,
}

impl Race {
    pub fn new(solo: Solo, ghost: Ghost) -> Self {
        Self { play: Play::new(solo), ghost, remarked: None }
    }

    fn standing(&self, view: &View) -> Line {
        let (here, title) = (view.position(), span("Ghost ", ink::TIME));
        let Some(Footprint { at, fame }) = self.ghost.in_turn(view.turn()) else {
            return vec![title, span(self.ghost.fate(), ink::FAINT)].into();
        };
        let place = match at.distance(here) {
            _ if at.z != here.z => layer_name(at.z),
            0 => "here".into(),
            far => format!("{far} {}", bearing(here, at)),
        };
        vec![title, span(format!("{fame}% "), ink::BRIGHT), span(place, ink::TEXT)].into()
    }
}

impl Screen for Race {
    fn draw(&mut self, canvas: &mut Buffer, ui: &Ui) {
        self.play.draw(canvas, ui);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        self.play.input(input, ui)
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        let flow = self.play.tick(ui)?;
        let Some(view) = self.play.stage().view().cloned() else { return Ok(flow) };
        let moment = Some((view.tick(), view.outcome().is_over()));
        if std::mem::replace(&mut self.remarked, moment) != moment {
            let verdict = self.ghost.verdict(&view).map(|it| text::line(it, ink::TIME));
            let aside = vec![verdict.unwrap_or_else(|| self.standing(&view))];
            let stage = self.play.stage_mut();
            stage.aside = aside;
            stage.ghosts = self.ghost.in_turn(view.turn()).map(|it| it.at).into_iter().collect();
            for news in self.ghost.news(&view) {
                stage.journal.tell(view.turn(), &news, Tone::Plain);
            }
        }
        Ok(flow)
    }

    fn patience(&self, ui: &Ui) -> Option<Duration> {
        self.play.patience(ui)
    }

    fn close(&mut self, ui: &mut Ui) -> Result<()> {
        ui.parting.extend(self.play.stage().view().and_then(|view| self.ghost.verdict(view)));
        self.play.close(ui)
    }
}
