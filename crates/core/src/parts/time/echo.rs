//! The erased self, as a body that does again what the hero did.

use serde::{Deserialize, Serialize};
use undelve_core::assist::EchoPath;
use undelve_core::attempt::Blow;
use undelve_core::content::{Class, KindName, OptionalTag, Review, StatName};
use undelve_core::event::{Hit, Manner, Missed, Recalled};
use undelve_core::{
    Command, Context, Event, Facts, Fault, Interests, Memory, Name, Point, Recall, Subsystem,
    Thing, ThingId, Witness,
};

use super::script::{Deed, Deeds, Move, Script};
use crate::parts::events::{Echoed, Faded, Sidestepped};
use crate::parts::worlds::Pulled;

/// On a foe: the square of the echo that it takes for a hero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(in super::super) struct Lure(pub Point);

impl Memory for Lure {
    const NAME: &'static str = "lure";
}

#[derive(Deserialize)]
pub(super) struct Echo {
    kind: KindName,
    /// The most turns that it repeats.
    turns: u32,
    /// The stats that it has from its hero.
    #[serde(default)]
    copies: Vec<StatName>,
    /// The turns that it will wait, in all, for heroes to get out of its way.
    patience: u32,
    /// From how far it draws foes.
    draws: u32,
    /// The tag of foes that are not taken in.
    #[serde(default)]
    ignored_by: OptionalTag,
    /// The verb that pulls a lever.
    pull: Option<Name>,
}

/// What comes of one move.
enum Attempted {
    Done,
    HeldUp,
    Impossible,
}

impl Subsystem for Echo {
    fn interests(&self) -> Interests {
        let blows = Interests::new().event::<Hit>().event::<Missed>().event::<Sidestepped>();
        blows.event::<Pulled>().event::<Recalled>().recalls().every(1)
    }

    /// Any echo of the earlier world is left in the new script, to be dismissed.
    fn recall(&self, recall: &mut Recall<'_>) {
        let Script { body, lured, .. } = recall.earlier().memory().cloned().unwrap_or_default();
        recall.remember(Script { body, lured, ..Script::of(recall, self.turns) });
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if event.get::<Recalled>().is_some() {
            let mut script: Script = cx.world().memory().cloned().unwrap_or_default();
            if let Some(body) = script.body.take().filter(|it| cx.living(*it).is_some()) {
                cx.destroy(body)?;
            }
            self.draw_foes(cx, &mut script)?;
            cx.remember(script);
        } else if let Some((hero, deed)) = deed_in(cx, event) {
            let (who, kept) =
                (hero.id(), cx.content().recall_turns().min(self.turns.saturating_mul(8)));
            let deeds =
                hero.memory().unwrap_or(&Deeds::default()).and(cx.world().turn(), deed, kept);
            cx.edit(who)?.remember(deeds);
        }
        Ok(())
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        let Some(mut script) = cx.world().memory::<Script>().filter(|it| it.of.is_some()).cloned()
        else {
            return Ok(());
        };
        let lives = script.body.is_none_or(|body| cx.living(body).is_some());
        let next = script.moves.front().copied().filter(|_| lives);
        match next.map(|next| self.make(cx, &mut script, next)).transpose()? {
            Some(Attempted::Done) => _ = script.moves.pop_front(),
            Some(Attempted::HeldUp) if script.waited < self.patience => script.waited += 1,
            failure => {
                if let Some(who) = script.body.filter(|it| cx.living(*it).is_some()) {
                    cx.emit(Faded { who, early: failure.is_some() });
                    cx.destroy(who)?;
                }
                script = Script { lured: script.lured, ..Script::default() };
            }
        }
        self.draw_foes(cx, &mut script)?;
        cx.remember(script);
        Ok(())
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        let me = witness.thing();
        if me.hero().is_some() {
            let own = witness.world().memory::<Script>().filter(|it| it.of == Some(me.id()));
            facts.add(EchoPath(own.iter().flat_map(|it| &it.moves).map(|it| it.to).collect()));
        }
    }

    fn review(&self, review: &mut Review<'_>) {
        review.of_class("kind", Class::Creature);
        review.at_least("turns", 1);
    }
}

