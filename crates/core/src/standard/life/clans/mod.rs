//! Clans: each has a camp, notes how its gear does in its own fights, and arms its young by that.

mod lessons;

use serde::{Deserialize, Serialize};
use undelve_core::content::{Class, KindName, Part, Review};
use undelve_core::event::{Began, Died, Harmed};
use undelve_core::parts::Post;
use undelve_core::parts::placement;
use undelve_core::{
    Context, Event, Fault, Happening, Interests, Memory, Name, Point, Registry, Scene,
};
use undelve_core::{Subsystem, ThingId, World};

use lessons::Lessons;

pub(super) fn register(registry: Registry) -> Registry {
    registry
        .subsystem::<Clans>("clans")
        .part::<Camp>()
        .memory::<Camps>()
        .memory::<Clan>()
        .memory::<Member>()
        .event::<Armed>()
}

/// `camp = { .. }`, on scenery: the home of a clan.
#[derive(Debug, Deserialize)]
struct Camp {
    kind: KindName,
    /// How many it keeps alive.
    members: u8,
    /// Each member gets one piece from each list.
    armoury: Vec<Vec<KindName>>,
}

impl Part for Camp {
    const NAME: &'static str = "camp";

    fn review(&self, review: &mut Review<'_>) {
        review.of_class("kind", Class::Creature);
        review.of_class("armoury", Class::Item);
    }
}

/// The camps that the world began with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Camps(Vec<ThingId>);

impl Memory for Camps {
    const NAME: &'static str = "camps";
}

/// Kept on its camp.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Clan {
    name: Name,
    members: Vec<ThingId>,
    lessons: Lessons,
}

impl Memory for Clan {
    const NAME: &'static str = "clan";
}

/// The camp that a creature belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Member(ThingId);

impl Memory for Member {
    const NAME: &'static str = "clan-member";
}

/// A clan armed one of its young.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Armed {
    /// The new member.
    pub who: ThingId,
    /// The clan's name.
    pub clan: Name,
    /// The prototypes of its gear.
    pub gear: Vec<Name>,
}

impl Happening for Armed {
    const KIND: &'static str = "armed";
    const FIELDS: Option<&[&str]> = Some(&["who", "clan", "gear"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who)
    }
}

#[derive(Deserialize)]
struct Clans {
    /// The turns between births, in a clan that is short of members.
    every: u32,
    /// The chance that a piece of gear is chosen at random.
    experiment: i32,
    /// The percentage of what it has learned that a clan forgets at each birth.
    forgetting: u8,
    /// The chance that a piece of gear outlasts its bearer.
    salvage: i32,
    names: Vec<Name>,
}

/// How far from its camp a member is born.
const GROUNDS: i32 = 2;

impl Subsystem for Clans {
    fn interests(&self) -> Interests {
        Interests::new().event::<Began>().event::<Harmed>().event::<Died>().every(self.every)
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if let Some(Harmed { who, amount, cause, .. }) = event.get() {
            // Falls and traps say nothing of gear.
            let Some(by) = cause.by.filter(|by| by != who) else { return Ok(()) };
            note(cx, by, amount.unsigned_abs(), 0)?;
            note(cx, *who, 0, amount.unsigned_abs())
        } else if let Some(Died { who, .. }) = event.get() {
            self.break_gear(cx, *who)
        } else {
            self.found(cx)
        }
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let Camps(camps) = cx.world().memory().cloned().unwrap_or_default();
        camps.into_iter().try_for_each(|camp| self.raise(cx, camp))
    }

    fn review(&self, review: &mut Review<'_>) {
        ["experiment", "forgetting", "salvage"].into_iter().for_each(|key| review.percent(key));
    }
}

