//! Noticing that a quest is done, and keeping it possible until then.

use serde::Deserialize;
use undelve_core::attempt::{Destroy, Put};
use undelve_core::content::{Part, StatName};
use undelve_core::event::{Destroyed, Died, Left, Placed, Took};
use undelve_core::{
    Attempt, Context, Event, Facts, Fault, Interests, NameMap, Subsystem, Thing, ThingId, Witness,
    World,
};

use super::super::fame::Discovered;
use super::KEEPSAKE;
use super::board::{Board, Goal, QuestStatus, Terms};
use super::townsfolk::spots;
use crate::standard::{Atlas, Brewed, Region, within_reach};

/// The `quarry` key of a townsperson: how the one they want slain stands out from its kind.
#[derive(Debug, Deserialize)]
pub(super) struct Quarry {
    epithet: String,
    gains: NameMap<StatName, i32>,
}

impl Part for Quarry {
    const NAME: &'static str = "quarry";
}

#[derive(Deserialize)]
pub(super) struct Progress {}

impl Subsystem for Progress {
    fn interests(&self) -> Interests {
        let things = Interests::new().event::<Took>().event::<Placed>().event::<Destroyed>();
        (things.event::<Died>().event::<Left>().event::<Discovered>().event::<Brewed>())
            .attempt::<Put>()
            .attempt::<Destroy>()
    }

    /// A keepsake is never destroyed, and comes to rest only where it can be walked to.
    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let world = cx.world();
        let is_keepsake = |id| world.thing(id).is_some_and(|it| it.has(KEEPSAKE));
        if let Some(put) = attempt.get::<Put>().filter(|it| is_keepsake(it.item)) {
            put.at = world.nearest(put.at, within_reach(world, put.at.z)).unwrap_or(put.at);
        } else if attempt.get::<Destroy>().is_some_and(|it| is_keepsake(it.thing)) {
            attempt.cancel();
        }
        Ok(())
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if let Some(&Discovered { who, region, .. }) = event.get() {
            finish(cx, who, |it| it.goal == Goal::Explore && it.region == region);
        } else if let Some(Brewed { who, kind, .. }) = event.get() {
            finish(cx, *who, |it| it.goal == Goal::Brew(kind.clone()));
        } else if let Some(&Took { who, item, .. }) = event.get() {
            let inside = cx.world().thing(item).map(|it| it.pack()).unwrap_or_default();
            let taken: Vec<_> = inside.iter().map(Thing::id).chain([item]).collect();
            finish(cx, who, |it| it.target.is_some_and(|target| taken.contains(&target)));
        } else if let Some(Died { who, cause, .. }) = event.get() {
            cause.by.into_iter().for_each(|by| finish(cx, by, |it| it.target == Some(*who)));
            replace_quarry(cx, *who)?;
            drop_keepsakes(cx, *who)?;
        } else if let Some(&Left { who, .. }) = event.get() {
            drop_keepsakes(cx, who)?;
        } else if let Some(&Destroyed { thing, .. }) = event.get() {
            replace_quarry(cx, thing)?;
        } else {
            let lost =
                |it: &Terms| keepsake(cx.world(), it).is_some_and(|it| !carried_by_party(&it));
            if let Some((mut quest, terms)) =
                Board::find(cx, |at, it| at == QuestStatus::Done && lost(it))
            {
                quest.stage = QuestStatus::Accepted;
                Board::post(cx, &quest, &terms);
            }
        }
        Ok(())
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        if let Some(board) = witness.thing().hero().and(witness.world().memory::<Board>()) {
            facts.add(board.quests().clone());
        }
    }
}

/// Marks the accepted quests that fit as done, if it was a hero's doing.
fn finish(cx: &mut Context<'_>, who: ThingId, fits: impl Fn(&Terms) -> bool) {
    while cx.world().thing(who).is_some_and(|it| it.hero().is_some())
        && let Some(entry) =
            Board::find(cx, |stage, terms| stage == QuestStatus::Accepted && fits(terms))
    {
        Board::advance(cx, who, entry, QuestStatus::Done);
    }
}

/// A quarry that comes to some other end has a successor.
fn replace_quarry(cx: &mut Context<'_>, gone: ThingId) -> Result<(), Fault> {
    let hunted = |stage, it: &Terms| stage == QuestStatus::Accepted && it.target == Some(gone);
    if let Some((quest, mut terms)) = Board::find(cx, hunted) {
        terms.target = set_the_scene(cx, &terms)?;
        Board::post(cx, &quest, &terms);
    }
    Ok(())
}

/// A hero who is out of play would take them out of the party's reach.
fn drop_keepsakes(cx: &mut Context<'_>, who: ThingId) -> Result<(), Fault> {
    let pack = cx.world().thing(who).filter(|it| it.hero().is_some()).map(|it| it.pack());
    let keepsakes = pack.into_iter().flatten().filter(|it| it.has(KEEPSAKE));
    for (item, at) in keepsakes.map(|it| (it.id(), it.position())).collect::<Vec<_>>() {
        cx.put(item, at)?;
    }
    Ok(())
}

fn keepsake<'a>(world: &'a World, terms: &Terms) -> Option<Thing<'a>> {
    world.thing(terms.target.filter(|_| matches!(terms.goal, Goal::Fetch(_)))?)
}

pub(super) fn carried_by_party(item: &Thing<'_>) -> bool {
    item.bearer().is_some_and(|it| it.hero().is_some())
}

pub(super) fn region<'a>(world: &'a World, terms: &Terms) -> Result<&'a Region, Fault> {
    let atlas = world.memory::<Atlas>();
    let region = atlas.and_then(|it| it.regions().get(terms.region as usize));
    region.ok_or_else(|| Fault::new("a quest leads to a region that is not in the atlas"))
}

/// Puts a quest's keepsake or quarry in its region, out of sight if that can be done.
pub(super) fn set_the_scene(cx: &mut Context<'_>, terms: &Terms) -> Result<Option<ThingId>, Fault> {
    let (Goal::Fetch(kind) | Goal::Slay(kind)) = &terms.goal else { return Ok(None) };
    let world = cx.world();
    let (seen, unseen): (Vec<_>, Vec<_>) = spots(world, region(world, terms)?)
        .partition(|at| world.contenders().any(|it| it.sees(*at)));
    let at = cx.dice().pick(if unseen.is_empty() { &seen } else { &unseen }).copied();
    let target = cx.spawn(kind, at.ok_or_else(|| Fault::new("a quest's region is full"))?)?;
    if let Some(Quarry { epithet, gains }) = cx.part(terms.giver) {
        let look = cx.thing(target)?.look();
        let look = look.named(&format!("{epithet} {}", look.name()));
        let mut quarry = cx.edit(target)?;
        for (stat, gain) in gains {
            quarry.adjust(stat, *gain)?;
        }
        quarry.set_look(look).set_health(i32::MAX);
    }
    Ok(Some(target))
}
