//! The screen on which a game is played: it takes each update, and turns input into actions.

mod again;
mod commands;
mod frame;
mod lists;
mod modes;

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::time::Duration;

use undelve_core::assist::{Activity, Stop, risk};
use undelve_core::show::capital;
use undelve_core::{Action, Command, Outcome, Point, Tone, View};
use undelve_display::{Describer, MessageLog, Viewer};

use super::end::End;
use super::loading::{Job, Loading};
use crate::error::Result;
use crate::frame::Frame;
use crate::input::{Control, Held, Input, Key};
use crate::lesson::Lesson;
use crate::screen::{Flow, Screen, Ui, soonest};
use crate::session::{Memories, Opening, Phase, Session, Start, Update};
use again::Again;
use commands::Commands;
use lists::Lists;
use modes::{Confirm, Examine, Mode, Offer, Order, Reply, Scope, Which};

/// The time between the steps of an activity that is being watched.
const STRIDE: Duration = Duration::from_millis(12);
/// The steps of an activity between frames, when it is not.
const BATCH: usize = 50;
/// The most keys that are kept for a hero who is not due yet.
const TYPE_AHEAD: usize = 32;

/// A screen that opens a local game and then plays it, in place of all that are open.
///
/// # Errors
/// As for [`Start::open`].
pub fn start(start: Start, ui: &mut Ui) -> Result<Box<dyn Screen>> {
    start.open(ui).map(Loading::screen)
}

impl Job for Opening {
    fn progress(&self) -> (usize, usize) {
        self.progress()
    }

    fn advance(self, ui: &mut Ui) -> Result<ControlFlow<Flow, Self>> {
        Ok(self.advance(ui)?.map_break(|solo| Flow::Restart(Box::new(Play::new(solo, ui)))))
    }
}

/// A game in play. Another screen can wrap it, to add keys of its own.
pub struct Play<S> {
    pub(super) session: S,
    pub(super) viewer: Viewer,
    lesson: Option<Lesson>,
    /// Open modes; the last has the input.
    modes: Vec<Box<dyn Mode>>,
    /// Pages over everything, such as help. They are kept here so that updates are still taken.
    pages: Vec<Box<dyn Screen>>,
    activity: Option<Activity>,
    memories: Memories,
    again: Option<Again>,
    /// Input that came before the hero was due.
    typed: VecDeque<Input>,
    hover: Option<Point>,
    last_key: Option<Key>,
    held: Option<Held>,
    /// Whether the game has been told that its end was seen.
    finished: bool,
}

impl<S: Session> Play<S> {
    /// Nothing is asked of the game until the first tick.
    pub fn new(session: S, ui: &Ui) -> Self {
        Self {
            session,
            viewer: Viewer::new(ui.game.clone()),
            lesson: None,
            modes: Vec::new(),
            pages: Vec::new(),
            activity: None,
            memories: Memories::default(),
            again: None,
            typed: VecDeque::new(),
            hover: None,
            last_key: None,
            held: None,
            finished: false,
        }
    }

    /// Whether the map has the input: no list, cursor or page is open, but for the offer of a recall.
    #[cfg(feature = "multiplayer")]
    pub(super) fn is_idle(&self) -> bool {
        self.modes.iter().all(|it| it.is_lasting()) && self.pages.is_empty()
    }

    fn is_doomed(&self) -> bool {
        matches!(self.viewer.view().map(|it| it.outcome()), Some(Outcome::Doomed(_)))
    }

    fn take_updates(&mut self, ui: &mut Ui) -> Result<()> {
        while let Some(update) = self.session.update(ui)? {
            let turn = self.viewer.view().map_or(0, |it| it.turn());
            match update {
                Update::Catalogue(catalogue) => self.viewer.catalogue = catalogue,
                Update::View(view) => self.receive(*view, ui),
                Update::Earlier(turn, notices) => {
                    self.viewer.messages.witness(turn, &notices);
                    self.viewer.messages.mark_read();
                }
                Update::Words(words, tone) => self.viewer.messages.tell(turn, &words, tone),
                Update::Memories(memories) => self.memories = memories,
                Update::Rejected(why) => {
                    self.activity = None;
                    self.viewer.messages.remark(&why.to_string());
                    self.demand(ui);
                }
            }
        }
        if !self.finished && self.viewer.view().is_some_and(|it| it.outcome().is_over()) {
            self.finished = true;
            self.session.finish(ui)?;
            self.show_end(ui);
        }
        let turn = self.viewer.view().map_or(0, |it| it.turn());
        ui.warnings.drain(..).for_each(|it| self.viewer.messages.tell(turn, &it, Tone::Bad));
        Ok(())
    }

