//! The story of a run: its few weightiest moments, read from its log a slice at a time.

use std::cmp::Reverse;
use std::path::Path;

use undelve_core::assist::is_dying;
use undelve_core::show::{Presenter, count};
use undelve_core::{HeroId, Outcome, View};
use undelve_replay::{Timeline, Work};

use crate::error::Result;
use crate::screen::Ui;

/// How many moments are told.
const TOLD: usize = 4;
/// A replay opens this many actions before a moment, so that it is seen to happen.
const LEAD: usize = 4;

/// One moment worth telling.
pub struct Highlight {
    pub moment: usize,
    pub turn: u64,
    pub text: String,
    weight: u8,
}

/// A log that is being read for its story.
pub struct Story {
    timeline: Timeline,
    teller: Teller,
}

#[derive(Default)]
struct Teller {
    moment: usize,
    highlights: Vec<Highlight>,
    /// Each time that health fell lower than ever, with its share of the maximum in thousandths.
    lows: Vec<(i32, Highlight)>,
    /// The turn of the last view, its count of recalls, and whether the game was lost in it.
    last: (u64, u64, bool),
}

impl Story {
    pub fn begin(log: &Path, ui: &Ui) -> Result<Self> {
        let timeline = Timeline::unread(ui.home.platform().read_log(log, &ui.game)?);
        Ok(Self { timeline, teller: Teller::default() })
    }

    /// Says whether it is done.
    pub fn advance(&mut self, ui: &Ui) -> bool {
        self.timeline.advance_watching(ui.slice, |step| {
            self.teller.moment += 1;
            if let Some(view) = step.state.view(HeroId::FIRST) {
                self.teller.follow(&view, ui.game.presenter());
            }
        });
        self.timeline.is_done()
    }

    /// The weightiest moments of the timeline that was left standing, in order.
    pub fn finish(self) -> Vec<Highlight> {
        let Teller { mut highlights, mut lows, .. } = self.teller;
        highlights.extend(lows.pop().map(|it| it.1));
        // Of two that weigh the same, the later was the harder.
        highlights.sort_by_key(|it| Reverse((it.weight, it.moment)));
        let (mut told, mut rest) = (Vec::<Highlight>::new(), Vec::new());
        for it in highlights {
            if told.iter().all(|other| other.weight != it.weight) { &mut told } else { &mut rest }
                .push(it);
        }
        told.extend(rest);
        told.truncate(TOLD);
        told.sort_by_key(|it| it.moment);
        told
    }
}

impl Teller {
    fn follow(&mut self, view: &View, presenter: &dyn Presenter) {
        let (me, turn, moment) = (view.me(), view.turn(), self.moment.saturating_sub(LEAD));
        let highlight = |weight, text| Highlight { moment, turn, text, weight };
        let is_lost = *view.outcome() != Outcome::Playing;
        let (before, recalls, was_lost) =
            std::mem::replace(&mut self.last, (turn, view.recalls(), is_lost));
        if view.recalls() != recalls {
            self.highlights.retain(|it| it.turn <= turn);
            self.lows.retain(|(_, it)| it.turn <= turn);
            let turns = count(before.saturating_sub(turn), "turn");
            self.highlights.extend(
                was_lost.then(|| highlight(6, format!("All was lost, and you took back {turns}."))),
            );
        } else if let Some((weight, text)) = presenter.highlight(view) {
            self.highlights.push(highlight(weight, text));
        }
        let share = me.health().saturating_mul(1000) / me.max_health().max(1);
        if !is_lost && is_dying(me) && self.lows.last().is_none_or(|(least, _)| share < *least) {
            let foe = view.foes().next().map(|it| format!(", facing {}", it.look().definite()));
            let text =
                format!("You were down to {} health{}.", me.health(), foe.unwrap_or_default());
            self.lows.push((share, highlight(5, text)));
        }
    }
}
