//! The way back. Taking the Stone wakes the dungeon, and everyone knows where its bearer must pass.

use serde::{Deserialize, Serialize};
use undelve_core::attempt::Enter;
use undelve_core::content::{ConditionName, Content, Stairs, TableName};
use undelve_core::event::Manner;
use undelve_core::parts::{Trail, placement};
use undelve_core::{
    Attempt, Context, Event, Fact, Facts, Fault, Happening, Interests, Memory, PlainSteps, Point,
    Scene, Subsystem, Thing, ThingId, Witness, World,
};

use super::fame::{StoneTaken, bearer};
use super::tactics::Agenda;

/// In every contender's view while the Stone is carried.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Chase {
    /// The stairs on which its bearer has yet to come up, the next first.
    pub landings: Vec<Point>,
    /// Where the bearer is, which all on that layer can hear.
    pub bearer: Option<Point>,
}

impl Fact for Chase {
    const NAME: &'static str = "chase";
}

/// The Stone was taken for the first time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct DungeonWoke {}

impl Happening for DungeonWoke {
    const KIND: &'static str = "dungeon-woke";
    const FIELDS: Option<&[&str]> = Some(&[]);

    fn scene(&self) -> Scene {
        Scene::new().announced()
    }
}

/// The Stone bears someone up past several levels.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rose {
    /// Its bearer.
    pub who: ThingId,
    /// The layer that they come to.
    pub depth: i32,
}

impl Happening for Rose {
    const KIND: &'static str = "rose";
    const FIELDS: Option<&[&str]> = Some(&["who", "depth"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).announced()
    }
}

/// On the world, once the dungeon is awake: the landings, deepest first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Landings(Vec<Point>);

impl Memory for Landings {
    const NAME: &'static str = "landings";
}

#[derive(Deserialize)]
pub(super) struct Pursuit {
    /// The levels from one landing to the next.
    leap: std::num::NonZeroU8,
    /// The turns between the Stone's calls, and how far off monsters hear them.
    every: u32,
    calls: u32,
    /// The conditions that a call ends.
    wakes: Vec<ConditionName>,
    /// What waits at the way up from each landing: so many draws from a table, as at this depth.
    table: TableName,
    sends: u8,
    depth: i32,
}

impl Subsystem for Pursuit {
    fn interests(&self) -> Interests {
        Interests::new().event::<StoneTaken>().event::<Rose>().attempt::<Enter>().every(self.every)
    }

    fn plain_steps(&self, _: &Content) -> PlainSteps {
        PlainSteps::none()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let Some(Enter { who, to, manner: Manner::Climb, .. }) = attempt.get() else {
            return Ok(());
        };
        let climber = bearer(cx.world()).filter(|it| it.id() == *who && to.z < it.position().z);
        let landing = climber.and_then(|it| ahead(cx.world(), it).first().copied());
        if let Some(landing) = landing.and_then(|at| cx.room_near(*who, at)) {
            *to = landing;
            cx.emit(Rose { who: *who, depth: landing.z });
        }
        Ok(())
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if let Some(&Rose { who, .. }) = event.get() {
            self.bar_the_way(cx, cx.thing(who)?.position())?;
        } else if cx.world().memory::<Landings>().is_none() {
            let (world, leap) = (cx.world(), usize::from(self.leap.get()));
            let layers = (1..=world.size().bottom()).rev().step_by(leap).skip(1);
            cx.remember(Landings(layers.filter_map(|z| landing(world, z)).collect()));
            cx.emit(DungeonWoke {});
        }
        let rivals = cx
            .world()
            .contenders()
            .filter_map(|it| Some((it.id(), it.memory::<Agenda>()?.unplanned())));
        for (who, agenda) in rivals.collect::<Vec<_>>() {
            cx.edit(who)?.remember(agenda);
        }
        Ok(())
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let Some(bearer) = bearer(cx.world()).filter(|it| it.position().z > 0) else {
            return Ok(());
        };
        let at = bearer.position();
        let near = cx
            .world()
            .creatures_near(at, self.calls)
            .filter(|it| !it.is_contender() && it.is_foe_of(bearer));
        for who in near.map(|it| it.id()).collect::<Vec<_>>() {
            self.wakes.iter().try_for_each(|condition| cx.cure(who, condition).map(drop))?;
            cx.edit(who)?.remember(Trail(Some(at)));
        }
        Ok(())
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        let (world, me) = (witness.world(), witness.thing());
        if let Some(bearer) = bearer(world).filter(|_| me.is_contender()) {
            let at = Some(bearer.position()).filter(|at| at.z == me.position().z);
            facts.add(Chase { landings: ahead(world, bearer).to_vec(), bearer: at });
        }
    }
}

impl Pursuit {
    fn bar_the_way(&self, cx: &mut Context<'_>, landing: Point) -> Result<(), Fault> {
        let exit = stairs(cx.world(), landing.z, Stairs::Up).min_by_key(|at| at.distance(landing));
        for _ in 0..self.sends {
            let kind = cx.content().draw(&self.table, self.depth, cx.dice()).map(|it| it.0);
            let Some((kind, exit)) = kind.zip(exit) else { continue };
            if let Some(at) = cx.world().nearest(exit, |at| placement::hides(cx.world(), kind, at))
            {
                cx.spawn(kind, at)?;
            }
        }
        Ok(())
    }
}

/// The landings above the bearer.
fn ahead<'a>(world: &'a World, bearer: Thing<'_>) -> &'a [Point] {
    let all = world.memory().map_or(&[][..], |Landings(all)| all);
    &all[all.partition_point(|at| at.z >= bearer.position().z)..]
}

fn stairs(world: &World, layer: i32, way: Stairs) -> impl Iterator<Item = Point> {
    world.size().squares(layer).filter(move |at| world.terrain(*at).stairs() == Some(way))
}

/// The stairs down that are furthest from any way up, so that there is ground to cross.
fn landing(world: &World, layer: i32) -> Option<Point> {
    let exits: Vec<_> = stairs(world, layer, Stairs::Up).collect();
    stairs(world, layer, Stairs::Down)
        .max_by_key(|at| exits.iter().map(|exit| exit.distance(*at)).min())
}
