//! Rivals learn from what happens to them: which traits to fear or seek, and how each foe fights.

use std::num::NonZeroU32;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use undelve_core::attempt::{Blow, Harm};
use undelve_core::content::{ConditionName, TagName};
use undelve_core::event::{Began, Harmed};
use undelve_core::{
    Attempt, Context, Event, Fault, Happening, Interests, Memory, Name, NameMap, Scene, Subsystem,
    ThingId, World,
};

use super::super::tactics::{Lesson, Lessons};
use super::{Experience, rival};

/// A rival came to fear a trait, or got the measure of a trait or a kind of foe.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Learned {
    /// The rival.
    pub who: ThingId,
    /// The name of the trait or the kind.
    pub name: Name,
    /// Whether it is feared now.
    pub fear: bool,
}

impl Happening for Learned {
    const KIND: &'static str = "learned";
    const FIELDS: Option<&[&str]> = Some(&["who", "name", "fear"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).variant(if self.fear { "fear" } else { "scorn" })
    }
}

/// The traits seen on a rival's latest foe, whose poison may outlive it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct LastFoe {
    who: ThingId,
    traits: Vec<Name>,
}

impl Memory for LastFoe {
    const NAME: &'static str = "last-foe";
}

#[derive(Deserialize)]
pub(super) struct Learning {
    /// The tag of the conditions that are learned about.
    traits: TagName,
    /// What a new rival expects of a fight.
    usual: Lesson,
    /// What a new rival has heard of some traits. It weighs as much as if it had happened.
    hearsay: NameMap<ConditionName, Lesson>,
    /// Without it, lessons only steer a rival's choices.
    practice: Option<Practice>,
}

/// A rival takes less harm from a kind of foe that they have often fought.
#[derive(Clone, Copy, Deserialize)]
struct Practice {
    /// The blows struck at a kind that make for all of the gain.
    blows: NonZeroU32,
    /// The percent of harm that is then spared.
    spares: u8,
}

impl Practice {
    fn lessen(self, world: &World, Harm { who, amount, cause, .. }: &mut Harm) -> Option<()> {
        let lessons = rival(world, *who)?.memory::<Lessons>()?;
        let blows = *lessons.practice.get(world.thing(cause.by?)?.kind())?;
        let percent = u64::from(self.spares.min(100)) * u64::from(blows.min(self.blows.get()))
            / u64::from(self.blows.get());
        *amount -= ((i64::from(*amount) * percent.cast_signed() + 50) / 100) as i32;
        Some(())
    }

    /// Counts a blow, and says whether it was the last that had anything to teach.
    fn strike(self, lessons: &mut Lessons, kind: &str) -> bool {
        let blows = lessons.practice.get(kind).map_or(1, |it| it.saturating_add(1));
        if blows <= self.blows.get() {
            Arc::make_mut(&mut lessons.practice).insert(kind.into(), blows);
        }
        blows == self.blows.get()
    }
}

impl Subsystem for Learning {
    fn interests(&self) -> Interests {
        Interests::new().event::<Began>().event::<Harmed>().attempt::<Blow>().attempt::<Harm>()
    }

    /// Before the blow, since the foe may not be there to look at afterwards.
    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        if let Some((harm, practice)) = attempt.get().zip(self.practice) {
            practice.lessen(cx.world(), harm);
        }
        let Some(&mut Blow { attacker: Some(attacker), defender, .. }) = attempt.get() else {
            return Ok(());
        };
        self.learn(cx, attacker, defender, Lesson { blows: 1, harm: 0 })?;
        self.learn(cx, defender, attacker, Lesson::default())
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let Some(Harmed { who, amount, cause, .. }) = event.get() else { return self.brief(cx) };
        let lesson = Lesson { blows: 0, harm: amount.unsigned_abs() };
        cause.by.map_or(Ok(()), |foe| self.learn(cx, *who, foe, lesson))
    }
}

impl Learning {
    /// Gives each rival what they learned in earlier games, or else the hearsay.
    fn brief(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let experience = cx.world().memory::<Experience>().cloned().unwrap_or_default();
        let traits = self.hearsay.iter().map(|(name, lesson)| ((**name).clone(), *lesson));
        let hearsay = Lessons { usual: self.usual, traits: traits.collect(), ..Lessons::default() };
        let rivals = cx.world().contenders().filter(|it| it.hero().is_none());
        let briefs: Vec<_> =
            rivals.map(|it| (it.id(), experience.lessons(it.kind()).unwrap_or(&hearsay))).collect();
        for (who, lessons) in briefs {
            cx.edit(who)?.remember(lessons.clone());
        }
        Ok(())
    }

    fn learn(
        &self,
        cx: &mut Context<'_>,
        who: ThingId,
        foe: ThingId,
        lesson: Lesson,
    ) -> Result<(), Fault> {
        let Some(before) = rival(cx.world(), who).and_then(|it| it.memory::<Lessons>()) else {
            return Ok(());
        };
        let Some(last) = self.look_at(cx, who, foe) else { return Ok(()) };
        let mut after = before.clone();
        after.learn(&last.traits, lesson);
        let mut mastered = None;
        if let Some((foe, practice)) = cx.living(foe).zip(self.practice)
            && lesson.blows > 0
            && practice.strike(&mut after, foe.kind())
        {
            mastered = Some(Learned { who, name: foe.look().name().into(), fear: false });
        }
        let news: Vec<_> = (after.news_since(before).into_iter())
            .filter_map(|(kind, fear)| {
                Some(Learned {
                    who,
                    name: cx.content().condition(kind)?.look().name().into(),
                    fear,
                })
            })
            .chain(mastered)
            .collect();
        cx.edit(who)?.remember(after).remember(last);
        news.into_iter().for_each(|learned| cx.emit(learned));
        Ok(())
    }

    /// A foe's traits as the rival knows them, so that a mysterious one teaches only that.
    fn look_at(&self, cx: &Context<'_>, who: ThingId, foe: ThingId) -> Option<LastFoe> {
        let (me, senses) = (cx.world().thing(who)?, cx.senses(who).ok()?);
        let at = cx.living(foe).filter(|it| !it.is_contender()).map(|it| it.position());
        let Some(seen) = at.and_then(|at| senses.creature_at(at)) else {
            return me.memory::<LastFoe>().filter(|last| last.who == foe).cloned();
        };
        let is_trait =
            |kind: &Name| cx.content().condition(kind).is_some_and(|it| it.has(&self.traits));
        let traits = seen.conditions().iter().map(|it| it.kind.clone()).filter(is_trait);
        Some(LastFoe { who: foe, traits: traits.collect() })
    }
}
