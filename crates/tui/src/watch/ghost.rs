//! Where the hero of a log was in each turn, to be raced against.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use undelve_core::{GameState, HeroId, Outcome, Point, View};
use undelve_replay::files::unused_path;
use undelve_replay::{Existing, Log, Note, Progress};

use crate::describe::{self, layer_name};
use crate::draw::text::{self, words};
use crate::game::{NewGame, Solo};
use crate::plain::{self, Guide};
use crate::{Error, Result, Ui};

/// The key of the note that names the ghost's file, which lies beside the race's log.
const GHOST: &str = "ghost";

/// A log's first hero, on the timeline that its recalls left standing.
pub struct Ghost {
    /// The first state with that hero in it.
    start: GameState,
    trail: BTreeMap<u64, Footprint>,
    outcome: Outcome,
    /// What is wrong with the log, if anything.
    trouble: Option<String>,
    /// The last turn that was remarked on.
    told: Option<u64>,
}

/// The ghost in one turn.
#[derive(Clone, Copy)]
pub struct Footprint {
    pub at: Point,
    pub fame: u32,
}

impl Ghost {
    /// A log that diverges is followed as far as it goes.
    pub fn raise(log: &Log, progress: &Progress) -> Result<Self> {
        let (mut start, mut trail, mut outcome) = (None, BTreeMap::new(), Outcome::Playing);
        let mut trouble =
            log.warning().filter(|it| it.torn_line().is_some()).map(ToString::to_string);
        let steps = log.replay().reporting_to(progress).map(|step| step.map(|it| it.state));
        for state in [Ok(log.start().clone())].into_iter().chain(steps) {
            match state.map(|state| (state.view(HeroId::FIRST), state)) {
                Ok((Some(view), state)) => {
                    let fame = describe::fame(&view).unwrap_or(0);
                    trail.split_off(&view.turn());
                    trail.insert(view.turn(), Footprint { at: view.position(), fame });
                    outcome = view.outcome().clone();
                    start.get_or_insert(state);
                }
                Ok((None, _)) => {}
                Err(why) => trouble = Some(format!("The ghost stops early: {why}")),
            }
        }
        let start = start.filter(|it| !it.is_over() && !it.due().is_empty());
        let nobody =
            || Error::new(format!("{}: that game has no hero to race", log.file().display()));
        Ok(Self { start: start.ok_or_else(nobody)?, trail, outcome, trouble, told: None })
    }

    /// Starts a game, and its log, where the ghost started. The ghost's own log is copied beside the
    /// new one, so that the race can be resumed whatever becomes of the original.
    pub fn challenge(&self, own: &Log, new: &NewGame, ui: &Ui) -> Result<Solo> {
        let mut recorder = new.record(&self.start, "race", ui)?;
        let copy = unused_path(recorder.path().with_extension(GHOST));
        own.save(&copy, Existing::Keep)?;
        recorder.note(Note::new(GHOST, &copy.file_name().map(|it| it.to_string_lossy()))?)?;
        Ok(Solo::new(recorder))
    }

    /// The ghost of a log that is a race.
    pub fn raced_in(race: &Log, progress: &Progress) -> Result<Option<Self>> {
        let Some((_, note)) = race.notes().find(|(_, note)| note.key() == GHOST) else {
            return Ok(None);
        };
        // A log may come from anyone, so it cannot lead out of its folder.
        let name: PathBuf = note.value()?;
        let folder = race.file().parent().filter(|it| *it != "").unwrap_or(Path::new("."));
        let copy = folder.join(name.file_name().unwrap_or_default());
        Self::raise(&super::read(&copy)?, progress).map(Some)
    }

    /// `None` once its log has run out.
    pub fn in_turn(&self, turn: u64) -> Option<Footprint> {
        self.trail.range(..=turn).next_back().map(|it| *it.1).filter(|_| turn <= self.last_turn())
    }

    /// How its game ended: "won in turn 3412".
    pub fn fate(&self) -> String {
        let verb = match &self.outcome {
            Outcome::Won(_) => "won".into(),
            Outcome::Playing => "stopped".into(),
            lost if lost.name() == "died" => "died".into(),
            lost => format!("was {}", words(lost.name())),
        };
        format!("{verb} in turn {}", self.last_turn())
    }

    /// What it has done since the last view, and at the end, who did better.
    pub fn news(&mut self, view: &View) -> Vec<String> {
        let (turn, mut news) = (view.turn(), Vec::new());
        match self.told.replace(turn).map(|told| (self.in_turn(told), self.in_turn(turn))) {
            None => {
                news.push(format!("You race a ghost, who {}.", self.fate()));
                news.extend(self.trouble.take());
            }
            Some((Some(then), Some(now))) if then.at.z != now.at.z => {
                news.push(format!("The ghost moves on: {}.", layer_name(now.at.z)));
            }
            Some((Some(_), None)) => news.push(format!("The ghost fades. It {}.", self.fate())),
            _ => {}
        }
        news.extend(self.verdict(view));
        news
    }

    /// Who did better, once the game is over.
    pub fn verdict(&self, view: &View) -> Option<String> {
        let (mine, its) = (view.turn(), self.last_turn());
        let margin = text::count(mine.abs_diff(its), "turn");
        Some(match (view.outcome(), &self.outcome) {
            (Outcome::Won(_), Outcome::Won(_)) if mine < its => {
                format!("You beat the ghost by {margin}.")
            }
            (Outcome::Won(_), Outcome::Won(_)) if mine > its => {
                format!("The ghost beat you by {margin}.")
            }
            (Outcome::Won(_), Outcome::Won(_)) => "You and the ghost finish together.".into(),
            (Outcome::Won(_), _) => format!("You beat the ghost, who {}.", self.fate()),
            (Outcome::Lost(_), _) => format!("You lost in turn {mine}; the ghost {}.", self.fate()),
            _ => return None,
        })
    }

    fn last_turn(&self) -> u64 {
        self.trail.keys().next_back().copied().unwrap_or(0)
    }
}

impl Guide<Solo> for Ghost {
    const WORDS: &[(&str, &str)] = &[("ghost", "where the ghost is, and its fame")];

    fn remarks(&mut self, view: &View) -> Vec<String> {
        self.news(view)
    }

    fn hear(&mut self, game: &mut Solo, line: &str) -> Option<Vec<String>> {
        let view =
            line.eq_ignore_ascii_case("ghost").then(|| game.state().view(HeroId::FIRST))??;
        let Some(Footprint { at, fame }) = self.in_turn(view.turn()) else {
            return Some(vec![format!("The ghost {}.", self.fate())]);
        };
        let near = at.z == view.position().z;
        let place = if near { plain::place(view.position(), at) } else { layer_name(at.z) };
        Some(vec![format!("The ghost: {place}, with {fame}% fame.")])
    }
}