impl Echo {
    fn make(
        &self,
        cx: &mut Context<'_>,
        script: &mut Script,
        Move { to, deed }: Move,
    ) -> Result<Attempted, Fault> {
        let terrain = cx.terrain(to);
        match cx.world().creature_at(to) {
            Some(it) if Some(it.id()) == script.body => {}
            Some(it) if it.hero().is_some() => return Ok(Attempted::HeldUp),
            Some(_) => return Ok(Attempted::Impossible),
            None => {
                if let Some(open) = terrain.opens_to().filter(|_| terrain.key().is_none()) {
                    cx.set_terrain(to, open)?;
                }
                if !(cx.world().is_vacant(to) && self.go(cx, script, to)?) {
                    return Ok(Attempted::Impossible);
                }
            }
        }
        let done = match script.body.filter(|it| cx.living(*it).is_some()).zip(deed) {
            Some((body, Deed::Blow { whom, at })) => strike(cx, body, whom, at)?,
            Some((body, Deed::Pull(at))) => self.pull(cx, body, at)?,
            None => true,
        };
        Ok(if done { Attempted::Done } else { Attempted::Impossible })
    }

    /// Moves it to a vacant square, or has it appear there.
    fn go(&self, cx: &mut Context<'_>, script: &mut Script, to: Point) -> Result<bool, Fault> {
        if let Some(body) = script.body {
            let is_step = cx.thing(body)?.position().neighbours().contains(&to);
            return cx.move_to(body, to, if is_step { Manner::Step } else { Manner::Forced });
        }
        let Some(hero) = script.of.and_then(|it| cx.world().thing(it)) else { return Ok(false) };
        let (of, sheet) = (hero.id(), hero.sheet().clone());
        let who = cx.spawn(&self.kind, to)?;
        for stat in &self.copies {
            let lack = sheet.stat(stat) - cx.thing(who)?.stat(stat);
            cx.edit(who)?.adjust(stat, lack)?;
        }
        cx.edit(who)?.set_health(i32::MAX);
        cx.emit(Echoed { who, of });
        script.body = Some(who);
        Ok(true)
    }

    fn pull(&self, cx: &mut Context<'_>, body: ThingId, lever: Point) -> Result<bool, Fault> {
        let Some(verb) = &self.pull else { return Ok(true) };
        let way = cx.thing(body)?.position().direction_to(lever);
        cx.command(body, &way.into_iter().fold(Command::new(verb), Command::with))
    }

    fn draw_foes(&self, cx: &mut Context<'_>, script: &mut Script) -> Result<(), Fault> {
        for who in std::mem::take(&mut script.lured) {
            if cx.living(who).is_some() {
                cx.edit(who)?.forget::<Lure>();
            }
        }
        let Some(body) = script.body.and_then(|it| cx.living(it)) else { return Ok(()) };
        let is_drawn =
            |it: &Thing<'_>| it.is_foe_of(body) && !self.ignored_by.is_on(it) && it.notices(body);
        let at = body.position();
        script.lured =
            cx.world().creatures_near(at, self.draws).filter(is_drawn).map(|it| it.id()).collect();
        script
            .lured
            .iter()
            .try_for_each(|who| cx.edit(*who).map(|mut it| _ = it.remember(Lure(at))))
    }
}

/// A hero's blow at a neighbour, or their pull of a lever.
fn deed_in<'a>(cx: &'a Context<'_>, event: &Event) -> Option<(Thing<'a>, Deed)> {
    let hero = |who| cx.living(who).filter(|it| it.hero().is_some());
    if let Some(&Pulled { who, lever, .. }) = event.get() {
        return Some((hero(who)?, Deed::Pull(cx.world().thing(lever)?.position())));
    }
    let (attacker, whom, how) = (event.get::<Hit>().map(|it| (it.attacker, it.defender, &it.how)))
        .or_else(|| event.get::<Missed>().map(|it| (it.attacker, it.defender, &it.how)))
        .or_else(|| event.get::<Sidestepped>().map(|it| (it.attacker, it.defender, &it.how)))?;
    let hero = hero(attacker.filter(|_| how == Blow::MELEE)?)?;
    Some((hero, Deed::Blow { whom, at: cx.world().thing(whom)?.position() }))
}

/// Strikes the same creature if it is in reach, or else any foe on the square where that one stood.
fn strike(cx: &mut Context<'_>, body: ThingId, whom: ThingId, at: Point) -> Result<bool, Fault> {
    let (world, me) = (cx.world(), cx.thing(body)?);
    let is_in_reach = |it: &Thing<'_>| {
        me.position().neighbours().contains(&it.position())
            && world.no_corner_between(me.position(), it.position())
            && it.hero().is_none()
    };
    let other = world.creature_at(at).filter(|it| it.is_foe_of(me));
    match cx.living(whom).filter(is_in_reach).or(other.filter(is_in_reach)).map(|it| it.id()) {
        Some(target) => cx.strike(Blow::new(body, target, Blow::MELEE)).map(|_| true),
        None => Ok(false),
    }
}
