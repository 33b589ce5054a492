//! A game played in this process, with every action in its log before anyone sees the result.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use undelve_core::{Action, GameState, HeroId, Outcome, Tone, View};
use undelve_display::{Describer, Overlay, describe};
use undelve_replay::{Log, Note, PlayError, Recorder, Sink};

use super::ghost::Ghost;
use super::interface::{Phase, Session, Update};
use super::memories::Memories;
use crate::error::{Error, Result};
use crate::home::{Finish, Terms};
use crate::screen::{Next, Parting, Ui};

/// The key of the log's note of the [`Terms`]. Forks drop it, and so are not among the results.
const TERMS: &str = "terms";
/// The key of the note that the result has been kept, so that whoever is sent the log does not keep it.
const COUNTED: &str = "counted";

/// A local game and its log.
pub struct Solo {
    recorder: Recorder<Box<dyn Sink>>,
    hero: HeroId,
    updates: VecDeque<Update>,
    /// Present while the game's result is still to be kept.
    terms: Option<Terms>,
    ghost: Option<Ghost>,
    is_tutorial: bool,
    /// Where the log was when it was last noted as the one to resume.
    noted: Option<PathBuf>,
}

impl Solo {
    /// Plays on from wherever a recorder stands. The result is not kept.
    pub fn new(recorder: Recorder<Box<dyn Sink>>) -> Self {
        let updates = [Update::Catalogue(recorder.state().ruleset().catalogue().into())].into();
        let (terms, ghost, is_tutorial, noted) = Default::default();
        let mut solo =
            Self { recorder, hero: HeroId::FIRST, updates, terms, ghost, is_tutorial, noted };
        solo.look();
        solo
    }

    /// The game as its log has it.
    pub fn state(&self) -> &GameState {
        self.recorder.state()
    }

    /// As a new game whose result is to be kept.
    pub(super) fn scored(mut self, terms: Terms) -> Result<Self> {
        self.recorder.note(Note::new(TERMS, &terms)?)?;
        Ok(Self { terms: Some(terms), ..self })
    }

    /// As the tutorial, whose log never takes the place of the player's real game as the one to resume.
    pub(super) fn for_tutorial(self) -> Self {
        Self { is_tutorial: true, ..self }
    }

    /// As a race.
    pub(super) fn racing(self, ghost: Ghost) -> Self {
        let mut solo = Self { ghost: Some(ghost), ..self };
        solo.report_ghost();
        solo
    }

    /// As the end of a log, whose `recent` states have the messages to bring back.
    pub(super) fn resumed(
        mut self,
        log: &Log,
        recent: &[GameState],
        memories: Memories,
        ui: &Ui,
    ) -> Result<Self> {
        if self.state().view(self.hero).is_none() {
            let file = log.file().display();
            return Err(Error::new(format!("{file}: no hero has joined that game")));
        }
        let note = |key| log.notes().map(|it| it.1).find(|it| it.key() == key);
        // The first release noted neither an id nor that it had kept the result.
        let is_own =
            |it: &Terms| it.id.is_some() || !self.state().is_over() || ui.home.owns(log.file());
        let terms = note(TERMS).filter(|_| note(COUNTED).is_none()).and_then(|it| it.value().ok());
        self.terms = terms.filter(is_own);
        self.updates.retain(|it| !matches!(it, Update::View(_)));
        self.updates.push_back(Update::Memories(memories));
        self.take_a_seat()?;
        let views = recent.iter().filter_map(|state| state.view(self.hero));
        self.updates.extend(views.map(|it| Update::Earlier(it.turn(), it.notices().into())));
        self.look();
        // A page is left without closing its log, so there the last check is always missing.
        let warning = log.warning().filter(|it| ui.is_terminal || it.torn_line().is_some());
        warning.inspect(|warning| self.tell(&warning.to_string()));
        Ok(self)
    }

    /// Adds words from outside the game.
    pub(super) fn tell(&mut self, words: &str) {
        self.updates.push_back(Update::Words(words.into(), Tone::Notable));
    }

    /// A server's log may end with everyone away, and some of them fallen.
    fn take_a_seat(&mut self) -> Result<()> {
        let state = self.state();
        if state.due().is_empty() && !state.is_over() {
            let lives = |hero: &HeroId| state.world().hero(*hero).is_some_and(|it| it.health() > 0);
            let hero = state.ledger().seats().map(|it| it.0).find(lives).unwrap_or(self.hero);
            self.recorder.play(Action::Return.by(hero))?;
        }
        self.hero = self.state().due().first().copied().unwrap_or(self.hero);
        Ok(())
    }

    /// In a log with several heroes, the player has whichever is due.
    fn look(&mut self) {
        self.hero = self.state().due().first().copied().unwrap_or(self.hero);
        self.updates.extend(self.recorder.state().view(self.hero).map(Update::from));
    }

