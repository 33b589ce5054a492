//! The conversation: lines are taken in order, each when the game is ready for it.

use std::sync::Arc;

use undelve_core::assist::{Activity, Digest, Stop, Task, compulsory, fight, risk};
use undelve_core::show::{capital, count};
use undelve_core::{Action, Catalogue, Game, Outcome, View, harmless};
use undelve_display::Describer;

use super::narrator::Narrator;
use super::request::{Question, Request, WORDS};
use super::script::{Line, Script};
use super::{answers, whereabouts};
use crate::error::Result;
use crate::lesson::Lesson;
use crate::screen::Ui;
use crate::session::{Memories, Phase, Session, Update};

/// How many steps' messages a resumed game begins with.
const RECAP: usize = 3;

/// What became of one round of a [`Conversation`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Round {
    /// Something was done, and another round may do more.
    Moved,
    /// Nothing can be done until more input or an update comes.
    Stuck,
    /// The input or the game has ended, or the player has quit.
    Over,
}

/// A game being played line by line.
pub struct Conversation<S> {
    /// The game. Close it when the conversation is over.
    pub session: S,
    /// The input.
    pub script: Script,
    game: Arc<Game>,
    /// Whether a person types the lines, rather than a file or a program.
    typed: bool,
    catalogue: Arc<Catalogue>,
    view: Option<View>,
    narrator: Narrator,
    activity: Option<Activity>,
    memories: Memories,
    digest: Digest,
    /// The risky action that the last line asked for, which the same line again confirms.
    doubted: Option<Action>,
    /// What is to be written next.
    said: Vec<String>,
    /// `Some` while the view on hand has not been described: true if it answers this player.
    untold: Option<bool>,
    /// The reason for waiting that was given last.
    excuse: String,
    /// The line that asked for the coming recall, or agreed to it. Later lines mean to follow it.
    consent: Option<usize>,
}

impl<S: Session> Conversation<S> {
    /// `typed` says whether a person types the lines, rather than a file or a program.
    pub fn new(session: S, typed: bool, ui: &Ui) -> Self {
        let (script, catalogue, view, narrator, said, untold, excuse, consent) = Default::default();
        let (activity, memories, digest, doubted) = Default::default();
        Self {
            session,
            script,
            game: ui.game.clone(),
            typed,
            catalogue,
            view,
            narrator,
            activity,
            memories,
            digest,
            doubted,
            said,
            untold,
            excuse,
            consent,
        }
    }

    /// All that has been said since this was last asked, as harmless lines.
    pub fn take_said(&mut self) -> String {
        self.said.drain(..).map(|it| format!("{}\n", harmless(&it))).collect()
    }

    /// Takes the updates, and then one line or one step.
    ///
    /// # Errors
    /// If the game cannot go on.
    pub fn round(&mut self, ui: &mut Ui) -> Result<Round> {
        self.take_updates(ui)?;
        let (phase, replied) = (self.session.phase(), !self.session.awaits_reply());
        if replied && self.activity.is_none() {
            self.describe();
        }
        self.explain_wait(&phase);
        if replied && self.view.as_ref().is_some_and(|it| it.outcome().is_over()) {
            return self.session.finish(ui).map(|()| Round::Over);
        }
        if self.session.question().is_some() && self.answer() {
            return Ok(Round::Moved);
        }
        let due = replied && matches!(phase, Phase::Ready | Phase::Watching(_));
        if self.activity.is_some() && due {
            return self.run_activity().map(|()| Round::Moved);
        }
        let loaded = !matches!(phase, Phase::Loading(_));
        if self.script.is_spent() && replied && loaded && self.activity.is_none() {
            return Ok(Round::Over);
        }

        let gather = ui.settings.gather;
        let needs_turn =
            |line: &Line| Request::read(line, gather, &self.game).is_ok_and(|it| it.needs_turn());
        let blocked = self.activity.is_some() || self.script.queue.front().is_some_and(needs_turn);
        let next = match &phase {
            _ if self.view.is_none() && !self.typed => None,
            Phase::Loading(_) if !self.typed => None,
            _ if due || (replied && !blocked) => Some(0),
            Phase::Busy => None,
            // Someone who is kept waiting can still look about, talk and leave.
            _ => self.script.queue.iter().position(|line| self.typed && !needs_turn(line)),
        };
        match next.and_then(|place| self.script.queue.remove(place)) {
            Some(line) => self.obey(&line, gather),
            None => {
                if blocked {
                    self.session.nudge();
                }
                Ok(Round::Stuck)
            }
        }
    }

