//! Choosing the starting gear.

use undelve_core::Name;
use undelve_core::show::{capital, palette, span, words};
use undelve_display::describe;

use super::alert::Alert;
use super::play::Play;
use crate::error::Result;
use crate::frame::{Frame, Layer, hints};
use crate::input::Input;
use crate::menu::{Answer, Menu, Row};
use crate::screen::{Flow, Screen, Ui};
use crate::session::NewGame;

/// The kits of a game that is about to begin.
pub struct Kits {
    new: NewGame,
    menu: Menu<Name>,
    alert: Alert,
}

impl Kits {
    /// This screen, or the game itself if there is nothing to choose.
    pub fn ask(new: NewGame, ui: &mut Ui) -> Result<Flow> {
        let catalogue = new.rules(ui)?.ruleset.catalogue();
        if new.gear.is_some() || catalogue.section("kit").nth(1).is_none() {
            return begin(&new, ui);
        }
        let mut menu = Menu::lettered(catalogue.section("kit").map(|kit| {
            let name = span(capital(&words(&kit.kind)), palette::BRIGHT);
            Row::new(name, kit.kind.clone()).detail(describe::kit(kit, &catalogue, &ui.game))
        }));
        menu.list.roomy = true;
        Ok(Flow::Open(Box::new(Self { new, menu, alert: Alert::default() })))
    }
}

fn begin(new: &NewGame, ui: &mut Ui) -> Result<Flow> {
    Ok(Flow::Restart(Box::new(Play::new(new.begin(ui)?, ui))))
}

impl Screen for Kits {
    fn show(&self, frame: &mut Frame, _: &Ui) {
        frame.layers.push(Layer::Menu("Choose your gear".into(), self.menu.list.clone()));
        frame.hints = hints(&[("↑↓", "compare"), ("Enter", "set out"), ("Esc", "back")]);
        self.alert.show(frame);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if self.alert.takes(input) {
            return Ok(Flow::Stay);
        }
        Ok(match self.menu.input(input, &ui.keymap) {
            Answer::Pending => Flow::Stay,
            Answer::Cancelled => Flow::Close,
            Answer::Chose(kit) => {
                let new = NewGame { gear: Some(kit.to_string()), ..self.new.clone() };
                self.alert.or_flow(begin(&new, ui))
            }
        })
    }
}
