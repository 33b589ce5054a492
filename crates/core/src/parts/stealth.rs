//! Monsters that are asleep or unaware, and what it takes for them to notice a contender.

use serde::{Deserialize, Serialize};
use undelve_core::content::{
    ConditionName, FULL_LIGHT, OptionalStat, OptionalTag, Review, StrategyName, TagName, tag,
};
use undelve_core::event::{Afflicted, Harmed, Hit, Landed, Missed};
use undelve_core::{
    Alarm, Context, Event, Fact, Facts, Fault, Feature, Interests, NameMap, Point, Registry,
    Subsystem, TURN, Thing, ThingId, Witness, World, WorldBuilder, sight,
};

use super::events::{Noticed, Sidestepped, Stirred};
use super::roles::Roles;
use super::strategies::Trail;

/// The subsystem's key in the content, which its alarms name.
const STEALTH: &str = "stealth";

pub(super) fn register(registry: Registry) -> Registry {
    registry.subsystem::<Stealth>(STEALTH).feature::<Lull>("lull")
}

/// A fact in a hero's view: from how far a monster that is unaware can notice them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Noticeability {
    /// In moves. A sleeper must be within half of it.
    pub range: u32,
}

impl Fact for Noticeability {
    const NAME: &'static str = "noticeability";
}

#[derive(Deserialize)]
struct Stealth {
    asleep: ConditionName,
    unaware: ConditionName,
    /// From how far a contender is noticed in the dark, and in full light.
    range: [u8; 2],
    /// The stat that adds to that.
    #[serde(default)]
    noise: OptionalStat,
    /// What ground with each tag adds to it, for those who walk.
    #[serde(default)]
    ground: Grounds,
    /// The percent chance in each turn of being noticed within range: by a sleeper, and by the unaware.
    chance: [u8; 2],
    /// From how far a blow or a missile's landing is heard.
    earshot: u8,
    /// The turns after which a monster that has lost its quarry is unaware again.
    forgets: u16,
    /// The condition that any attack by its bearer ends.
    hidden: Option<ConditionName>,
}

#[derive(Default, Deserialize)]
#[serde(from = "NameMap<TagName, i8>")]
struct Grounds(Vec<(OptionalTag, i8)>);

impl From<NameMap<TagName, i8>> for Grounds {
    fn from(all: NameMap<TagName, i8>) -> Self {
        Self(all.iter().map(|(tag, more)| (Some(tag.clone()).into(), *more)).collect())
    }
}

impl Subsystem for Stealth {
    fn interests(&self) -> Interests {
        let noises = Interests::new().event::<Hit>().event::<Missed>().event::<Landed>();
        noises.event::<Sidestepped>().event::<Harmed>().event::<Afflicted>().every(1)
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let (world, roles, mut chances) = (cx.world(), Roles::of(cx.content()), Vec::new());
        for whom in world.contenders().filter(Thing::is_standing) {
            let at = whom.position();
            let widest = self.range_by(whom, FULL_LIGHT, world);
            for it in world.creatures_near(at, widest).filter(|it| roles.unaware.is_on(it)) {
                if it.is_foe_of(whom) && it.notices(whom) {
                    let (is_asleep, range) = (roles.asleep.is_on(&it), self.range_of(whom, world));
                    let range = if is_asleep { range.div_ceil(2) } else { range };
                    let is_near = it.position().distance(at) <= range;
                    chances.extend(
                        is_near.then(|| (it.id(), whom.id(), self.chance[usize::from(!is_asleep)])),
                    );
                }
            }
        }
        for (who, whom, chance) in chances {
            if cx.dice().chance(chance.into()) && self.rouse(cx, who)? {
                cx.emit(Noticed { who, whom });
            }
        }
        Ok(())
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if let Some((hidden, who)) =
            self.hidden.as_ref().and_then(|it| Some((it, attacker(event)?)))
        {
            cx.cure(who, hidden)?;
        }
        let hurt = event.get::<Harmed>().map(|it| it.who);
        if let Some(who) = hurt.or_else(|| Some(event.get::<Afflicted>()?.who)) {
            let is_lulled = |it: &Afflicted| {
                [&self.asleep, &self.unaware].iter().any(|own| ***own == it.condition)
            };
            return if event.get().is_some_and(is_lulled) {
                Ok(())
            } else {
                self.rouse(cx, who).map(drop)
            };
        }
        let struck = event.get::<Hit>().map(|it| it.defender);
        let struck = struck.or_else(|| Some(event.get::<Missed>()?.defender));
        let at = struck.and_then(|who| Some(cx.world().thing(who)?.position()));
        at.or_else(|| Some(event.get::<Landed>()?.at)).map_or(Ok(()), |at| self.hear(cx, at))
    }

