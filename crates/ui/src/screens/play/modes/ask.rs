//! Questions that one key answers.

use undelve_core::show::heading;
use undelve_core::{Action, Direction};
use undelve_display::Overlay;

use super::mode::{Mode, Order, Reply, Scope};
use crate::frame::{Hint, hints};
use crate::input::{Control, Input, Target};
use crate::screen::Ui;

/// Yes or no. Any key but `y` is no.
pub struct Confirm {
    question: String,
    order: Order,
    /// Whether only `Y` is yes.
    grave: bool,
}

impl Confirm {
    pub fn new(question: impl Into<String>, order: Order) -> Self {
        Self { question: question.into(), order, grave: false }
    }

    /// For a question that a step can raise. `y` is a step too, and may be held down.
    pub fn grave(question: impl Into<String>, order: Order) -> Self {
        Self { grave: true, ..Self::new(question, order) }
    }

    fn yes(&self) -> &'static str {
        if self.grave { "Y" } else { "y" }
    }
}

impl Mode for Confirm {
    fn input(&mut self, input: Input, _: &Scope<'_>) -> Reply {
        match (input, input.char()) {
            (_, Some('Y')) => Reply::Order(self.order.clone()),
            (_, Some('y')) if !self.grave => Reply::Order(self.order.clone()),
            (_, Some('y')) | (Input::Hover(_) | Input::Scroll(_), _) => Reply::Stay,
            _ => Reply::Back,
        }
    }

    fn hints(&self, _: &Ui) -> Vec<Hint> {
        hints(&[(self.yes(), if self.grave { "yes (a capital)" } else { "yes" }), ("n", "no")])
    }

    fn overlay(&self, _: &Scope<'_>) -> Overlay {
        let prompt = vec![heading(format!("{} ({}/n)", self.question, self.yes()))];
        Overlay { prompt, ..Overlay::default() }
    }
}

/// Which way?
pub struct Which(String, Box<dyn Fn(Direction) -> Action>);

impl Which {
    pub fn new(question: impl Into<String>, act: impl Fn(Direction) -> Action + 'static) -> Self {
        Self(question.into(), Box::new(act))
    }
}

impl Mode for Which {
    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply {
        match (input, scope.ui.keymap.control(input)) {
            (_, Some(Control::Move(way) | Control::Run(way))) => Reply::act(self.1(way)),
            (Input::Click(Target::Square(at)), _) => {
                let way = scope.words.view.position().direction_to(at);
                way.map_or(Reply::Back, |way| Reply::act(self.1(way)))
            }
            (Input::Hover(_) | Input::Scroll(_), _) => Reply::Stay,
            _ => Reply::Back,
        }
    }

    fn hints(&self, _: &Ui) -> Vec<Hint> {
        hints(&[("A direction", "chooses"), ("Esc", "cancel")])
    }

    fn overlay(&self, _: &Scope<'_>) -> Overlay {
        Overlay { prompt: vec![heading(&self.0)], ..Overlay::default() }
    }
}
