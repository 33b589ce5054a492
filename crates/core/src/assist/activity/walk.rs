//! Following a journey step by step, round whoever stands in the way.

use std::collections::BTreeSet;

use super::super::memory::PlayerMemory;
use super::super::outlook::Outlook;
use super::super::routes::Search;
use super::super::stop::Stop;
use crate::action::Action;
use crate::data::Name;
use crate::geometry::Point;
use crate::id::Slot;
use crate::navigate::{Journey, Navigator};
use crate::path::Ground;
use crate::view::Sighting;

/// The turns to wait for someone to move on: before taking any way round, and before giving up.
const PATIENCE: usize = 4;
const LONGEST_WAIT: usize = 12;
/// The extra moves of a way round that are as bad as a turn of waiting.
const DETOUR: usize = 10;
/// The detour, in moves, that is better than picking up something dropped and dropping it again.
const LITTER: u32 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Walk {
    /// Whether the next step may be taken whatever foes are near.
    pub flees: bool,
    /// Whether a search may use flight that will end.
    pub flies: bool,
    journey: Option<Journey>,
    /// The squares on which someone has stood in the way.
    blocked: BTreeSet<Point>,
    /// The squares that the game would not let a step enter.
    overruled: BTreeSet<Point>,
    waited: usize,
    /// The square of the last step, and the kinds that the player had dropped there.
    litter: Option<(Point, Vec<Name>)>,
}

impl Walk {
    /// The goal of the journey in hand.
    pub fn goal(&self) -> Option<Point> {
        self.journey.as_ref().map(Journey::goal)
    }

    /// Gives up the journey in hand.
    pub fn forget(&mut self) {
        self.journey = None;
    }

    /// Puts back what the player dropped, if the last step picked it up again.
    pub fn put_back(&mut self, outlook: &Outlook<'_>, memory: &PlayerMemory) -> Option<Action> {
        let (at, mut missing) = self.litter.take().filter(|(at, _)| *at == outlook.here)?;
        for lying in memory.pile(at).iter().filter(|it| it.dropped) {
            missing.iter().position(|it| it == lying.item.kind()).map(|it| missing.remove(it));
        }
        let held = |kind: &Name| outlook.view.pack().iter().rposition(|it| kind == it.kind());
        let slot = held(&missing.pop()?)?;
        // The rest are counted against the pile as it will then be.
        let there = memory.pile(at).iter().filter(|it| it.dropped).map(|it| it.item.kind());
        let all =
            there.chain([outlook.view.pack()[slot].kind()]).map(Name::from).chain(missing.clone());
        self.litter = (!missing.is_empty()).then(|| (at, all.collect()));
        Some(Action::Drop(Slot::new(slot)))
    }

    /// The next action of the journey in hand, or else of the one that a search finds. `None` if it
    /// finds none, or the viewer is there already.
    ///
    /// # Errors
    /// If someone stays in the way, or a foe waits there.
    pub fn next(
        &mut self,
        outlook: &Outlook<'_>,
        memory: &PlayerMemory,
        search: &Search<'_>,
    ) -> Result<Option<Action>, Stop> {
        self.overruled.extend(outlook.view.overruled_steps());
        let kept = self.journey.take().filter(|it| still_leads(outlook, it));
        let planned = || self.plan(outlook, memory, search, true);
        let direct =
            || (!self.blocked.is_empty()).then(|| self.plan(outlook, memory, search, false))?;
        let Some(mut journey) = kept.or_else(planned).or_else(direct) else { return Ok(None) };
        // Each round finds one more neighbouring square to keep off.
        while let Some((at, who)) = self.obstacle(outlook, &journey)? {
            self.blocked.insert(at);
            let length = |it: &Journey| it.ahead(outlook.here).len();
            let worth_it = |it: &Journey| {
                self.waited >= PATIENCE
                    || length(it) <= length(&journey) + DETOUR * (self.waited + 1)
            };
            let is_new = |it: &Journey| {
                next_square(outlook, it).is_some_and(|it| !self.blocked.contains(&it))
            };
            match self.plan(outlook, memory, search, true).filter(worth_it).filter(is_new) {
                Some(around) => journey = around,
                None if self.waited >= LONGEST_WAIT => {
                    return Err(Stop::InTheWay(who.look().definite()));
                }
                None => {
                    (self.waited, self.journey) = (self.waited + 1, Some(journey));
                    return Ok(Some(Action::Wait));
                }
            }
        }
        let action = journey.follow(outlook.view);
        if let Some(at) = next_square(outlook, &journey) {
            let dropped = memory.pile(at).iter().filter(|it| it.dropped);
            self.litter = Some((at, dropped.map(|it| it.item.kind().into()).collect()));
            self.blocked.remove(&at);
        }
        (self.waited, self.journey) = (0, Some(journey));
        Ok(action)
    }

    fn plan<'a>(
        &self,
        outlook: &Outlook<'a>,
        memory: &PlayerMemory,
        search: &Search<'_>,
        around: bool,
    ) -> Option<Journey> {
        let adjust = |navigator: Navigator<'a>| {
            let items = memory.items_on(outlook.here.z);
            let litter = items.filter(|it| it.dropped && outlook.is_gathered(&it.item));
            (navigator.minding(litter.map(|it| it.item.position()), LITTER))
                .avoiding(self.blocked.iter().copied().filter(|_| around))
                .avoiding(self.overruled.iter().copied())
        };
        match self.flies {
            true => outlook.safe_way(search, &adjust),
            false => search(&adjust(outlook.navigator())),
        }
    }

    /// The next square of a journey and who bars it, by standing on it or minding who does.
    fn obstacle<'a>(
        &self,
        outlook: &Outlook<'a>,
        journey: &Journey,
    ) -> Result<Option<(Point, &'a Sighting)>, Stop> {
        let Some(at) = next_square(outlook, journey) else { return Ok(None) };
        let standing = outlook.view.creature_at(at).filter(|it| !outlook.yields(it));
        let minding = || outlook.foe_within(1, at).filter(|_| !self.flees);
        match standing.or_else(minding) {
            Some(who) if who.is_foe() && outlook.tolerance(who).is_none() => {
                let stop = if standing.is_some() { Stop::InTheWay } else { Stop::TooNear };
                Err(stop(who.look().definite()))
            }
            who => Ok(who.map(|who| (at, who))),
        }
    }
}

/// The square that the next step of a journey enters, if it is a step.
fn next_square(outlook: &Outlook<'_>, journey: &Journey) -> Option<Point> {
    let Action::Move(way) = journey.follow(outlook.view)? else { return None };
    Some(outlook.here.step(way))
}

/// Whether what has been seen since a journey was planned leaves it open and harmless.
fn still_leads(outlook: &Outlook<'_>, journey: &Journey) -> bool {
    let navigator = Navigator::new(outlook.view);
    let ahead = journey.ahead(outlook.here);
    let takes = |action: Action| match action {
        Action::Move(way) if outlook.view.creature_at(outlook.here.step(way)).is_some() => true,
        action => outlook.view.is_legal(&action),
    };
    journey.follow(outlook.view).is_some_and(takes)
        && ahead.iter().all(|at| matches!(navigator.ground(*at), Ground::Open(_)))
        && outlook.is_harmless(journey)
}
