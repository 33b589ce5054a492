//! Where the hero of a log was in each turn, to be raced against.

use std::collections::BTreeMap;
use std::path::Path;

use undelve_core::game::Score;
use undelve_core::show::{Line, count, layer_name, line, palette, span, words};
use undelve_core::{GameState, HeroId, Outcome, Point, View};
use undelve_display::describe::{bearing, distance_and_bearing};
use undelve_replay::{Timeline, Work};

use crate::error::{Error, Result};
use crate::screen::Ui;

/// A log's first hero, on the timeline that its recalls left standing.
pub struct Ghost {
    /// The first state with that hero in it.
    start: GameState,
    trail: Trail,
    /// What is wrong with the log, if anything.
    trouble: Option<String>,
    /// The last turn that was remarked on.
    told: Option<u64>,
}

/// Where a ghost was in each turn and with what score, and how it ended.
struct Trail {
    turns: BTreeMap<u64, (Point, i64)>,
    score: Option<Score>,
    outcome: Outcome,
}

/// A log that is being followed, a slice at a time. One that diverges is followed as far as it goes.
pub struct GhostReader {
    timeline: Timeline,
    start: Option<GameState>,
    trail: Trail,
}

impl Trail {
    /// Says whether the hero is in the state.
    fn follow(&mut self, state: &GameState) -> bool {
        let Some(view) = state.view(HeroId::FIRST) else { return false };
        let score = self.score.as_ref().map_or(0, |it| it.of(&view));
        self.turns.split_off(&view.turn());
        self.turns.insert(view.turn(), (view.position(), score));
        self.outcome = view.outcome().clone();
        true
    }
}

impl GhostReader {
    pub fn new(path: &Path, ui: &Ui) -> Result<Self> {
        let (log, score) = (ui.home.platform().read_log(path, &ui.game)?, ui.game.score().cloned());
        let mut trail = Trail { turns: BTreeMap::new(), score, outcome: Outcome::Playing };
        let start = trail.follow(log.start()).then(|| log.start().clone());
        Ok(Self { timeline: Timeline::unread(log), start, trail })
    }

    pub fn progress(&self) -> (usize, usize) {
        (self.timeline.done(), self.timeline.total())
    }

    /// Says whether it is done.
    pub fn advance(&mut self, ui: &Ui) -> bool {
        self.timeline.advance_watching(ui.slice, |step| {
            if self.trail.follow(&step.state) {
                self.start.get_or_insert_with(|| step.state.clone());
            }
        });
        self.timeline.is_done()
    }

    pub fn finish(self) -> Result<(Ghost, Timeline)> {
        let Self { timeline, start, trail } = self;
        let (log, divergence) = (timeline.log(), timeline.divergence());
        let torn = log.warning().filter(|it| it.torn_line().is_some()).map(ToString::to_string);
        let trouble = divergence.map(|why| format!("The ghost stops early: {why}")).or(torn);
        let nobody =
            || Error::new(format!("{}: that game has no hero to race", log.file().display()));
        let start = start.filter(|it| !it.is_over() && !it.due().is_empty()).ok_or_else(nobody)?;
        Ok((Ghost { start, trail, trouble, told: None }, timeline))
    }
}

impl Ghost {
    pub fn start(&self) -> &GameState {
        &self.start
    }

    pub fn position(&self, turn: u64) -> Option<Point> {
        self.in_turn(turn).map(|it| it.0)
    }

    /// For the side panel.
    pub fn standing(&self, view: &View) -> Line {
        if let Some(verdict) = self.verdict(view) {
            return line(verdict, palette::TIME);
        }
        let (here, title) = (view.position(), line("Ghost ", palette::TIME));
        let Some((at, score)) = self.in_turn(view.turn()) else {
            return title.and(span(self.fate(), palette::FAINT));
        };
        let place = match at.distance(here) {
            _ if at.z != here.z => layer_name(at.z),
            0 => "here".into(),
            far => format!("{far} {}", bearing(here, at)),
        };
        let score = self.trail.score.iter().map(|it| format!("{score}{} ", it.unit));
        title.and(score.map(|it| span(it, palette::BRIGHT))).and(span(place, palette::TEXT))
    }

    /// For the plain mode.
    pub fn whereabouts(&self, view: &View) -> String {
        let Some((at, score)) = self.in_turn(view.turn()) else {
            return format!("The ghost {}.", self.fate());
        };
        let here = view.position();
        let place = if at.z == here.z { distance_and_bearing(here, at) } else { layer_name(at.z) };
        let score = self.trail.score.as_ref().map(|it| format!(", with {}", it.told(score)));
        format!("The ghost: {place}{}.", score.unwrap_or_default())
    }

    /// `None` once its log has run out.
    fn in_turn(&self, turn: u64) -> Option<(Point, i64)> {
        self.trail
            .turns
            .range(..=turn)
            .next_back()
            .map(|it| *it.1)
            .filter(|_| turn <= self.last_turn())
    }

    /// How its game ended: "won in turn 3412".
    fn fate(&self) -> String {
        let verb = match &self.trail.outcome {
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
            Some((Some(then), Some(now))) if then.0.z != now.0.z => {
                news.push(format!("The ghost moves on: {}.", layer_name(now.0.z)));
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
        let margin = count(mine.abs_diff(its), "turn");
        Some(match (view.outcome(), &self.trail.outcome) {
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
        self.trail.turns.keys().next_back().copied().unwrap_or(0)
    }
}
