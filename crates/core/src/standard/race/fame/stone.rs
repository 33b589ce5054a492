//! Who carries the Stone, which everyone knows.

use serde::{Deserialize, Serialize};
use undelve_core::assist::Notable;
use undelve_core::content::{Class, Hints};
use undelve_core::event::{Began, Died, Left, Placed, Took};
use undelve_core::{
    Context, Event, Fault, Forecaster, Happening, Interests, Memory, Name, Point, Scene, Sighting,
    Subsystem, Thing, ThingId, Witness, World,
};

/// The Stone's tag.
pub(in super::super) const STONE: &str = "stone";

/// What everyone knows of where the Stone is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Stone {
    /// No one has touched it yet.
    Unclaimed,
    /// Someone of this name carries it.
    Carried(Name),
    /// It was let go of, and lies on this square.
    Dropped(Point),
}

/// Someone picked up the Stone.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StoneTaken {
    /// Its new bearer.
    pub who: ThingId,
}

impl Happening for StoneTaken {
    const KIND: &'static str = "stone-taken";
    const FIELDS: Option<&[&str]> = Some(&["who"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).announced()
    }
}

/// The Stone came to rest after being carried.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StoneDropped {
    /// The layer that it lies on.
    pub depth: i32,
}

impl Happening for StoneDropped {
    const KIND: &'static str = "stone-dropped";
    const FIELDS: Option<&[&str]> = Some(&["depth"]);

    fn scene(&self) -> Scene {
        Scene::new().announced().variant(if self.depth == 0 { "surface" } else { "below" })
    }
}

/// The Stone, once it has been touched. Keeping it here spares searching every pack on every turn.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Prize(ThingId);

impl Memory for Prize {
    const NAME: &'static str = "prize";
}

fn prize(world: &World) -> Option<Thing<'_>> {
    world.thing(world.memory::<Prize>()?.0)
}

pub(in super::super) fn bearer(world: &World) -> Option<Thing<'_>> {
    prize(world)?.bearer().filter(Thing::is_contender)
}

pub(super) fn whereabouts(world: &World) -> Stone {
    match (bearer(world), prize(world)) {
        (Some(bearer), _) => Stone::Carried(bearer.look().name().into()),
        (None, Some(stone)) => Stone::Dropped(stone.position()),
        (None, None) => Stone::Unclaimed,
    }
}

/// Announces the Stone's changes of hands, and takes it from a bearer who falls or leaves.
#[derive(Deserialize)]
pub(super) struct Bearing {}

impl Subsystem for Bearing {
    fn interests(&self) -> Interests {
        (Interests::new().event::<Began>().event::<Took>().event::<Placed>())
            .event::<Died>()
            .event::<Left>()
            .sighting(Class::Creature)
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let gone = event.get::<Died>().map(|it| it.who).or(event.get::<Left>().map(|it| it.who));
        if let Some(who) = gone {
            let held = prize(cx.world()).filter(|it| it.bearer().is_some_and(|by| by.id() == who));
            if let Some((stone, at)) = held.map(|it| (it.id(), it.position())) {
                cx.put(stone, at)?;
            }
        } else if let Some(placed) = event.get::<Placed>() {
            let lies = |it: Thing<'_>| it.holder().is_none() && it.position() == placed.at;
            let item = cx.world().thing(placed.item);
            if item.is_some_and(lies) && item.and_then(stone_in).is_some() && is_touched(cx) {
                cx.emit(StoneDropped { depth: placed.at.z });
            }
        } else if let Some(&Took { who, item, .. }) = event.get() {
            if let Some(stone) = cx.world().thing(item).and_then(stone_in) {
                cx.remember(Prize(stone));
                cx.emit(StoneTaken { who });
            }
        } else {
            let carried = cx.world().contenders().find_map(stone_in);
            carried.into_iter().for_each(|stone| cx.remember(Prize(stone)));
        }
        Ok(())
    }

    fn disguise(&self, witness: &Witness<'_>, thing: Thing<'_>, sighting: &mut Sighting) {
        if !sighting.is_friend()
            && thing.is_contender()
            && bearer(witness.world()).is_some_and(|it| it.id() == thing.id())
        {
            sighting.add_fact(Notable(Name::new("who has the Stone")));
            // In the Stone's own glyph and colour, so that it shows with no colour too.
            if let Some(stone) = prize(witness.world()).map(|it| it.look()) {
                sighting.set_look(sighting.look().clone().drawn(stone.glyph(), stone.colour()));
            }
        }
    }

    fn hint(&self, _: &Forecaster<'_>, hints: &mut Hints) {
        hints.tags.notable.push(STONE.into());
    }
}

fn is_touched(cx: &Context<'_>) -> bool {
    prize(cx.world()).is_some()
}

/// The Stone, if it is this thing or inside it.
fn stone_in(thing: Thing<'_>) -> Option<ThingId> {
    if thing.has(STONE) { Some(thing.id()) } else { thing.contents().find_map(stone_in) }
}