    fn wake(&self, cx: &mut Context<'_>, alarm: &Alarm) -> Result<(), Fault> {
        let Some(me) = alarm.thing().and_then(|who| cx.living(who)) else { return Ok(()) };
        let (who, here) = (me.id(), me.position());
        let near =
            || cx.world().contenders().filter(|it| it.is_standing() && it.position().z == here.z);
        let has_trail = me.memory().is_some_and(|Trail(last_seen)| last_seen.is_some());
        if near().any(|it| has_trail || me.notices(it)) {
            return self.remind(cx, who);
        }
        cx.edit(who)?.forget::<Trail>().add_condition(&self.unaware, None).map(drop)
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        let me = witness.thing();
        if me.hero().is_some() && me.is_standing() {
            facts.add(Noticeability { range: self.range_of(me, witness.world()) });
        }
    }

    fn review(&self, review: &mut Review<'_>) {
        review.ascending("range");
        review.percent("chance");
        if Roles::of(review.content()).unaware.get().is_none() {
            review.warn("", "does nothing without roles.unaware");
        }
    }
}

impl Stealth {
    fn range_of(&self, whom: Thing<'_>, world: &World) -> u32 {
        self.range_by(whom, world.light_at(whom.position()), world)
    }

    fn range_by(&self, whom: Thing<'_>, light: u8, world: &World) -> u32 {
        let ([dark, lit], terrain) = (self.range.map(i32::from), world.terrain(whom.position()));
        let seen = dark + (lit - dark) * i32::from(light) / i32::from(FULL_LIGHT);
        let ground =
            self.ground.0.iter().filter(|(it, _)| it.is_on(terrain) && !whom.has(tag::FLIER));
        let heard =
            self.noise.of(whom.sheet()) + ground.map(|(_, more)| i32::from(*more)).sum::<i32>();
        seen.saturating_add(heard).max(1).unsigned_abs()
    }

    /// Makes a creature alert. False if it was already.
    fn rouse(&self, cx: &mut Context<'_>, who: ThingId) -> Result<bool, Fault> {
        let roused = cx.cure(who, &self.asleep)? | cx.cure(who, &self.unaware)?;
        if roused {
            self.remind(cx, who)?;
        }
        Ok(roused)
    }

    fn remind(&self, cx: &mut Context<'_>, who: ThingId) -> Result<(), Fault> {
        cx.set_alarm(u32::from(self.forgets) * TURN, Alarm::new(STEALTH).about(who))
    }

    /// Those who hear a noise come to look, no more aware than they were. A sleeper may sleep on.
    fn hear(&self, cx: &mut Context<'_>, at: Point) -> Result<(), Fault> {
        let (world, unaware) = (cx.world(), &Roles::of(cx.content()).unaware);
        let carries = |to| sight::sees(at, to, |at| !world.terrain(at).is_solid());
        let near = world.creatures_near(at, self.earshot.into());
        let near =
            near.filter(|it| unaware.is_on(it) && it.position() != at && carries(it.position()));
        for (who, is_asleep) in near.map(|it| (it.id(), it.is(&self.asleep))).collect::<Vec<_>>() {
            if is_asleep && !cx.dice().chance(self.chance[0].into()) {
                continue;
            }
            let is_news =
                cx.thing(who)?.memory().is_none_or(|Trail(last_seen)| last_seen.is_none());
            cx.cure(who, &self.asleep)?;
            cx.edit(who)?.remember(Trail(Some(at))).add_condition(&self.unaware, None)?;
            if is_news {
                cx.emit(Stirred { who });
            }
        }
        Ok(())
    }
}

/// Who strikes, shoots or throws in an event, or harms another with an item.
fn attacker(event: &Event) -> Option<ThingId> {
    let harm = |it: &Harmed| it.cause.with.and(it.cause.by).filter(|by| *by != it.who);
    (event.get::<Hit>().map(|it| it.attacker))
        .or_else(|| event.get::<Missed>().map(|it| it.attacker))
        .or_else(|| event.get::<Sidestepped>().map(|it| it.attacker))
        .or_else(|| event.get::<Landed>().map(|it| it.shooter))
        .or_else(|| event.get().map(harm))?
}

/// Has the monsters that are on a layer so far begin asleep or unaware.
#[derive(Deserialize)]
struct Lull {
    /// The strategies of those that it is for.
    strategies: Vec<StrategyName>,
    asleep: ConditionName,
    unaware: ConditionName,
    /// The percent of them that sleep.
    sleeping: u8,
}

impl Feature for Lull {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let is_for =
            |it: &Thing<'_>| self.strategies.iter().any(|own| Some(own.as_str()) == it.strategy());
        let all = site.world().creatures_on(site.layer()).filter(is_for);
        for who in all.map(|it| it.id()).collect::<Vec<_>>() {
            let sleeps = site.dice().chance(self.sleeping.into());
            site.edit(who)?
                .add_condition(if sleeps { &self.asleep } else { &self.unaware }, None)?;
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("sleeping");
    }
}