    fn take_updates(&mut self, ui: &mut Ui) -> Result<()> {
        let mut earlier = Vec::new();
        while let Some(update) = self.session.update(ui)? {
            match update {
                Update::Catalogue(catalogue) => self.catalogue = catalogue,
                Update::Earlier(turn, notices) => {
                    let told = self.digest.of(turn, &notices);
                    let told = told.iter().map(|it| it.text()).collect::<Vec<_>>().join(" ");
                    earlier.extend((!told.is_empty()).then(|| format!("In turn {turn}: {told}")));
                }
                Update::View(view) => {
                    self.said.extend(earlier.drain(..).rev().take(RECAP).rev());
                    self.receive(*view);
                }
                Update::Memories(memories) => self.memories = memories,
                Update::Rejected(why) => {
                    (self.activity, self.consent) = (None, None);
                    self.untold = self.untold.and(Some(false));
                    self.said.push(why.to_string());
                }
                Update::Words(words, _) => self.said.push(words),
            }
        }
        Ok(())
    }

    fn receive(&mut self, view: View) {
        let last = self.view.take();
        if last.is_none() {
            self.said.extend(self.game.goal(&view).filter(|_| view.turn() == 0));
            self.said.push("Type help for the commands.".into());
        }
        let told = self.digest.of(view.turn(), view.notices());
        self.said.extend(told.iter().map(|it| it.text().to_owned()));
        self.said.extend(Lesson::in_view(&view, &self.game).and_then(|it| it.advice()));
        if last.is_some_and(|it| it.recalls() != view.recalls()) {
            self.activity = None;
            self.drop_erased_lines();
        }
        if *view.outcome() != Outcome::Playing {
            self.activity = None;
        }
        self.memories.of(&view).note(&view);
        self.untold.get_or_insert(false);
        self.view = Some(view);
    }

    fn drop_erased_lines(&mut self) {
        let (consent, queued) =
            (self.consent.take().unwrap_or(usize::MAX), self.script.queue.len());
        let acts =
            |line: &Line| Request::read(line, false, &self.game).is_ok_and(|it| it.needs_turn());
        self.script.queue.retain(|line| line.number > consent || !acts(line));
        let dropped = queued - self.script.queue.len();
        if dropped > 0 {
            let lines = count(dropped, "line");
            self.said.push(format!("The recall erased the moment for {lines} of yours."));
        }
    }

    fn describe(&mut self) {
        if let (Some(acted), Some(view)) = (self.untold.take(), &self.view) {
            let words = Describer { view, catalogue: &self.catalogue, game: &self.game };
            self.said.extend(self.narrator.situation(&words, acted));
            let choices = compulsory(view).into_iter();
            self.said.extend(choices.map(|it| format!("{it}: {}.", words.action(it))));
        }
    }

    fn explain_wait(&mut self, phase: &Phase) {
        let excuse = match phase {
            // The parts of a level would each get a line.
            Phase::Loading(_) if self.view.is_none() => "Loading.",
            Phase::Waiting(why) | Phase::Loading(why) | Phase::Watching(why) => why,
            Phase::Ready | Phase::Busy => "",
        };
        let question = self.session.question().unwrap_or_default();
        let excuse = format!("{excuse} {question}").trim().to_owned();
        if std::mem::replace(&mut self.excuse, excuse) != self.excuse && !self.excuse.is_empty() {
            self.said.push(self.excuse.clone());
        }
    }

    /// An answer goes ahead of other lines, since they cannot be taken until it is given.
    fn answer(&mut self) -> bool {
        let answers = |line: &Line| self.session.answer(Some(&line.text));
        match self.script.queue.iter().position(answers) {
            Some(place) => self.consent = self.script.queue.remove(place).map(|it| it.number),
            None => return !self.script.may_grow() && self.session.answer(None),
        }
        true
    }

