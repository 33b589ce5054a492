//! What conditions do beyond changing stats, what wards them off, and getting better.

use serde::Deserialize;
use undelve_core::assist::Peaceable;
use undelve_core::attempt::{Act, Afflict, Harm};
use undelve_core::content::{Content, Hints, Mending, OptionalTag, Part, Review, TagName};
use undelve_core::{
    Action, Attempt, Cause, Context, Fault, Forecaster, Interests, Name, PlainSteps, Senses,
    Subsystem, ThingId,
};

use super::super::events::{Resisted, Struggled, Stumbled};
use super::borne;

/// The switch under which the entangled neither move nor are moved by changing places.
pub(super) const ROOTED_SWAPS: &str = "rooted-swaps";

/// Keeps the stunned from acting and the entangled from walking, and sends the confused astray.
#[derive(Deserialize)]
pub(super) struct Hindrance {
    #[serde(default)]
    helpless: OptionalTag,
    #[serde(default)]
    rooted: OptionalTag,
    #[serde(default)]
    reeling: OptionalTag,
    /// The percent of a reeling creature's moves and attacks that go another way.
    #[serde(default = "half")]
    astray: u8,
}

fn half() -> u8 {
    50
}

impl Subsystem for Hindrance {
    fn interests(&self) -> Interests {
        Interests::new().attempt::<Act>()
    }

    fn plain_steps(&self, _: &Content) -> PlainSteps {
        PlainSteps::none().by(&self.helpless).by(&self.rooted).by(&self.reeling)
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        let Some(Act { who, action, .. }) = attempt.get() else { return Ok(()) };
        let me = cx.thing(*who)?;
        let (helpless, rooted) = (self.helpless.is_on(&me), self.rooted.is_on(&me));
        let (reeling, contender) = (self.reeling.is_on(&me), me.is_contender());
        if !(helpless || rooted || reeling || contender) {
            return Ok(());
        }
        let at = me.position();
        if let Action::Move(way) | Action::Attack(way) = action
            && reeling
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
        let partner = match *action {
            // No one else changes places.
            Action::Move(way) if contender => cx.world().creature_at(at.step(way)),
            _ => None,
        };
        let me = cx.thing(*who)?;
        let partner = partner.filter(|it| {
            !me.is_foe_of(*it) && me.notices(*it) && cx.content().switch(ROOTED_SWAPS)
        });
        if helpless || (rooted && (walks() || partner.is_some())) {
            cx.emit(Struggled { who: *who, with: None });
            attempt.cancel();
        } else if let Some(other) = partner.filter(|it| self.rooted.is_on(it)).map(|it| it.id()) {
            cx.emit(Struggled { who: *who, with: Some(other) });
            attempt.cancel();
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("astray");
        let content = review.content();
        let tags =
            [("helpless", &self.helpless), ("rooted", &self.rooted), ("reeling", &self.reeling)];
        for (key, tag) in tags.into_iter().filter_map(|(key, it)| Some((key, it.get()?))) {
            if let Some(it) = content.conditions().find(|it| it.has(tag) && !it.grants().has(tag)) {
                let name = it.kind();
                review.warn(key, format!("the condition {name:?} has this tag, but only `grants.tags` gives it to the bearer"));
            }
        }
    }

    fn hint(&self, _: &Forecaster<'_>, hints: &mut Hints) {
        hints.tags.helpless.extend(self.helpless.get().cloned());
        hints.tags.rooted.extend(self.rooted.get().cloned());
        hints.tags.erratic.extend(self.reeling.get().cloned());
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

/// Whether a creature's own kind or conditions ward something off.
pub(in super::super) fn resists(senses: &Senses<'_>, what: &str) -> bool {
    let parts = senses.conditions().filter_map(|it| it.part()).chain(senses.part());
    parts.flat_map(|Resists(tags)| tags).any(|tag| tag.as_str() == what)
}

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

    fn hint(&self, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        let names = |part: Option<&Resists>| {
            part.into_iter().flat_map(|it| &it.0).map(|tag| Name::clone(tag)).collect()
        };
        for it in forecaster.content().prototypes() {
            hints.kind(it.kind()).resists = names(it.part());
        }
        for it in forecaster.content().conditions() {
            hints.condition(it.kind()).resists = names(it.part());
        }
    }
}

/// Contenders mend while no foe is in sight.
#[derive(Deserialize)]
pub(super) struct Rest {
    every: u32,
    /// Of the maximum, and at least 1.
    percent: u8,
    /// Those with this tag do not mend.
    #[serde(default)]
    unless: OptionalTag,
    /// Whether heroes mend all the same in sight of foes that start no fight.
    #[serde(default)]
    despite_peaceable: bool,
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
            .filter(|it| !self.unless.is_on(it) && !it.is_passing())
            .map(|it| (it.id(), it.max_health() * i32::from(self.percent) / 100))
            .collect();
        for (who, amount) in hurt {
            let senses = cx.senses(who)?;
            let at_peace = || {
                let foes = senses.glimpses().into_iter().filter(|it| it.foe);
                let mut foes = foes.filter_map(|it| senses.creature_at(it.at));
                foes.all(|it| it.fact::<Peaceable>().is_some())
            };
            if senses.nearest_foe().is_none() || (self.despite_peaceable && at_peace()) {
                cx.heal(who, amount.max(1), Cause::new(Self::HOW))?;
            }
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.within("percent", 1..=100);
    }

    fn hint(&self, _: &Forecaster<'_>, hints: &mut Hints) {
        hints.mending =
            if self.despite_peaceable { Mending::AmongPeaceable } else { Mending::Unwatched };
    }
}
