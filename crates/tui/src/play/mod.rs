//! The screen on which a game is played: it takes the news, and turns input into actions.

mod commands;
mod errand;
mod frame;
mod lists;
mod modes;
mod pages;

use std::collections::VecDeque;
use std::time::Duration;

use ratatui::buffer::Buffer;
use undelve_core::{Action, Outcome, Point, Tone, View};

use crate::describe::verb_of;
use crate::game::{Game, News, Phase};
use crate::input::{Control, Held, Input, Key};
use crate::screens::End;
use crate::stage::Stage;
use crate::{Flow, Result, Screen, Ui, soonest};
use commands::Commands;
pub use errand::{Errand, Finds, Task};
use lists::{Letters, Lists};
use modes::{Examine, Mode, Offer, Order, Reply, Scope};

/// The time between the steps of an errand that is being watched.
const STRIDE: Duration = Duration::from_millis(12);
/// The steps of an errand between frames, when it is not.
const BATCH: usize = 50;
/// The most keys that are kept for a hero who is not due yet.
const TYPE_AHEAD: usize = 32;

/// A game in play. Another screen can wrap it, to add keys or drawing of its own.
pub struct Play<G> {
    game: G,
    stage: Stage,
    /// Open modes; the last has the input.
    modes: Vec<Box<dyn Mode>>,
    /// Pages over everything, such as help. They are kept here so that the news is still taken.
    pages: Vec<Box<dyn Screen>>,
    errand: Option<Errand>,
    finds: Finds,
    letters: Letters,
    again: Option<(String, String)>,
    /// Input that came before the hero was due.
    typed: VecDeque<Input>,
    hover: Option<Point>,
    last_key: Option<Key>,
    held: Option<Held>,
    /// Whether the game has been told that its end was seen.
    finished: bool,
}

impl<G: Game> Play<G> {
    /// Nothing is asked of the game until the first tick.
    pub fn new(game: G) -> Self {
        Self {
            game,
            stage: Stage::default(),
            modes: Vec::new(),
            pages: Vec::new(),
            errand: None,
            finds: Finds::default(),
            letters: Letters::default(),
            again: None,
            typed: VecDeque::new(),
            hover: None,
            last_key: None,
            held: None,
            finished: false,
        }
    }

    /// The game.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// The game, for what [`Game`] does not cover.
    pub fn game_mut(&mut self) -> &mut G {
        &mut self.game
    }

    /// The picture.
    pub fn stage(&self) -> &Stage {
        &self.stage
    }

    /// The picture, to add ghosts, a banner or messages to.
    pub fn stage_mut(&mut self) -> &mut Stage {
        &mut self.stage
    }

    /// Whether the map has the input: no list, cursor or page is open, but for the offer of a recall.
    pub fn is_idle(&self) -> bool {
        self.modes.iter().all(|it| it.is_lasting()) && self.pages.is_empty()
    }

    fn is_doomed(&self) -> bool {
        matches!(self.stage.view().map(View::outcome), Some(Outcome::Doomed(_)))
    }

    fn take_news(&mut self, ui: &mut Ui) -> Result<()> {
        while let Some(news) = self.game.news()? {
            let turn = self.stage.view().map_or(0, View::turn);
            match news {
                News::Catalogue(catalogue) => self.stage.catalogue = catalogue,
                News::View(view) => self.receive(*view, ui),
                News::Earlier(turn, notices) => {
                    self.stage.journal.witness(turn, &notices);
                    self.stage.journal.turn_page();
                }
                News::Words(words, tone) => self.stage.journal.tell(turn, &words, tone),
                News::Rejected(why) => {
                    self.errand = None;
                    self.stage.remark(why.to_string());
                }
            }
        }
        if !self.finished && self.stage.view().is_some_and(|it| it.outcome().is_over()) {
            self.finished = true;
            self.game.finish(ui)?;
            self.show_end(ui);
        }
        let turn = self.stage.view().map_or(0, View::turn);
        ui.warnings.drain(..).for_each(|it| self.stage.journal.tell(turn, &it, Tone::Bad));
        Ok(())
    }