impl Clans {
    fn found(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let camps =
            cx.world().things().filter_map(|it| Some((it.id(), it.part::<Camp>()?.members)));
        let camps: Vec<_> = camps.collect();
        if camps.is_empty() {
            return Ok(());
        }
        let mut names = self.names.clone();
        cx.dice().shuffle(&mut names);
        let mut names = names.into_iter().cycle();
        for &(camp, members) in &camps {
            let name = names.next().unwrap_or_default();
            adopt_name(cx, camp, &name)?;
            cx.edit(camp)?.remember(Clan { name, ..Clan::default() });
            (0..members).try_for_each(|_| self.raise(cx, camp))?;
        }
        cx.remember(Camps(camps.into_iter().map(|(camp, _)| camp).collect()));
        Ok(())
    }

    /// Adds a member, if the clan is short of one and there is room.
    fn raise(&self, cx: &mut Context<'_>, camp: ThingId) -> Result<(), Fault> {
        let home =
            cx.world().thing(camp).and_then(|it| Some((it.position(), it.memory::<Clan>()?)));
        let (Some((home, clan)), Some(recipe)) = (home, cx.part::<Camp>(camp)) else {
            return Ok(());
        };
        let mut clan = clan.clone();
        clan.members.retain(|who| cx.living(*who).is_some());
        if clan.members.len() >= recipe.members.into() {
            return Ok(());
        }
        let fits = |world: &World, at| placement::fits(world, &recipe.kind, at);
        let Some(at) = placement::pick(cx, grounds(home), fits) else { return Ok(()) };
        let (who, mut gear) = (cx.spawn(&recipe.kind, at)?, Vec::new());
        for options in &recipe.armoury {
            let choice = match cx.dice().chance(self.experiment) {
                true => cx.dice().pick(options),
                false => clan.lessons.best(options, cx.dice()),
            };
            let Some(kind) = choice else { continue };
            let item = cx.spawn_in(kind, who)?;
            cx.equip(who, item)?;
            gear.push(Name::clone(kind));
        }
        adopt_name(cx, who, &clan.name)?;
        cx.edit(who)?.remember(Member(camp)).remember(Post(home));
        cx.emit(Armed { who, clan: clan.name.clone(), gear });
        clan.members.push(who);
        clan.lessons.forget(self.forgetting);
        cx.edit(camp)?.remember(clan);
        Ok(())
    }

    /// Most of it breaks, or a camp would be an endless heap of gear.
    fn break_gear(&self, cx: &mut Context<'_>, who: ThingId) -> Result<(), Fault> {
        let member = cx.world().thing(who).filter(|it| it.memory::<Member>().is_some());
        for item in member.iter().flat_map(|it| it.gear()).map(|it| it.id()).collect::<Vec<_>>() {
            let seen = cx
                .world()
                .contenders()
                .any(|it| cx.thing(who).is_ok_and(|me| it.sees(me.position())));
            if !(seen && cx.dice().chance(self.salvage)) {
                cx.destroy(item)?;
            }
        }
        Ok(())
    }
}

/// Puts the harm that a member dealt or took down to each piece of its gear.
fn note(cx: &mut Context<'_>, who: ThingId, dealt: u32, taken: u32) -> Result<(), Fault> {
    let world = cx.world();
    let Some(me) = world.thing(who) else { return Ok(()) };
    let Some(camp) = me.memory().and_then(|Member(camp)| world.thing(*camp)) else { return Ok(()) };
    let (camp, mut clan) = (camp.id(), camp.memory::<Clan>().cloned().unwrap_or_default());
    me.gear().for_each(|item| clan.lessons.note(item.kind(), dealt, taken));
    cx.edit(camp)?.remember(clan);
    Ok(())
}

/// "goblin" becomes "Redfang goblin".
fn adopt_name(cx: &mut Context<'_>, thing: ThingId, clan: &str) -> Result<(), Fault> {
    let look = cx.thing(thing)?.look();
    let look = look.named(format!("{clan} {}", look.name()).trim_start());
    cx.edit(thing)?.set_look(look);
    Ok(())
}

fn grounds(home: Point) -> Vec<Point> {
    let span = || -GROUNDS..=GROUNDS;
    span().flat_map(|dy| span().map(move |dx| home.offset(dx, dy))).collect()
}