    fn receive(&mut self, view: View, ui: &Ui) {
        let last = self.viewer.view();
        let fate = last.is_none_or(|it| it.outcome() != view.outcome());
        let upset = fate || last.is_some_and(|it| it.recalls() != view.recalls());
        if upset {
            self.activity = None;
            self.typed.clear();
            self.held = (last.is_some() && *view.outcome() != Outcome::Playing)
                .then(|| Held::new(ui.now, self.last_key));
        }
        // What is open may name slots of a pack that has changed.
        if upset || last.is_some_and(|it| it.pack() != view.pack()) {
            self.modes.clear();
        }
        if last.is_none() && view.turn() == 0 && view.me().hero().is_some() {
            ui.game.goal(&view).inspect(|goal| self.viewer.messages.tell(0, goal, Tone::Notable));
        }
        self.memories.of(&view).note(&view);
        self.again.iter_mut().for_each(|it| it.follow(&view));
        self.viewer.show(view, ui.clock());
        self.follow_lesson(ui);
        self.demand(ui);
    }

    /// Opens what must be answered before play can go on, if there is anything.
    fn demand(&mut self, ui: &Ui) {
        if !self.modes.is_empty() || matches!(self.session.phase(), Phase::Watching(_)) {
            return;
        }
        if self.is_doomed() {
            self.modes.push(Box::new(Offer));
        } else if let Some(list) =
            self.viewer.describer().and_then(|it| self.lists(it, ui).compulsory())
        {
            self.activity = None;
            self.typed.clear();
            self.modes.push(list);
        }
    }