    fn receive(&mut self, view: View, ui: &Ui) {
        let last = self.stage.view();
        let fate = last.is_none_or(|it| it.outcome() != view.outcome());
        let upset = fate || last.is_some_and(|it| it.recalls() != view.recalls());
        if upset {
            (self.errand, self.finds) = Default::default();
            self.typed.clear();
            self.held = (last.is_some() && *view.outcome() != Outcome::Playing)
                .then(|| Held::new(ui.now, self.last_key));
        }
        // What is open may name slots of a pack that has changed.
        if upset || last.is_some_and(|it| it.pack() != view.pack()) {
            self.modes.clear();
            self.letters.update(&view.stacks());
        }
        if last.is_none() && view.turn() == 0 && view.me().hero().is_some() {
            frame::welcome(&mut self.stage, &view);
        }
        self.finds.note(&view);
        self.stage.show(view, ui);
        let watching = matches!(self.game.phase(), Phase::Watching(_));
        if self.is_doomed() && self.modes.is_empty() && !watching {
            self.modes.push(Box::new(Offer));
        }
    }

    fn show_end(&mut self, ui: &Ui) {
        let end = End::new(&self.stage, self.game.log(), ui);
        self.pages.extend(end.map(|it| Box::new(it) as _));
    }

    /// Gives an input to the top mode, or else to the map.
    fn handle(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        let control = ui.keymap.control(input);
        let Some(words) = self.stage.describer(ui) else {
            return Ok(if control == Some(Control::Quit) { Flow::Quit } else { Flow::Stay });
        };
        let (over, scope) =
            (words.view.outcome().is_over(), Scope { words, stage: &self.stage, ui });
        let reply = match (self.modes.last_mut(), input, control) {
            (Some(mode), ..) => mode.input(input, &scope),
            (None, Input::Hover(at), _) => {
                self.hover = self.stage.square_at(at);
                Reply::Stay
            }
            (None, Input::RightClick(at), _) => {
                self.stage.square_at(at).map_or(Reply::Stay, |at| Reply::open(Examine::new(at)))
            }
            (None, Input::Click(_), _) | (None, _, Some(_))
                if over && control.is_none_or(|it| it.acts() || it == Control::Menu) =>
            {
                self.show_end(ui);
                Reply::Stay
            }
            (None, Input::Click(at), _) => match (self.stage.square_at(at), self.game.phase()) {
                (_, Phase::Watching(_)) | (None, _) => Reply::Stay,
                (Some(at), _) => self.with_commands(ui, |it| it.click(at)),
            },
            (None, _, Some(control)) => Reply::Order(Order::Press(control)),
            (None, Input::Key(key), None) => {
                let help = ui.keymap.label(Control::Help);
                Reply::remark(format!("{key} does nothing. Press {help} for the keys."))
            }
            _ => Reply::Stay,
        };
        self.follow(reply, ui)
    }