    fn obey(&mut self, line: &Line, gather: bool) -> Result<Round> {
        if self.session.hear(&line.text) {
            return Ok(Round::Moved);
        }
        let doubted = self.doubted.take();
        match (Request::read(line, gather, &self.game), self.session.phase()) {
            (Err(why), _) if self.typed => self.said.push(capital(&why)),
            (Err(why), _) => self.said.push(format!("Line {}: {why}", line.number)),
            (Ok(Request::Nothing), _) => {}
            (Ok(Request::Quit), _) => return Ok(Round::Over),
            (Ok(Request::Ask(question)), _) => {
                let reply = self.reply(question);
                self.said.extend(reply);
            }
            (Ok(_), Phase::Watching(why)) => self.said.push(format!("You cannot act. {why}")),
            (Ok(Request::Act(action)), _) => {
                self.consent =
                    matches!(action, Action::Recall(_) | Action::Rewind(_)).then_some(line.number);
                if doubted.as_ref() == Some(&action) || self.accepts_risk(&action) {
                    self.send(action)?;
                }
            }
            (Ok(Request::Fight), _) => match self.view.as_ref().map(fight) {
                Some(Ok(action)) => self.send(action)?,
                refusal => self.said.extend(refusal.and_then(Result::err).map(|it| it.to_string())),
            },
            (Ok(Request::Begin(task)), _) => self.activity = Some(Activity::new(task)),
            (Ok(Request::Go(name)), _) => {
                match self.view.as_ref().map(|view| whereabouts::find(view, &name)) {
                    Some(Ok(at)) => self.activity = Some(Activity::new(Task::Travel(at))),
                    unknown => self.said.extend(unknown.and_then(Result::err)),
                }
            }
        }
        Ok(Round::Moved)
    }

    /// Puts any question about an action, and says whether to go ahead. A file or a program cannot
    /// answer, and a log that is piped in must play as it was written.
    fn accepts_risk(&mut self, action: &Action) -> bool {
        let Some(risk) = self.view.as_ref().and_then(|view| risk(view, action)) else {
            return true;
        };
        let how =
            if self.typed { "Type the same again for yes." } else { "Yes, as no one is typing." };
        self.said.push(format!("{risk} {how}"));
        self.doubted = self.typed.then(|| action.clone());
        !self.typed
    }

    fn run_activity(&mut self) -> Result<()> {
        let (Some(activity), Some(view)) = (&mut self.activity, &self.view) else { return Ok(()) };
        match activity.next(view, self.memories.of(view)) {
            Ok(action) => return self.send(action),
            Err(Stop::Climbed) => {}
            Err(stop) => self.said.push(stop.to_string()),
        }
        self.activity = None;
        Ok(())
    }

    fn send(&mut self, action: Action) -> Result<()> {
        self.untold = Some(true);
        self.session.send(action)
    }

    fn reply(&mut self, question: Question) -> Vec<String> {
        let Some(view) = &self.view else { return vec!["There is nothing to see yet.".into()] };
        let words = &Describer { view, catalogue: &self.catalogue, game: &self.game };
        match question {
            Question::Look => answers::look(words),
            Question::Examine(name) => answers::examine(words, &name),
            Question::Around => whereabouts::around(view),
            Question::Map => answers::map(view),
            Question::Me => answers::me(words),
            Question::Pack => answers::pack(view),
            Question::Party => answers::party(view),
            Question::Goal => vec![self.game.goal(view).unwrap_or("This game states none.".into())],
            Question::Page(place) => answers::page(&self.game.pages()[place], words),
            Question::Actions(word) => answers::actions(words, &word),
            Question::Explain(name) => answers::explain(words, &name),
            Question::Past(turns) => match self.session.past(turns) {
                Some(view) => {
                    [answers::look(&Describer { view: &view, ..*words }), answers::kept(words)]
                        .concat()
                }
                None => vec!["You do not remember so far back.".into()],
            },
            Question::Help => {
                let usual = WORDS.iter().chain(self.session.words());
                let usual = usual.map(|(form, does)| format!("{form}: {does}."));
                let pages = self.game.pages().iter();
                let pages =
                    pages.map(|it| format!("{}: {}.", it.names.join(", "), it.help.to_lowercase()));
                let help = self
                    .game
                    .help()
                    .map(|(title, _)| format!("help {}: read it.", title.to_lowercase()));
                usual.chain(pages).chain(help).collect()
            }
        }
    }
}
