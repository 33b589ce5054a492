//! Who witnesses an event, and what each is told. Both are settled as it happens, while the dead
//! still have names and before anyone moves on.

use std::borrow::Cow;

use crate::content::{Class, Content, Mood, Template};
use crate::data::Name;
use crate::event::{Audience, Event, Scene};
use crate::extend::Witness;
use crate::geometry::Point;
use crate::id::ThingId;
use crate::view::{Notice, Role, Stance, Tone};
use crate::wording::{Filler, render};
use crate::world::{Contender, Thing, World};

/// One bit for each of the world's contenders.
pub(crate) fn witnesses(world: &World, scene: &Scene) -> u32 {
    let mut witnesses = 0;
    for (bit, it) in world.contenders.iter().enumerate() {
        let is_involved = scene.actor == Some(it.thing) || scene.target == Some(it.thing);
        witnesses |= u32::from(is_involved || scene.audience == Audience::Everyone) << bit;
    }
    if scene.audience != Audience::Onlookers {
        return witnesses;
    }
    let mut show = |thing: Option<Thing<'_>>, at: Point, from: Option<Point>| {
        for (bit, it) in world.contenders.iter().enumerate() {
            let sees = |at: Point| {
                it.sight.reaches(at)
                    && witnesses >> bit & 1 == 0
                    && it.sees(world, at)
                    && thing.is_none_or(|thing| it.makes_out(thing, at))
            };
            if sees(at) || from.is_some_and(sees) {
                witnesses |= 1 << bit;
            }
        }
    };
    if let Some(actor) = scene.actor.and_then(|id| world.thing(id)) {
        show(Some(actor), actor.position(), scene.from);
    }
    if let Some(target) = scene.target.and_then(|id| world.thing(id)) {
        show(Some(target), target.position(), None);
    }
    scene.at.into_iter().for_each(|at| show(None, at, None));
    witnesses
}

/// The sentence for someone who sees everything.
pub(crate) fn narrate(world: &World, event: &Event, scene: &Scene) -> String {
    let name = |id| world.thing(id).map(|thing| Filler::Thing(thing.shared_look().clone()));
    template(world.content(), event, scene)
        .map_or_else(String::new, |it| tell(&it, event, scene, name))
}

impl Contender {
    #[inline]
    fn makes_out(&self, thing: Thing<'_>, at: Point) -> bool {
        self.sight.origin().is_some_and(|from| thing.shows(from, at))
    }
}

impl Witness<'_> {
    /// `None` for an event with no wording and no movement, so that a game's bookkeeping stays
    /// out of views.
    pub(crate) fn notice(&self, event: &Event, scene: &Scene) -> Option<Notice> {
        let (world, me, contender) = (self.world(), self.me, self.me.contender()?);
        let template = template(world.content(), event, scene).filter(|it| !it.pieces.is_empty());
        if template.is_none() && scene.from.is_none() {
            return None;
        }
        let [actor, target] = [scene.actor, scene.target].map(|id| world.thing(id?));
        let seen_at = |thing: Thing<'_>, at| {
            thing.id() == me.id() || (contender.sight.sees(at) && contender.makes_out(thing, at))
        };
        let seen = |thing: Thing<'_>| Some(thing.position()).filter(|at| seen_at(thing, *at));
        let left = scene.from.filter(|from| actor.is_some_and(|actor| seen_at(actor, *from)));
        let name = |id: ThingId| {
            let thing = world.thing(id)?;
            let known = scene.audience == Audience::Everyone
                || seen(thing.bearer().unwrap_or(thing)).is_some()
                || (scene.actor == Some(id) && left.is_some())
                // What strikes you, you feel.
                || (scene.item == Some(id) && thing.holder().is_none_or(|it| it.class() == Class::Missile));
            Some(if id == me.id() {
                Filler::You
            } else if known {
                Filler::Thing(self.look_of(thing))
            } else {
                Filler::Unseen
            })
        };
        let stance = target.or(actor).map(|it| Stance::between(me, it)).unwrap_or_default();
        let mood = template.as_ref().map(|it| it.mood).unwrap_or_default();
        Some(Notice {
            kind: Name::new(event.kind()),
            text: template.map_or_else(String::new, |it| tell(&it, event, scene, name)),
            tone: match (mood, stance) {
                (Mood::Notable | Mood::Gossip, _) => Tone::Notable,
                (Mood::Harm, Stance::Friend) => Tone::Bad,
                (Mood::Harm, Stance::Foe) | (Mood::Help, Stance::Friend) => Tone::Good,
                _ => Tone::Plain,
            },
            role: match Some(me.id()) {
                id if id == scene.target => Role::Target,
                id if id == scene.actor => Role::Actor,
                _ => Role::Onlooker,
            },
            from: left.or_else(|| target.and(actor).and_then(seen)),
            at: (scene.at.filter(|at| contender.sight.sees(*at) && world.size().contains(*at)))
                .or_else(|| target.or(actor).and_then(seen)),
            missile: actor.filter(|it| it.class() == Class::Missile).map(|it| self.look_of(it)),
            gossip: scene.gossip || mood == Mood::Gossip,
            fighters: self.others_fighting(scene).map(|fighters| {
                let seen = fighters.into_iter().filter(|it| seen(*it).is_some());
                seen.map(|it| self.look_of(it).definite().into()).collect()
            }),
        })
    }

    /// The aggressor and any victim, if the scene is of a fight that this witness has no part in.
    /// What foes do by themselves, or to each other, bears on the witness's own fight.
    fn others_fighting(&self, scene: &Scene) -> Option<Vec<Thing<'_>>> {
        let victim = scene.target.filter(|it| Some(*it) != scene.aggressor);
        let ids = [scene.aggressor?].into_iter().chain(victim);
        let fighters: Vec<_> = ids.map(|id| self.world().thing(id)).collect::<Option<_>>()?;
        let stances = || fighters.iter().map(|it| Stance::between(self.me, *it));
        let apart =
            stances().all(|it| it != Stance::Friend) && stances().any(|it| it != Stance::Foe);
        apart.then_some(fighters)
    }
}

fn template<'a>(content: &'a Content, event: &Event, scene: &Scene) -> Option<Cow<'a, Template>> {
    let variant = |name: &str| content.wording.get(&[event.kind(), ".", name].concat());
    let usual =
        scene.variant.as_deref().and_then(variant).or_else(|| content.wording.get(event.kind()));
    let Some((name, wording)) = scene.case else { return usual.map(Cow::Borrowed) };
    variant(name).map(Cow::Borrowed).or_else(|| {
        let mood = usual.map(|it| it.mood).unwrap_or_default();
        Some(Cow::Owned(Template { mood, ..wording.parse().ok()? }))
    })
}

fn tell(
    template: &Template,
    event: &Event,
    scene: &Scene,
    name: impl Fn(ThingId) -> Option<Filler>,
) -> String {
    let fields = std::cell::LazyCell::new(|| event.to_json());
    render(template, &|blank| match blank {
        "actor" => name(scene.actor?),
        "item" => name(scene.item?),
        "target" => match name(scene.target?)? {
            Filler::You if scene.target == scene.actor => Some(Filler::Yourself),
            filler => Some(filler),
        },
        field => fields.get(field).filter(|value| !value.is_null()).cloned().map(Filler::Value),
    })
}