    fn report_ghost(&mut self) {
        let Some(ghost) = &mut self.ghost else { return };
        let news = self.recorder.state().view(self.hero).map(|view| ghost.news(&view));
        self.updates.extend(news.into_iter().flatten().map(|it| Update::Words(it, Tone::Plain)));
    }

    /// Tells of any move that the log has had to make, and keeps the note of the last log up with it.
    fn follow_log(&mut self, ui: &mut Ui) {
        for moved in self.recorder.take_relocations() {
            self.tell(&moved.to_string());
            ui.parting.push(Parting::Words(moved.to_string()));
        }
        let path = self.recorder.path();
        let was_over = self.noted.is_none() && self.state().is_over();
        if !self.is_tutorial && !was_over && self.noted.as_deref() != Some(path) {
            ui.home.set_last_log(&mut ui.warnings, path);
            self.noted = Some(path.into());
        }
    }

    /// Says whether the result is now among the player's.
    fn keep_result(&self, terms: Terms, ui: &mut Ui) -> bool {
        let Some(view) = self.state().view(self.hero) else { return false };
        let carries_over = terms.carries_over(&ui.game);
        let finish = Finish {
            date: ui.home.platform().today(),
            terms,
            ending: view.outcome().name().into(),
            won: matches!(view.outcome(), Outcome::Won(_)),
            turn: view.turn(),
            depth: describe::deepest(&view),
            recalls: view.recalls(),
            log: self.recorder.path().into(),
            more: ui.game.score().iter().map(|it| (it.name.clone(), it.of(&view).into())).collect(),
        };
        let was_new = ui.home.add_result(&mut ui.warnings, finish);
        if carries_over && was_new == Some(true) {
            ui.home.carry_from(&mut ui.warnings, self.state());
        }
        was_new.is_some()
    }
}

impl Session for Solo {
    fn update(&mut self, ui: &mut Ui) -> Result<Option<Update>> {
        self.follow_log(ui);
        Ok(self.updates.pop_front())
    }

    fn send(&mut self, action: Action) -> Result<()> {
        match self.recorder.play(action) {
            Ok(_) => {
                self.look();
                self.report_ghost();
            }
            Err(PlayError::Rejected(why)) => self.updates.push_back(Update::Rejected(why)),
            Err(PlayError::Log(cause)) => {
                return Err(Error::new(format!(
                    "the log cannot be written, so the game has stopped: {cause}\n\
                     It is whole up to the last action that you saw."
                )));
            }
        }
        Ok(())
    }

    fn phase(&self) -> Phase {
        Phase::Ready
    }

    fn past(&mut self, turns_ago: u32) -> Option<View> {
        self.state().view_at(self.hero, turns_ago)
    }

    fn log(&self) -> Option<&Path> {
        Some(self.recorder.path())
    }

    fn decorate(&self, overlay: &mut Overlay, words: &Describer<'_>) {
        if let Some(ghost) = &self.ghost {
            overlay.ghost = ghost.position(words.view.turn());
            overlay.aside.push(ghost.standing(words.view));
        }
    }

    /// The result comes first, so that a full disk cannot lose it to the log's last check. If it cannot
    /// be kept now, resuming the log tries again.
    fn finish(&mut self, ui: &mut Ui) -> Result<()> {
        if self.terms.take().is_some_and(|terms| self.keep_result(terms, ui)) {
            self.recorder.note(Note::new(COUNTED, &true)?)?;
        }
        Ok(self.recorder.check()?)
    }

    fn close(&mut self, ui: &mut Ui) -> Result<()> {
        let over = self.state().is_over();
        let closed = if over { self.finish(ui) } else { self.recorder.check().map_err(Into::into) };
        self.follow_log(ui);
        let verdict = self.ghost.as_ref().and_then(|it| it.verdict(&self.state().view(self.hero)?));
        let next = match over {
            _ if self.is_tutorial => Next::Play,
            true => Next::Watch,
            false => Next::Resume,
        };
        ui.parting.extend(verdict.map(Parting::Words));
        ui.parting.push(Parting::Log(self.recorder.path().into(), next));
        closed
    }

    fn words(&self) -> &'static [(&'static str, &'static str)] {
        if self.ghost.is_some() {
            &[("ghost", "where the ghost is, and how it is doing")]
        } else {
            &[]
        }
    }

    fn hear(&mut self, line: &str) -> bool {
        let ghost = self.ghost.as_ref().filter(|_| line.eq_ignore_ascii_case("ghost"));
        let told = ghost.and_then(|it| Some(it.whereabouts(&self.state().view(self.hero)?)));
        told.inspect(|words| self.tell(words)).is_some()
    }
}
