//! The conversation: lines are taken in order, each when the game is ready for it.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use undelve_core::standard::Leaderboard;
use undelve_core::{Action, Catalogue, Outcome, View, harmless};

use super::lines::{Line, Lines};
use super::narrator::Narrator;
use super::request::{Question, Request, WORDS};
use super::{Guide, answers, whereabouts};
use crate::describe::Describer;
use crate::draw::Theme;
use crate::draw::text::{self, capital};
use crate::game::{Game, News, Phase};
use crate::play::{Errand, Finds, Task};
use crate::{Error, Result, Ui};

/// How often a game that only waits for input looks for a signal.
const PULSE: Duration = Duration::from_millis(200);
/// How many steps' messages a resumed game begins with.
const RECAP: usize = 3;

/// What became of one round of the conversation.
enum Round {
    Moved,
    Stuck,
    Over,
}

/// A game being played line by line.
pub struct Session<'a, G, U> {
    game: &'a mut G,
    guide: U,
    lines: Lines,
    /// Whether a person types the lines, rather than a file or a program.
    typed: bool,
    catalogue: Arc<Catalogue>,
    view: Option<View>,
    narrator: Narrator,
    errand: Option<Errand>,
    finds: Finds,
    /// What is to be written next.
    said: Vec<String>,
    /// `Some` while the view on hand has not been described: true if it answers this player.
    untold: Option<bool>,
    /// The reason for waiting that was given last.
    excuse: String,
    /// The line that asked for the coming recall, or agreed to it. Later lines mean to follow it.
    consent: Option<usize>,
}

impl<'a, G: Game, U: Guide<G>> Session<'a, G, U> {
    pub fn new(game: &'a mut G, guide: U, lines: Lines, typed: bool) -> Self {
        let (catalogue, view, narrator, errand, finds, said, untold, excuse, consent) =
            Default::default();
        Self {
            game,
            guide,
            lines,
            typed,
            catalogue,
            view,
            narrator,
            errand,
            finds,
            said,
            untold,
            excuse,
            consent,
        }
    }

    /// Plays until the input or the game ends, a signal comes, or no one reads the output.
    pub fn run(mut self, out: &mut impl Write, ui: &mut Ui) -> Result<()> {
        while !self.lines.are_stopped() {
            let round = self.round(ui);
            let text: String =
                self.said.drain(..).map(|it| format!("{}\n", harmless(&it))).collect();
            match (round?, out.write_all(text.as_bytes()).and_then(|()| out.flush())) {
                (_, Err(error)) if error.kind() != io::ErrorKind::BrokenPipe => {
                    return Err(Error::new(format!("the output cannot be written: {error}")));
                }
                (Round::Over, _) | (_, Err(_)) => break,
                (Round::Moved, _) => {}
                (Round::Stuck, _) => {
                    let patience = self.game.patience().unwrap_or(PULSE);
                    let unread = |error| Error::new(format!("the input cannot be read: {error}"));
                    self.lines.wait(patience).map_err(unread)?;
                }
            }
        }
        Ok(())
    }

    fn round(&mut self, ui: &mut Ui) -> Result<Round> {
        self.take_news()?;
        let (phase, replied) = (self.game.phase(), !self.guide.awaits_reply(self.game));
        if replied && self.errand.is_none() {
            self.describe();
        }
        self.explain_wait(&phase);
        if replied && self.view.as_ref().is_some_and(|it| it.outcome().is_over()) {
            return self.game.finish(ui).map(|()| Round::Over);
        }
        if self.guide.question(self.game).is_some() && self.answer() {
            return Ok(Round::Moved);
        }
        let due = replied && matches!(phase, Phase::Ready | Phase::Watching(_));
        if self.errand.is_some() && due {
            return self.run_errand().map(|()| Round::Moved);
        }
        let loaded = !matches!(phase, Phase::Loading(_));
        if self.lines.are_spent() && replied && loaded && self.errand.is_none() {
            return Ok(Round::Over);
        }

        let gather = ui.settings.gather;
        let needs_turn = |line: &Line| Request::read(line, gather).is_ok_and(|it| it.needs_turn());
        let blocked = self.errand.is_some() || self.lines.queue.front().is_some_and(needs_turn);
        let next = match &phase {
            _ if self.view.is_none() && !self.typed => None,
            Phase::Loading(_) if !self.typed => None,
            _ if due || (replied && !blocked) => Some(0),
            Phase::Busy => None,
            // Someone who is kept waiting can still look about, talk and leave.
            _ => self.lines.queue.iter().position(|line| self.typed && !needs_turn(line)),
        };
        match next.and_then(|place| self.lines.queue.remove(place)) {
            Some(line) => self.obey(&line, gather),
            None => {
                if blocked {
                    self.game.nudge();
                }
                Ok(Round::Stuck)
            }
        }
    }

    fn take_news(&mut self) -> Result<()> {
        let mut earlier = Vec::new();
        while let Some(news) = self.game.news()? {
            match news {
                News::Catalogue(catalogue) => self.catalogue = catalogue,
                News::Earlier(turn, notices) => {
                    let told = notices.iter().map(|it| it.text()).filter(|it| !it.is_empty());
                    let told = told.collect::<Vec<_>>().join(" ");
                    earlier.extend((!told.is_empty()).then(|| format!("In turn {turn}: {told}")));
                }
                News::View(view) => {
                    self.said.extend(earlier.drain(..).rev().take(RECAP).rev());
                    self.receive(*view);
                }
                News::Rejected(why) => {
                    (self.errand, self.consent) = (None, None);
                    self.untold = self.untold.and(Some(false));
                    self.said.push(why.to_string());
                }
                News::Words(words, _) => self.said.push(words),
            }
        }
        Ok(())
    }

