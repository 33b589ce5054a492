//! A game played in this process, with every action in its log before anyone sees the result.

use std::collections::VecDeque;
use std::path::Path;

use undelve_core::{Action, GameState, HeroId, Notice, Tone, View, standard};
use undelve_replay::{Log, Note, PlayError, Progress, Recorder, Reopened};

use super::{Game, News, Phase};
use crate::home::{self, Finish, Terms};
use crate::{Error, Result, Ui, describe};

/// The key of the log's note of the [`Terms`]. Forks drop it, and so are not among the results.
const TERMS: &str = "terms";
/// How many steps' messages a resumed game brings back.
const RETOLD: usize = 300;

/// A local game and its log.
#[derive(Debug)]
pub struct Solo {
    recorder: Recorder,
    hero: HeroId,
    news: VecDeque<News>,
    /// Present while the game's result is still to be kept.
    terms: Option<Terms>,
}

impl Solo {
    /// Plays on from wherever a recorder stands. The result is not kept.
    pub fn new(recorder: Recorder) -> Self {
        let catalogue = News::Catalogue(recorder.state().ruleset().catalogue().into());
        let mut solo =
            Self { recorder, hero: HeroId::FIRST, news: [catalogue].into(), terms: None };
        solo.look();
        solo
    }

    /// Plays a new game whose result is to be kept.
    pub(super) fn scored(mut recorder: Recorder, terms: Terms) -> Result<Self> {
        recorder.note(Note::new(TERMS, &terms)?)?;
        Ok(Self { terms: Some(terms), ..Self::new(recorder) })
    }

    /// Plays on from the end of a log, and gives that log as it was found.
    pub fn resume(log: Reopened, progress: &Progress) -> Result<(Self, Log)> {
        let mut recent = VecDeque::new();
        let resumed = log.resume(progress, |step| {
            recent.push_back(step.before.clone());
            recent.drain(..recent.len().saturating_sub(RETOLD));
        })?;
        let (mut solo, path) = (Self::new(resumed.recorder), resumed.log.file());
        let views = recent.iter().filter_map(|state| state.view(solo.hero));
        for (turn, notices) in views.map(|it| (it.turn(), Vec::<Notice>::from(it.notices()))).rev()
        {
            solo.news.push_front(News::Earlier(turn, notices));
        }
        if solo.state().view(solo.hero).is_none() {
            return Err(Error::new(format!("{}: no hero has joined that game", path.display())));
        }
        let moved = (solo.path() != path).then(|| {
            format!(
                "That log was typed or re-encoded, so play goes on in {}.",
                solo.path().display()
            )
        });
        let warnings = resumed.log.warning().map(ToString::to_string).into_iter().chain(moved);
        warnings.for_each(|it| solo.tell(&it));
        if !solo.state().is_over() {
            let mut notes = resumed.log.notes().filter(|(_, note)| note.key() == TERMS);
            solo.terms = notes.find_map(|(_, note)| note.value().ok());
            solo.take_a_seat()?;
        }
        Ok((solo, resumed.log))
    }

    /// Makes it the game that a bare `undelve resume` goes on with, unless it is over.
    pub fn remember(&self, ui: &Ui) {
        if !self.state().is_over() {
            ui.home.set_last_log(self.path());
        }
    }

    /// Adds words from outside the game to the news.
    pub fn tell(&mut self, words: &str) {
        self.news.push_back(News::Words(words.into(), Tone::Notable));
    }

    /// The game as its log has it.
    pub fn state(&self) -> &GameState {
        self.recorder.state()
    }

    /// The log's file.
    pub fn path(&self) -> &Path {
        self.recorder.path()
    }

    /// A server's log may end with everyone away.
    fn take_a_seat(&mut self) -> Result<()> {
        if self.state().due().is_empty() { self.send(Action::Return.by(self.hero)) } else { Ok(()) }
    }

    /// In a log with several heroes, the player has whichever is due.
    fn look(&mut self) {
        self.hero = self.state().due().first().copied().unwrap_or(self.hero);
        self.news.extend(self.recorder.state().view(self.hero).map(News::from));
    }
}

impl Game for Solo {
    fn news(&mut self) -> Result<Option<News>> {
        Ok(self.news.pop_front())
    }

    fn send(&mut self, action: Action) -> Result<()> {
        match self.recorder.play(action) {
            Ok(_) => self.look(),
            Err(PlayError::Rejected(why)) => self.news.push_back(News::Rejected(why)),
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
        Some(self.path())
    }

    fn finish(&mut self, ui: &mut Ui) -> Result<()> {
        self.recorder.check()?;
        let (Some(terms), Some(view)) = (self.terms.take(), self.state().view(self.hero)) else {
            return Ok(());
        };
        if terms.rivals_remember {
            ui.home.add_experience(&mut ui.warnings, standard::Experience::of(self.state()));
        }
        let finish = Finish {
            date: home::today(),
            terms,
            ending: view.outcome().name().into(),
            won: matches!(view.outcome(), undelve_core::Outcome::Won(_)),
            turn: view.turn(),
            depth: describe::deepest(&view),
            fame: describe::fame(&view).unwrap_or(0),
            recalls: view.recalls(),
            log: std::path::absolute(self.path())?,
            ..Finish::default()
        };
        ui.home.add_result(&mut ui.warnings, finish);
        Ok(())
    }

    fn close(&mut self, ui: &mut Ui) -> Result<()> {
        let (path, over) = (self.path().display(), self.state().is_over());
        ui.parting.push(format!("The log is {path}"));
        ui.parting.push(if over {
            format!("Watch it with: undelve watch {path}")
        } else {
            "Go on with: undelve resume".into()
        });
        if over { self.finish(ui) } else { Ok(self.recorder.check()?) }
    }
}
