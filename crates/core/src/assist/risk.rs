//! Whether an action would end on a known hazard, and what to ask first.

use std::fmt;

use super::aim::Trajectory;
use super::outlook::{Hazard, Outlook};
use crate::action::Action;
use crate::content::Footing;
use crate::geometry::{Direction, Point};
use crate::view::{Sighting, View};
use crate::world::Outcome;

/// A reason to ask before taking an action. It reads as the question.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Risk {
    question: String,
    /// What would be risked, with its article.
    pub(super) of: String,
}

impl fmt::Display for Risk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.question)
    }
}

/// What the viewer can foresee going wrong with an action: it ends on a hazard, by intent or by a
/// stumble; flight would end over one; or it would hurt the viewer or a friend.
pub fn risk(view: &View, action: &Action) -> Option<Risk> {
    if *view.outcome() != Outcome::Playing || !action.is_play() {
        return None;
    }
    let shed = shed_by(view, action);
    Outlook::without(view, shed).risk(action)
}

/// The worn item that an action takes off.
fn shed_by<'a>(view: &'a View, action: &Action) -> Option<&'a Sighting> {
    let item = view.item(action.slot()?)?;
    match action {
        Action::Equip(_) => {
            let room = view.hints().slots.get(item.slot()?).copied().unwrap_or(1);
            let worn = || view.me().gear().iter().filter(|it| it.slot() == item.slot());
            let lifts = view.hints_on(item.kind()).is_some_and(|it| it.flies);
            worn().next().filter(|_| worn().count() >= room.into() && !lifts)
        }
        Action::Do(_) => None,
        _ => Some(item),
    }
}

impl Outlook<'_> {
    pub fn risk(&self, action: &Action) -> Option<Risk> {
        let (view, tags) = (self.view, &self.view.hints().tags);
        let has = |tags| view.me().sheet().has_any(tags);
        let walk = |to| if has(&tags.rooted) { self.here } else { to };
        let end = match action {
            // Whatever is chosen, the same will happen.
            _ if has(&tags.helpless) => return None,
            Action::Recall(_) | Action::Rewind(_) | Action::Resign => return None,
            Action::Move(way) => walk(self.end_of_step(*way)?),
            Action::Jump(way) => walk(self.here.step(*way)),
            Action::Ascend => walk(self.here.above()),
            Action::Descend => walk(self.here.below()),
            Action::Do(command) => match Trajectory::of(view, command) {
                Some(it) if it.range.zip(command.aim()).is_some_and(self.is_beyond()) => {
                    return None;
                }
                Some(it) if it.backfires || it.friend.is_some() => return Some(misfire(&it)),
                it => it.and_then(|it| it.landing).unwrap_or(self.here),
            },
            _ => self.here,
        };
        let climbs = matches!(action, Action::Ascend | Action::Descend);
        if climbs && !view.is_legal(action) {
            return None;
        }
        let stumbles = matches!(action, Action::Move(_) | Action::Attack(_));
        (self.risk_of_ending(end, matches!(action, Action::Do(_)) || climbs))
            .or_else(|| self.risk_of_stranding(end))
            .or_else(|| self.risk_of_kindling(end))
            .or_else(|| stumbles.then(|| self.risk_of_stumbling())?)
    }

    fn is_beyond(&self) -> impl Fn((u32, Point)) -> bool {
        |(range, aim)| self.here.distance(aim) > range
    }

    /// Where [`Action::Move`] would leave the viewer; `None` if it would be refused.
    fn end_of_step(&self, way: Direction) -> Option<Point> {
        let (view, to) = (self.view, self.here.step(way));
        let stays = view.creature_at(to).is_some_and(Sighting::is_foe)
            || view.map().terrain(to).is_some_and(|it| it.is_solid());
        view.is_legal(&Action::Move(way)).then_some(if stays { self.here } else { to })
    }

    fn risk_of_ending(&self, end: Point, lands: bool) -> Option<Risk> {
        let hazard = self.hazard(end)?;
        let (of, moves) = (hazard.definite(), end != self.here);
        let question = match hazard {
            Hazard::Ground(terrain) if self.body.flies => {
                let then = if terrain.footing() == Footing::Drop { "fall into" } else { "land in" };
                format!("You will stop flying, and {then} {of}. Go on?")
            }
            // One who is in it already may have to go on through it.
            Hazard::Ground(terrain)
                if moves && self.view.map().terrain(self.here) == Some(terrain) =>
            {
                return None;
            }
            Hazard::Ground(terrain) if !moves && !self.hurts(terrain) => return None,
            Hazard::Ground(_) if !moves => format!("Stay in {of}?"),
            Hazard::Ground(terrain) if terrain.footing() == Footing::Drop => {
                format!("Jump into {of}, and fall?")
            }
            Hazard::Ground(_) if !lands => format!("Really step into {of}?"),
            // Fighting on in it, or making for its edge, is not to be asked about at every turn.
            Hazard::Gas(gas) if self.view.harmful_gas(self.here) == Some(gas) => return None,
            Hazard::Gas(_) | Hazard::Spreading(_) => format!("Really go into {of}?"),
            Hazard::Trap(_) if !moves => format!("Stay on {of}, and be struck?"),
            Hazard::Trap(look) if !lands => format!("Step on {}?", look.definite()),
            Hazard::Ground(_) | Hazard::Trap(_) => format!("Land on {of}?"),
            Hazard::Blow(_) if moves => format!("Move under {of}?"),
            Hazard::Blow(_) => format!("Stay under {of}?"),
        };
        Some(Risk { question, of })
    }

    /// The action is the one after which flight no longer lasts to any known safe square.
    fn risk_of_stranding(&self, end: Point) -> Option<Risk> {
        let hazard = self.danger(end).filter(|_| self.body.flies && !self.settled.flies)?;
        let can_land = |from, spent| {
            let journey = self.way_to_safety(from);
            journey.is_some_and(|it| self.flies_after(spent + it.squares().len() - 2))
        };
        let was_safe = self.danger(self.here).is_none() || can_land(self.here, 0);
        let of = hazard.definite();
        let question = format!("Your flight may end before you are clear of {of}. Go on?");
        (matches!(hazard, Hazard::Ground(_)) && was_safe && !can_land(end, 1))
            .then_some(Risk { question, of })
    }

    fn risk_of_kindling(&self, end: Point) -> Option<Risk> {
        let of = Hazard::Ground(self.kindling(end)?).definite();
        Some(Risk { question: format!("You would set off {of} under you. Go on?"), of })
    }

    fn risk_of_stumbling(&self) -> Option<Risk> {
        let cause = self.hindrance(&self.view.hints().tags.erratic)?;
        let rooted = self.view.me().sheet().has_any(&self.view.hints().tags.rooted);
        // A stumble that is refused leaves the viewer in place.
        let ends = Direction::ALL.map(|way| self.end_of_step(way).unwrap_or(self.here));
        let Risk { of, .. } =
            ends.into_iter().filter(|_| !rooted).find_map(|at| self.risk_of_ending(at, false))?;
        Some(Risk { question: format!("You are {cause}, and risk {of}. Go on?"), of })
    }
}

fn misfire(trajectory: &Trajectory<'_>) -> Risk {
    let whom = trajectory.friend.map_or("you".into(), |it| it.look().definite());
    Risk { question: format!("That would hit {whom}. Go on?"), of: format!("hitting {whom}") }
}
