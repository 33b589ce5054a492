//! Creatures that make more creatures, always up to a limit.

use serde::{Deserialize, Serialize};
use undelve_core::content::{Class, KindName, Review, stat};
use undelve_core::{
    Context, Effect, Fault, Happening, Memory, Name, Point, Scene, Target, ThingId,
};

use crate::parts::placement;
use crate::parts::roles::Roles;

/// Those that a creature has called up and that were alive when it last did so.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Brood(Vec<ThingId>);

impl Memory for Brood {
    const NAME: &'static str = "brood";
}

/// A creature called up another, or split in two.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Summoned {
    /// The summoner.
    pub who: ThingId,
    /// The new creature.
    pub minion: ThingId,
    /// Its prototype, and the variant of the wording.
    pub kind: Name,
}

impl Happening for Summoned {
    const KIND: &'static str = "summoned";
    const FIELDS: Option<&[&str]> = Some(&["who", "minion", "kind"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).to(self.minion).variant(&self.kind)
    }
}

/// Calls up a creature beside the target square, unless the summoner has `most` alive already.
#[derive(Deserialize)]
pub(super) struct Summon {
    kind: KindName,
    most: u8,
}

impl Effect for Summon {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let Some(me) = target.by.or(target.who).and_then(|it| cx.living(it)) else { return Ok(()) };
        let (who, mut brood) = (me.id(), me.memory::<Brood>().cloned().unwrap_or_default());
        brood.0.retain(|minion| cx.living(*minion).is_some());
        if brood.0.len() < self.most.into()
            && let Some(minion) = call_up(cx, who, &self.kind, target.at)?
        {
            brood.0.push(minion);
            cx.edit(who)?.remember(brood);
        }
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.of_class("kind", Class::Creature);
        review.at_least("most", 1);
    }
}

/// A creature shares its health with a copy of itself, unless either would have under `least`.
#[derive(Deserialize)]
pub(super) struct Split {
    least: u16,
}

impl Effect for Split {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let me = target.who.and_then(|it| cx.living(it)).filter(|it| !it.is_contender());
        let Some(me) = me.filter(|it| it.health() / 2 >= i32::from(self.least.max(1))) else {
            return Ok(());
        };
        let (who, kind, health, most) =
            (me.id(), Name::from(me.kind()), me.health(), me.max_health());
        let Some(copy) = call_up(cx, who, &kind, target.at)? else { return Ok(()) };
        // The most that they can heal to is shared too, or healing would make for endless copies.
        let excess = cx.thing(copy)?.max_health() - most / 2;
        cx.edit(copy)?.adjust(stat::HEALTH, -excess)?.set_health(health / 2);
        cx.edit(who)?.set_health(health - health / 2).adjust(stat::HEALTH, -(most / 2))?;
        Ok(())
    }

    fn review(&self, review: &mut Review<'_>) {
        review.at_least("least", 1);
    }
}

fn call_up(
    cx: &mut Context<'_>,
    who: ThingId,
    kind: &str,
    near: Point,
) -> Result<Option<ThingId>, Fault> {
    let mut squares = near.neighbours().to_vec();
    squares.retain(|at| {
        placement::fits(cx.world(), kind, *at) && cx.world().no_corner_between(near, *at)
    });
    let Some(&at) = cx.dice().pick(&squares) else { return Ok(None) };
    let minion = cx.spawn(kind, at)?;
    if let Some(tag) = Roles::of(cx.content()).summoned.get() {
        cx.edit(minion)?.set_tag(tag, true)?;
    }
    cx.emit(Summoned { who, minion, kind: kind.into() });
    Ok(Some(minion))
}
