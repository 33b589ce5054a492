//! Questions that one key answers.

use undelve_core::{Action, Direction};

use super::{Mode, Order, Reply, Scope};
use crate::Ui;
use crate::draw::{self, Hint, text};
use crate::input::{Control, Input};
use crate::stage::Overlay;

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
        draw::hints(&[
            (self.yes(), if self.grave { "yes (a capital)" } else { "yes" }),
            ("n", "no"),
        ])
    }

    fn overlay(&self, _: &Scope<'_>) -> Overlay<'_> {
        let prompt = vec![text::heading(format!("{} ({}/n)", self.question, self.yes()))];
        Overlay { prompt, ..Overlay::default() }
    }
}

/// Which way?
pub struct Which(pub &'static str, pub fn(Direction) -> Action);

impl Mode for Which {
    fn input(&mut self, input: Input, scope: &Scope<'_>) -> Reply {
        match (input, scope.ui.keymap.control(input)) {
            (_, Some(Control::Move(way) | Control::Run(way))) => Reply::act(self.1(way)),
            (Input::Hover(_) | Input::Scroll(_), _) => Reply::Stay,
            _ => Reply::Back,
        }
    }

    fn hints(&self, _: &Ui) -> Vec<Hint> {
        draw::hints(&[("A direction", "chooses"), ("Esc", "cancel")])
    }

    fn overlay(&self, _: &Scope<'_>) -> Overlay<'_> {
        Overlay { prompt: vec![text::heading(self.0)], ..Overlay::default() }
    }
}