    fn lists<'a>(&'a self, words: Describer<'a>, ui: &'a Ui) -> Lists<'a> {
        Lists { words, memory: self.memories.get(words.view), keymap: &ui.keymap }
    }

    /// Each lesson starts a clean page of messages, which need not repeat it.
    fn follow_lesson(&mut self, ui: &Ui) {
        let Some(view) = self.viewer.view().cloned() else { return };
        let told = Lesson::in_view(&view, &ui.game);
        if told.is_some() && told != self.lesson {
            let rest: Vec<_> =
                view.notices().iter().filter(|it| !Lesson::is_in(it)).cloned().collect();
            (self.lesson, self.viewer.messages) = (told, MessageLog::default());
            self.viewer.messages.witness(view.turn(), &rest);
        }
    }

    fn show_end(&mut self, ui: &Ui) {
        let end = End::new(&self.viewer, self.session.log(), ui);
        self.pages.extend(end.map(|it| Box::new(it) as _));
    }

    /// Gives an input to the top mode, or else to the map.
    fn handle(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        let control = ui.keymap.control(input);
        let Some(scope) = Scope::new(&self.viewer, ui) else {
            return Ok(if control == Some(Control::Quit) { Flow::Quit } else { Flow::Stay });
        };
        let over = scope.words.view.outcome().is_over();
        let reply = match (self.modes.last_mut(), input, control) {
            (Some(mode), ..) => mode.input(input, &scope),
            (None, Input::Hover(at), _) => {
                self.hover = at.square();
                Reply::Stay
            }
            (None, Input::RightClick(at), _) => {
                at.square().map_or(Reply::Stay, |at| Reply::open(Examine::new(at)))
            }
            (None, Input::Click(_), _) | (None, _, Some(_))
                if over && control.is_none_or(|it| it.acts() || it == Control::Menu) =>
            {
                self.show_end(ui);
                Reply::Stay
            }
            (None, Input::Click(at), _) => match (at.square(), self.session.phase()) {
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
        let Some(scope) = &Scope::new(&self.viewer, ui) else { return Reply::Stay };
        ask(&Commands { scope, lists: self.lists(scope.words, ui), again: self.again.as_ref() })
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
        let reply = match (order, self.session.phase()) {
            (Order::Quit, _) => return Ok(Flow::Quit),
            (Order::Remark(text), _) => {
                self.viewer.messages.remark(&text);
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
            (Order::Point(verb), _) => {
                let name =
                    self.viewer.describer().map(|it| it.verb_name(&verb)).unwrap_or_default();
                let act = move |way| Command::new(&verb).with(way).into();
                Reply::open(Which::new(format!("{} which way?", capital(&name)), act))
            }
            (Order::Begin(task), _) => {
                self.viewer.messages.mark_read();
                self.activity = Some(Activity::new(task));
                Reply::Stay
            }
            (Order::Act(action), _) => match self.viewer.view().and_then(|it| risk(it, &action)) {
                Some(risk) => Reply::open(Confirm::grave(risk.to_string(), Order::Insist(action))),
                None => Reply::Order(Order::Insist(action)),
            },
            (Order::Insist(action), _) => {
                self.viewer.messages.mark_read();
                self.send(action, ui)?;
                Reply::Stay
            }
        };
        self.follow(reply, ui)
    }

    fn send(&mut self, action: Action, ui: &mut Ui) -> Result<()> {
        let again = self.viewer.view().and_then(|view| Again::of(&action, view, &ui.game));
        self.again = again.or(self.again.take());
        self.session.send(action)?;
        self.take_updates(ui)
    }

    /// Whether an input has to wait until the hero is due.
    fn must_wait(&self, input: Input, ui: &Ui) -> bool {
        let acts =
            matches!(input, Input::Click(_)) || ui.keymap.control(input).is_some_and(Control::acts);
        let playing = self.viewer.view().is_some_and(|it| *it.outcome() == Outcome::Playing);
        let early = matches!(self.session.phase(), Phase::Busy | Phase::Waiting(_));
        acts && playing && early && self.modes.is_empty()
    }

    fn run_activity(&mut self, ui: &mut Ui) -> Result<()> {
        for _ in 0..if ui.settings.animation { 1 } else { BATCH } {
            let (Some(activity), Some(view)) = (&mut self.activity, self.viewer.view()) else {
                break;
            };
            if self.session.phase() != Phase::Ready {
                self.session.nudge();
                break;
            }
            match activity.next(view, self.memories.of(view)) {
                Ok(action) => self.send(action, ui)?,
                Err(Stop::Climbed) => self.activity = None,
                Err(stop) => {
                    self.activity = None;
                    self.viewer.messages.remark(&stop.to_string());
                }
            }
        }
        Ok(())
    }

    /// Does what the top page asks. One that opens another screen leaves the game's in waiting.
    fn follow_page(&mut self, flow: Flow) -> Flow {
        match flow {
            Flow::Close => self.pages.truncate(self.pages.len().saturating_sub(1)),
            other => return other,
        }
        Flow::Stay
    }
}

impl<S: Session> Screen for Play<S> {
    fn show(&self, frame: &mut Frame, ui: &Ui) {
        self.fill(frame, ui);
    }

    fn input(&mut self, input: Input, ui: &mut Ui) -> Result<Flow> {
        if self.held.as_mut().is_some_and(|it| it.swallows(input, ui.now)) {
            return Ok(Flow::Stay);
        }
        if !matches!(input, Input::Hover(_) | Input::Scroll(_)) {
            (self.last_key, self.hover) = (input.key(), None);
            self.viewer.cut();
            let interrupted =
                self.activity.take().is_some() || (input.cancels() && !self.typed.is_empty());
            if interrupted && input.cancels() {
                self.typed.clear();
                self.viewer.messages.remark("You stop.");
                return Ok(Flow::Stay);
            }
        }
        if let Some(page) = self.pages.last_mut() {
            let flow = page.input(input, ui)?;
            return Ok(self.follow_page(flow));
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
        self.take_updates(ui)?;
        while let Some(&input) = self.typed.front() {
            if self.must_wait(input, ui) || self.session.phase() != Phase::Ready {
                self.session.nudge();
                break;
            }
            self.typed.pop_front();
            match self.handle(input, ui)? {
                Flow::Stay => {}
                flow => return Ok(flow),
            }
        }
        self.run_activity(ui)?;
        if let Some(mode) = self.modes.last_mut() {
            mode.fetch(&mut self.session, &mut self.viewer);
        }
        let flow = self.pages.last_mut().map_or(Ok(Flow::Stay), |it| it.tick(ui))?;
        Ok(self.follow_page(flow))
    }

    fn timeout(&self, ui: &Ui) -> Option<Duration> {
        let stride = if ui.settings.animation { STRIDE } else { Duration::ZERO };
        let activity =
            (self.activity.is_some() && self.session.phase() == Phase::Ready).then_some(stride);
        let shown = self
            .pages
            .last()
            .map_or_else(|| self.viewer.next_change(ui.theme(), ui.clock()), |it| it.timeout(ui));
        soonest([activity, shown, self.session.timeout()])
    }

    fn close(&mut self, ui: &mut Ui) -> Result<()> {
        self.session.close(ui)
    }
}