    fn receive(&mut self, view: View) {
        let last = self.view.take();
        if last.is_none() {
            let races = view.fact::<Leaderboard>().is_some_and(|it| it.standings.len() > 1);
            if races && view.turn() == 0 {
                let goal = "Be first to stand in town with 100% fame. The Stone, at the bottom of \
                            the dungeon, fills it at once.";
                self.said.push(goal.into());
            }
            self.said.push("Type help for the commands.".into());
        }
        let told = view.notices().iter().map(|it| it.text()).filter(|it| !it.is_empty());
        self.said.extend(told.map(String::from));
        self.said.extend(self.guide.remarks(&view));
        if last.is_some_and(|it| it.recalls() != view.recalls()) {
            (self.errand, self.finds) = Default::default();
            self.drop_erased_lines();
        }
        if *view.outcome() != Outcome::Playing {
            self.errand = None;
        }
        self.finds.note(&view);
        self.untold.get_or_insert(false);
        self.view = Some(view);
    }

    fn drop_erased_lines(&mut self) {
        let (consent, queued) = (self.consent.take().unwrap_or(usize::MAX), self.lines.queue.len());
        let acts = |line: &Line| Request::read(line, false).is_ok_and(|it| it.needs_turn());
        self.lines.queue.retain(|line| line.number > consent || !acts(line));
        let dropped = queued - self.lines.queue.len();
        if dropped > 0 {
            let lines = text::count(dropped as u64, "line");
            self.said.push(format!("The recall erased the moment for {lines} of yours."));
        }
    }

    fn describe(&mut self) {
        if let (Some(acted), Some(view)) = (self.untold.take(), &self.view) {
            let words = Describer { view, catalogue: &self.catalogue, theme: Theme::default() };
            self.said.extend(self.narrator.situation(&words, acted));
        }
    }

    fn explain_wait(&mut self, phase: &Phase) {
        let excuse = match phase {
            // The parts of a level would each get a line.
            Phase::Loading(_) if self.view.is_none() => "Loading.",
            Phase::Waiting(why) | Phase::Loading(why) | Phase::Watching(why) => why,
            Phase::Ready | Phase::Busy => "",
        };
        let question = self.guide.question(self.game).unwrap_or_default();
        let excuse = format!("{excuse} {question}").trim().to_owned();
        if std::mem::replace(&mut self.excuse, excuse) != self.excuse && !self.excuse.is_empty() {
            self.said.push(self.excuse.clone());
        }
    }

    /// An answer goes ahead of other lines, since they cannot be taken until it is given.
    fn answer(&mut self) -> bool {
        let answers = |line: &Line| self.guide.answer(self.game, Some(&line.text));
        match self.lines.queue.iter().position(answers) {
            Some(place) => self.consent = self.lines.queue.remove(place).map(|it| it.number),
            None => return !self.lines.may_grow() && self.guide.answer(self.game, None),
        }
        true
    }

    fn obey(&mut self, line: &Line, gather: bool) -> Result<Round> {
        if let Some(reply) = self.guide.hear(self.game, &line.text) {
            self.said.extend(reply);
            return Ok(Round::Moved);
        }
        match (Request::read(line, gather), self.game.phase()) {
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
                self.consent = matches!(action, Action::Recall(_)).then_some(line.number);
                self.send(action)?;
            }
            (Ok(Request::Begin(task)), _) => self.begin(task),
            (Ok(Request::Go(name)), _) => {
                match self.view.as_ref().map(|view| whereabouts::find(view, &name)) {
                    Some(Ok(at)) => self.begin(Task::Travel(at)),
                    unknown => self.said.extend(unknown.and_then(Result::err)),
                }
            }
        }
        Ok(Round::Moved)
    }

    fn begin(&mut self, task: Task) {
        self.errand = self.view.as_ref().map(|view| Errand::new(task, view));
    }

    fn run_errand(&mut self) -> Result<()> {
        let (Some(errand), Some(view)) = (&mut self.errand, &self.view) else { return Ok(()) };
        match errand.next(view, &mut self.finds) {
            Ok(action) => return self.send(action),
            Err(reason) => self.said.extend(Some(reason).filter(|it| !it.is_empty())),
        }
        self.errand = None;
        Ok(())
    }

    fn send(&mut self, action: Action) -> Result<()> {
        self.untold = Some(true);
        self.game.send(action)
    }

    fn reply(&mut self, question: Question) -> Vec<String> {
        let Some(view) = &self.view else { return vec!["There is nothing to see yet.".into()] };
        let words = &Describer { view, catalogue: &self.catalogue, theme: Theme::default() };
        match question {
            Question::Look => answers::look(words),
            Question::Examine(name) => answers::examine(words, &name),
            Question::Around => whereabouts::around(view),
            Question::Map => answers::map(view),
            Question::Me => answers::spoken(&words.hero()),
            Question::Pack => answers::pack(view),
            Question::Recipes => answers::recipes(words),
            Question::Race => answers::race(view),
            Question::Quests => answers::quests(view),
            Question::Actions(word) => answers::actions(words, &word),
            Question::Explain(name) => answers::explain(words, &name),
            Question::Past(turns) => match self.game.past(turns) {
                Some(view) => answers::look(&Describer { view: &view, ..*words }),
                None => vec!["You do not remember so far back.".into()],
            },
            Question::Help => WORDS
                .iter()
                .chain(U::WORDS)
                .map(|(form, does)| format!("{form}: {does}."))
                .collect(),
        }
    }
}
