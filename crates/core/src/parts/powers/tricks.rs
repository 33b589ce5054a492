//! Small effects that only creatures have.

use serde::{Deserialize, Serialize};
use undelve_core::content::TagName;
use undelve_core::event::Manner;
use undelve_core::{Context, Effect, Fault, Happening, Point, Scene, Target, Thing, ThingId};

use crate::parts::placement;

/// A creature took an item out of another's pack.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Stole {
    /// The thief.
    pub who: ThingId,
    /// The victim.
    pub from: ThingId,
    /// The item.
    pub item: ThingId,
}

impl Happening for Stole {
    const KIND: &'static str = "stole";
    const FIELDS: Option<&[&str]> = Some(&["who", "from", "item"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).to(self.from).with(self.item)
    }
}

/// Takes a loose item from the target, unless the thief has one already. Its death gives it back.
#[derive(Deserialize)]
pub(super) struct Steal {
    /// Items with any of these tags are never taken.
    #[serde(default)]
    spares: Vec<TagName>,
}

impl Effect for Steal {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some((thief, victim)) = parties(cx, target) else { return Ok(()) };
        let loose = |it: &Thing<'_>| {
            !it.is_worn()
                && it.contents().next().is_none()
                && !self.spares.iter().any(|tag| it.has(tag))
        };
        if thief.contents().any(|it| !it.is_worn()) {
            return Ok(());
        }
        let (who, from) = (thief.id(), victim.id());
        let items: Vec<_> = victim.contents().filter(loose).map(|it| it.id()).collect();
        let Some(&item) = cx.dice().pick(&items) else { return Ok(()) };
        cx.emit(Stole { who, from, item });
        cx.give(item, who)
    }
}

/// Whoever is behind it lands beside the target square.
#[derive(Deserialize)]
pub(super) struct Pounce {
    /// On the far side, instead of the near.
    #[serde(default)]
    behind: bool,
}

impl Effect for Pounce {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(me) = target.by.and_then(|it| cx.living(it)) else { return Ok(()) };
        let (who, from, world) = (me.id(), me.position(), cx.world());
        let free = |at: &Point| {
            placement::fits(world, me.kind(), *at) && world.no_corner_between(*at, target.at)
        };
        let squares = target.at.neighbours().into_iter().filter(free);
        let to = match self.behind {
            true => squares.max_by_key(|at| at.manhattan(from)),
            false => squares.min_by_key(|at| at.manhattan(from)),
        };
        to.map_or(Ok(()), |to| cx.move_to(who, to, Manner::Forced).map(|_| ()))
    }
}

/// Hauls the target toward whoever is behind it, but never off its feet.
#[derive(Deserialize)]
pub(super) struct Drag {
    squares: u8,
}

impl Effect for Drag {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        for _ in 0..self.squares {
            let Some((me, victim)) = parties(cx, target) else { break };
            let (who, from) = (victim.id(), victim.position());
            let way =
                from.direction_to(me.position()).filter(|way| victim.can_stand_on(from.step(*way)));
            if way.map_or(Ok(0), |way| cx.push(who, way, 1))? == 0 {
                break;
            }
        }
        Ok(())
    }
}

/// A creature went out of the world without dying.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub(super) struct Departed {
    who: ThingId,
}

impl Happening for Departed {
    const KIND: &'static str = "departed";
    const FIELDS: Option<&[&str]> = Some(&["who"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who)
    }
}

/// The target leaves the world, unless it is a contender.
#[derive(Deserialize)]
pub(super) struct Depart;

impl Effect for Depart {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let me = target.who.and_then(|it| cx.living(it));
        let me = me.filter(|it| !it.is_contender());
        let Some(who) = me.map(|it| it.id()) else { return Ok(()) };
        cx.emit(Departed { who });
        cx.destroy(who).map(|_| ())
    }
}

/// Who does it and whom it is done to, if they are two and both stand.
fn parties<'a>(cx: &'a Context<'_>, target: Target) -> Option<(Thing<'a>, Thing<'a>)> {
    cx.living(target.by?).zip(cx.living(target.who?)).filter(|_| target.by != target.who)
}
