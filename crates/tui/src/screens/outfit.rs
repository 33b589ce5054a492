//! Choosing the starting gear.

use ratatui::buffer::Buffer;
use undelve_core::Name;

use super::{Trouble, above_hints};
use crate::draw::text::{self, span};
use crate::draw::{self, Answer, Menu, Row, ink};
use crate::game::NewGame;
use crate::input::Input;
use crate::play::Play;
use crate::{Flow, Result, Screen, Ui, describe};

/// The kits of a game that is about to begin.
pub struct Outfit {
    new: NewGame,
    menu: Menu<Name>,
    trouble: Trouble,
}

impl Outfit {
    /// This screen, or the game itself if there is nothing to choose.
    pub fn ask(new: NewGame, ui: &mut Ui) -> Result<Flow> {
        let catalogue = new.ruleset(ui)?.catalogue();
        if new.gear.is_some() || catalogue.section("kit").nth(1).is_none() {
            return Self::begin(&new, ui);
        }
        let rows = catalogue.section("kit").map(|kit| {
            let name = span(text::capital(&text::words(&kit.kind)), ink::BRIGHT);
            Row::new(name, kit.kind.clone()).detail(describe::kit(kit, &catalogue, ui.theme))
        });
        let menu = Menu::new(rows).lettered().roomy();
        Ok(Flow::Open(Box::new(Self { new, menu, trouble: Trouble::default() })))
    }

    fn begin(new: &NewGame, ui: &mut Ui) -> Result<Flow> {
        Ok(Flow::Replace(Box::new(Play::new(new.begin(ui)?))))
    }
}

impl Screen for Outfit {
    fn draw(&mut self, canvas: &mut Buffer, _: &Ui) {
        self.menu.draw_window(canvas, above_hints(canvas), "Choose your gear");
        draw::hint_bar(
            canvas,
            &draw::hints(&[("↑↓", "compare"), ("Enter", "set out"), ("Esc", "back")]),
        );
        self.trouble.draw(canvas);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if self.trouble.takes(input) {
            return Ok(Flow::Stay);
        }
        Ok(match self.menu.input(input, &ui.keymap) {
            Answer::Pending => Flow::Stay,
            Answer::Cancelled => Flow::Close,
            Answer::Chose(kit) => {
                let new = NewGame { gear: Some(kit.to_string()), ..self.new.clone() };
                self.trouble.or_flow(Self::begin(&new, ui))
            }
        })
    }
}
