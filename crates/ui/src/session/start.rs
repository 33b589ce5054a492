//! The ways into a local game, for the screens and the plain mode alike.

use std::collections::VecDeque;
use std::ops::ControlFlow::{self, Break, Continue};
use std::path::{Path, PathBuf};

use undelve_core::{GameState, Setup};
use undelve_replay::{Log, Note, Reopened, Sink, Work};

use super::ghost::GhostReader;
use super::memories::Memories;
use super::new::NewGame;
use super::solo::Solo;
use crate::error::{Error, Result};
use crate::screen::Ui;

/// How many steps' messages a resumed game brings back.
const RETOLD: usize = 300;
/// The key of the note that names the ghost's file, which lies beside the race's log.
const GHOST: &str = "ghost";

/// A way into a local game.
#[derive(Clone, Debug)]
pub enum Start {
    /// A new one.
    New(NewGame),
    /// The game's tutorial.
    Tutorial,
    /// On from the end of a log, and against its ghost if it is a race.
    Resume(PathBuf),
    /// The same, in a log that has just been forked from one that was watched.
    TakeOver(PathBuf),
    /// From the start of a log, against the ghost of its hero.
    Race(PathBuf, NewGame),
}

/// A game that is being opened, a slice at a time.
pub struct Opening(Box<Step>);

enum Step {
    Ready(Solo),
    Replaying {
        log: Reopened<Box<dyn Sink>>,
        recent: VecDeque<GameState>,
        memories: Memories,
        greeting: &'static str,
    },
    ResumingRace(GhostReader, Box<Solo>),
    StartingRace(GhostReader, NewGame),
}

impl Start {
    /// Begins to open it.
    ///
    /// # Errors
    /// If a log is no log of this game, or a new game cannot begin.
    pub fn open(self, ui: &mut Ui) -> Result<Opening> {
        let replaying = |path: &Path, greeting| {
            let log = ui.home.platform().reopen_log(path, &ui.game)?;
            Ok::<_, Error>(Step::Replaying {
                log,
                recent: VecDeque::new(),
                memories: Memories::default(),
                greeting,
            })
        };
        Ok(Opening(Box::new(match self {
            Self::Resume(log) => replaying(&log, "")?,
            Self::TakeOver(log) => {
                replaying(&log, "You take over. The log that you watched is unchanged.")?
            }
            Self::Race(log, new) => Step::StartingRace(GhostReader::new(&log, ui)?, new),
            Self::New(new) => Step::Ready(new.begin(ui)?),
            Self::Tutorial => Step::Ready(tutorial(ui)?),
        })))
    }
}

impl Opening {
    /// How many actions have been replayed, and how many there are.
    pub fn progress(&self) -> (usize, usize) {
        match &*self.0 {
            Step::Ready(_) => (0, 0),
            Step::Replaying { log, .. } => (log.done(), log.total()),
            Step::ResumingRace(ghost, _) | Step::StartingRace(ghost, _) => ghost.progress(),
        }
    }

    /// Does a slice of the work, and gives the game if that was the last.
    ///
    /// # Errors
    /// If the log diverges, has no hero, or cannot be written.
    pub fn advance(mut self, ui: &mut Ui) -> Result<ControlFlow<Solo, Self>> {
        let is_done = match &mut *self.0 {
            Step::Ready(_) => true,
            Step::Replaying { log, recent, memories, .. } => {
                log.advance_watching(ui.slice, |step| {
                    memories.follow(&step.before);
                    recent.push_back(step.before.clone());
                });
                recent.drain(..recent.len().saturating_sub(RETOLD));
                log.is_done()
            }
            Step::ResumingRace(ghost, _) | Step::StartingRace(ghost, _) => ghost.advance(ui),
        };
        if !is_done {
            return Ok(Continue(self));
        }
        Ok(Break(match *self.0 {
            Step::Ready(solo) => solo,
            Step::Replaying { log, mut recent, memories, greeting } => {
                let resumed = log.finish()?;
                let solo = Solo::new(resumed.recorder);
                let mut solo =
                    solo.resumed(&resumed.log, recent.make_contiguous(), memories, ui)?;
                if !greeting.is_empty() {
                    solo.tell(greeting);
                }
                match ghost_of(&resumed.log, ui) {
                    Some(Ok(ghost)) => {
                        return Ok(Continue(Self(Step::ResumingRace(ghost, solo.into()).into())));
                    }
                    Some(Err(why)) => without_ghost(solo, &why),
                    None => solo,
                }
            }
            Step::ResumingRace(ghost, solo) => match ghost.finish() {
                Ok((ghost, _)) => solo.racing(ghost),
                Err(why) => without_ghost(*solo, &why),
            },
            Step::StartingRace(ghost, new) => challenge(ghost, &new, ui)?,
        }))
    }

    /// Does all of the work.
    ///
    /// # Errors
    /// As for [`advance`](Self::advance).
    pub fn finish(mut self, ui: &mut Ui) -> Result<Solo> {
        loop {
            match self.advance(ui)? {
                Break(solo) => return Ok(solo),
                Continue(rest) => self = rest,
            }
        }
    }
}

fn tutorial(ui: &Ui) -> Result<Solo> {
    let game = &ui.game;
    let tutorial = game.tutorial().ok_or_else(|| Error::new("this game has no tutorial"))?;
    let add = |sources: undelve_core::Sources, (name, text)| sources.with(name, text);
    let ruleset =
        game.ruleset_of(tutorial.changes.files().fold(game.sources().clone(), add), None)?;
    let start = GameState::new(&ruleset, Setup::seed(tutorial.seed))?;
    Ok(Solo::new(NewGame::default().record(&start, "tutorial", ui)?).for_tutorial())
}

/// Starts a game where a ghost started. The ghost's own log is copied beside the new one, so that the
/// race can be resumed whatever becomes of the original.
fn challenge(reader: GhostReader, new: &NewGame, ui: &Ui) -> Result<Solo> {
    let (ghost, timeline) = reader.finish()?;
    let mut recorder = new.record(ghost.start(), "race", ui)?;
    let copy = ui.home.platform().unused(&recorder.path().with_extension(GHOST));
    ui.home.platform().save_log(&copy, timeline.log())?;
    recorder.note(Note::new(GHOST, &copy.file_name().map(|it| it.to_string_lossy()))?)?;
    Ok(Solo::new(recorder).racing(ghost))
}

/// The ghost of a log that is a race.
fn ghost_of(race: &Log, ui: &Ui) -> Option<Result<GhostReader>> {
    let (_, note) = race.notes().find(|(_, note)| note.key() == GHOST)?;
    Some(note.value().map_err(Into::into).and_then(|name: PathBuf| {
        // A log may come from anyone, so it cannot lead out of its folder.
        let copy = race.file().with_file_name(name.file_name().unwrap_or_default());
        GhostReader::new(&ui.home.platform().absolute(&copy), ui)
    }))
}

fn without_ghost(mut solo: Solo, why: &Error) -> Solo {
    solo.tell(&format!("The race goes on without its ghost: {why}"));
    solo
}
