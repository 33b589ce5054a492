//! A blow between contenders starts a feud, which cools once the blows stop.

use serde::{Deserialize, Serialize};
use undelve_core::content::{SideName, SubsystemName};
use undelve_core::event::{Hit, Missed};
use undelve_core::{
    Alarm, Context, Event, Fault, Happening, Interests, Memory, Name, Scene, Subsystem, TURN,
    Thing, ThingId,
};

use super::rival;

/// A rival and another contender came to blows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Quarrelled {
    /// Who struck first.
    pub who: ThingId,
    /// Who was struck at.
    pub with: ThingId,
}

impl Happening for Quarrelled {
    const KIND: &'static str = "quarrelled";
    const FIELDS: Option<&[&str]> = Some(&["who", "with"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).to(self.with).fight(self.who)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Feud {
    with: Name,
    until: u64,
}

impl Memory for Feud {
    const NAME: &'static str = "feud";
}

impl Feud {
    /// The name that the other goes by.
    pub fn with(&self) -> &str {
        &self.with
    }
}

#[derive(Deserialize)]
pub(super) struct Feuds {
    /// This subsystem's own key, for its alarms.
    wakes: SubsystemName,
    /// How long a feud outlasts its last blow.
    turns: u32,
    /// A rival's side in a feud with a hero, which makes walking into them an attack.
    hostile: SideName,
    /// Their side otherwise.
    usual: SideName,
}

impl Subsystem for Feuds {
    fn interests(&self) -> Interests {
        Interests::new().event::<Hit>().event::<Missed>()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let hit = event.get::<Hit>().map(|it| (it.attacker, it.defender));
        let blow = hit.or(event.get::<Missed>().map(|it| (it.attacker, it.defender)));
        let Some((Some(who), with)) = blow else { return Ok(()) };
        let contends = |id| cx.living(id).is_some_and(|it| it.is_contender());
        if who != with && contends(who) && contends(with) {
            let began = [self.embroil(cx, who, with)?, self.embroil(cx, with, who)?];
            if began.contains(&true) {
                cx.emit(Quarrelled { who, with });
            }
        }
        Ok(())
    }

    fn wake(&self, cx: &mut Context<'_>, alarm: &Alarm) -> Result<(), Fault> {
        let cooled = |it: &Thing<'_>| {
            it.memory::<Feud>().is_some_and(|feud| feud.until <= cx.world().turn())
        };
        if let Some(who) = alarm.thing().and_then(|it| rival(cx.world(), it)).filter(cooled) {
            cx.edit(who.id())?.forget::<Feud>().set_side(&self.usual)?;
        }
        Ok(())
    }
}

impl Feuds {
    /// Sets a rival against another contender. True if they were at peace.
    fn embroil(&self, cx: &mut Context<'_>, who: ThingId, with: ThingId) -> Result<bool, Fault> {
        let Some(me) = rival(cx.world(), who) else { return Ok(false) };
        let (began, other) = (me.memory::<Feud>().is_none(), cx.thing(with)?);
        let until = cx.world().turn() + u64::from(self.turns);
        let (feud, hero) = (Feud { with: other.look().name().into(), until }, other.hero());
        cx.edit(who)?.remember(feud);
        if hero.is_some() {
            cx.edit(who)?.set_side(&self.hostile)?;
        }
        cx.set_alarm(self.turns.saturating_mul(TURN), Alarm::new(&self.wakes).about(who))?;
        Ok(began)
    }
}
