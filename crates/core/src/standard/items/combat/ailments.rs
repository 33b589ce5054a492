//! What conditions do beyond changing stats, what wards them off, and getting better.

use serde::Deserialize;
use undelve_core::attempt::{Act, Afflict, Harm};
use undelve_core::content::{Part, Review, TagName};
use undelve_core::{Action, Attempt, Cause, Context, Fault, Interests, Name, Subsystem, ThingId};

use super::super::events::{Resisted, Struggled, Stumbled};
use super::borne;

/// Keeps the stunned from acting and the entangled from walking, and sends the confused astray.
#[derive(Deserialize)]
pub(super) struct Hindrance {
    helpless: TagName,
    rooted: TagName,
    reeling: TagName,
    /// The percent of a reeling creature's moves and attacks that go another way.
    astray: u8,
}

impl Subsystem for Hindrance {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Act>()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let Some(Act { who, action, .. }) = attempt.get() else { return Ok(()) };
        let me = cx.thing(*who)?;
        let (at, helpless, rooted) = (me.position(), me.has(&self.helpless), me.has(&self.rooted));
        if let Action::Move(way) | Action::Attack(way) = action
            && me.has(&self.reeling)
            && cx.dice().chance(self.astray.into())
        {
            *way = way.turned(cx.dice().roll(1..=7));
            cx.emit(Stumbled { who: *who });
        }
        let walks = || match *action {
            Action::Move(way) => cx.world().is_vacant(at.step(way)),
            Action::Jump(_) | Action::Ascend | Action::Descend => true,
            _ => false,
        };
        if helpless || (rooted && walks()) {
            cx.emit(Struggled { who: *who });
            attempt.cancel();
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("astray");
    }
}

/// Tags of the conditions, and names of the harm, that do not touch the bearer.
#[derive(Debug, Deserialize)]
#[serde(transparent)]
pub(super) struct Resists(Vec<TagName>);

impl Part for Resists {
    const NAME: &'static str = "resists";

    fn notes(&self) -> Vec<(&'static str, String)> {
        self.0.iter().map(|tag| ("resists", tag.to_string())).collect()
    }
}

#[derive(Deserialize)]
pub(super) struct Resistance {}

fn resisted(cx: &Context<'_>, who: ThingId, matches: impl Fn(&str) -> bool) -> Option<Name> {
    let mut tags = borne::<Resists>(cx, who).into_iter().flat_map(|it| &it.part.0);
    tags.find(|tag| matches(tag)).map(|tag| Name::clone(tag))
}

impl Subsystem for Resistance {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Afflict>().attempt::<Harm>()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        if let Some(Harm { who, cause, .. }) = attempt.get() {
            if resisted(cx, *who, |tag| cause.how == tag).is_some() {
                attempt.cancel();
            }
        } else if let Some(Afflict { who, condition, .. }) = attempt.get()
            && let Some(condition) = cx.content().condition(condition)
            && let Some(tag) = resisted(cx, *who, |tag| condition.has(tag))
        {
            cx.emit(Resisted { who: *who, tag });
            attempt.cancel();
        }
        Ok(())
    }
}

/// Contenders mend while no foe is in sight.
#[derive(Deserialize)]
pub(super) struct Rest {
    every: u32,
    /// Of the maximum, and at least 1.
    percent: u8,
    /// Those with this tag do not mend.
    unless: TagName,
}

impl Rest {
    pub const HOW: &str = "rest";
}

impl Subsystem for Rest {
    fn interests(&self) -> Interests {
        Interests::new().every(self.every)
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let hurt: Vec<_> = (cx.world().contenders())
            .filter(|it| it.is_standing() && it.health() < it.max_health())
            .filter(|it| !it.has(&self.unless) && !it.is_passing())
            .map(|it| (it.id(), it.max_health() * i32::from(self.percent) / 100))
            .collect();
        for (who, amount) in hurt {
            if cx.senses(who)?.nearest_foe().is_none() {
                cx.heal(who, amount.max(1), Cause::new(Self::HOW))?;
            }
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.within("percent", 1..=100);
    }
}