    fn with_commands(&self, ui: &Ui, ask: impl FnOnce(&Commands<'_>) -> Reply) -> Reply {
        let Some(words) = self.stage.describer(ui) else { return Reply::Stay };
        let lists = Lists { words, letters: &self.letters, keymap: &ui.keymap };
        let scope = &Scope { words, stage: &self.stage, ui };
        ask(&Commands { scope, lists, again: self.again.as_ref() })
    }

    fn follow(&mut self, reply: Reply, ui: &mut Ui) -> Result<Flow> {
        match reply {
            Reply::Stay => {}
            Reply::Back => drop(self.modes.pop()),
            Reply::Open(mode) => self.modes.push(mode),
            Reply::Show(page) => self.pages.push(page),
            Reply::Order(order) => return self.obey(order, ui),
        }
        Ok(Flow::Stay)
    }

    fn obey(&mut self, order: Order, ui: &mut Ui) -> Result<Flow> {
        if !matches!(order, Order::Handle(_)) {
            self.modes.retain(|it| it.is_lasting());
        }
        let reply = match (order, self.game.phase()) {
            (Order::Quit, _) => return Ok(Flow::Quit),
            (Order::Remark(text), _) => {
                self.stage.remark(text);
                Reply::Stay
            }
            (Order::Press(control), Phase::Watching(why))
                if control.acts() && control != Control::Pack =>
            {
                Reply::remark(why)
            }
            (Order::Begin(_), Phase::Watching(why)) => Reply::remark(why),
            (Order::Press(control), _) => self.with_commands(ui, |it| it.press(control)),
            (Order::Handle(slot), _) => self.with_commands(ui, |it| it.lists.item(slot)),
            (Order::Use(action), _) => self.with_commands(ui, |it| it.use_item(action)),
            (Order::Begin(task), _) => {
                self.stage.journal.turn_page();
                self.errand = self.stage.view().map(|view| Errand::new(task, view));
                Reply::Stay
            }
            (Order::Act(action), _) => {
                self.stage.journal.turn_page();
                self.send(action, ui)?;
                Reply::Stay
            }
        };
        self.follow(reply, ui)
    }

    fn send(&mut self, action: Action, ui: &mut Ui) -> Result<()> {
        let item = action.slot().and_then(|slot| self.stage.view()?.item(slot));
        if let (Some(verb @ ("use" | "throw")), Some(item)) = (verb_of(&action), item) {
            self.again = Some((verb.into(), item.kind().into()));
        }
        self.game.send(action)?;
        self.take_news(ui)
    }

    /// Whether an input has to wait until the hero is due.
    fn must_wait(&self, input: Input, ui: &Ui) -> bool {
        let acts =
            matches!(input, Input::Click(_)) || ui.keymap.control(input).is_some_and(Control::acts);
        let playing = self.stage.view().is_some_and(|it| *it.outcome() == Outcome::Playing);
        let early = matches!(self.game.phase(), Phase::Busy | Phase::Waiting(_));
        acts && playing && early && self.modes.is_empty()
    }

    fn run_errand(&mut self, ui: &mut Ui) -> Result<()> {
        for _ in 0..if ui.settings.animation { 1 } else { BATCH } {
            let (Some(errand), Some(view)) = (&mut self.errand, self.stage.view()) else { break };
            if self.game.phase() != Phase::Ready {
                self.game.nudge();
                break;
            }
            match errand.next(view, &mut self.finds) {
                Ok(action) => self.send(action, ui)?,
                Err(reason) if reason.is_empty() => self.errand = None,
                Err(reason) => {
                    self.errand = None;
                    self.stage.remark(reason);
                }
            }
        }
        Ok(())
    }

    /// Does what the top page asks. One that opens another screen leaves the game's in waiting.
    fn turn_page(&mut self, flow: Flow) -> Flow {
        match flow {
            Flow::Close => self.pages.truncate(self.pages.len().saturating_sub(1)),
            other => return other,
        }
        Flow::Stay
    }
}

impl<G: Game> Screen for Play<G> {
    fn draw(&mut self, canvas: &mut Buffer, ui: &Ui) {
        self.draw_frame(canvas, ui);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if self.held.as_mut().is_some_and(|it| it.swallows(input, ui.now)) {
            return Ok(Flow::Stay);
        }
        if !matches!(input, Input::Hover(_) | Input::Scroll(_)) {
            (self.last_key, self.hover) = (input.key(), None);
            self.stage.cut();
            let interrupted =
                self.errand.take().is_some() || (input.cancels() && !self.typed.is_empty());
            if interrupted && input.cancels() {
                self.typed.clear();
                self.stage.remark("You stop.");
                return Ok(Flow::Stay);
            }
        }
        if let Some(page) = self.pages.last_mut() {
            let flow = page.input(input, ui)?;
            return Ok(self.turn_page(flow));
        }
        let quits = ui.keymap.control(input) == Some(Control::Quit) || !self.modes.is_empty();
        let queues = !self.typed.is_empty() && input.key().is_some() && !quits;
        if queues || self.must_wait(input, ui) {
            self.typed.extend((self.typed.len() < TYPE_AHEAD).then_some(input));
            return Ok(Flow::Stay);
        }
        self.handle(input, ui)
    }

    fn tick(&mut self, ui: &mut Ui) -> Result<Flow> {
        self.take_news(ui)?;
        while let Some(&input) = self.typed.front() {
            if self.must_wait(input, ui) || self.game.phase() != Phase::Ready {
                self.game.nudge();
                break;
            }
            self.typed.pop_front();
            match self.handle(input, ui)? {
                Flow::Stay => {}
                flow => return Ok(flow),
            }
        }
        self.run_errand(ui)?;
        if let Some(mode) = self.modes.last_mut() {
            mode.fetch(&mut self.game, &mut self.stage);
        }
        let flow = self.pages.last_mut().map_or(Ok(Flow::Stay), |it| it.tick(ui))?;
        Ok(self.turn_page(flow))
    }

    fn patience(&self, ui: &Ui) -> Option<Duration> {
        let stride = if ui.settings.animation { STRIDE } else { Duration::ZERO };
        let errand = (self.errand.is_some() && self.game.phase() == Phase::Ready).then_some(stride);
        let shown = self.pages.last().map_or_else(|| self.stage.patience(ui), |it| it.patience(ui));
        soonest([errand, shown, self.game.patience()])
    }

    fn close(&mut self, ui: &mut Ui) -> Result<()> {
        self.game.close(ui)
    }
}
