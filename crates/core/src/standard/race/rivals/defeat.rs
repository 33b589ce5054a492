//! A beaten rival drops their pack, and later comes back to town a little tougher.

use serde::{Deserialize, Serialize};
use undelve_core::content::{StatName, SubsystemName};
use undelve_core::event::Died;
use undelve_core::{
    Alarm, Context, Event, Fault, Happening, Interests, NameMap, Scene, Subsystem, TURN, ThingId,
};

use super::super::tactics::Agenda;
use super::rival;

/// A rival fell, and is out of the race for a while.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RivalBeaten {
    /// The rival.
    pub who: ThingId,
    /// The layer on which their pack now lies.
    pub depth: i32,
}

impl Happening for RivalBeaten {
    const KIND: &'static str = "rival-beaten";
    const FIELDS: Option<&[&str]> = Some(&["who", "depth"]);

    fn scene(&self) -> Scene {
        let variant = if self.depth == 0 { "surface" } else { "below" };
        Scene::new().by(self.who).announced().variant(variant).gossip()
    }
}

/// A beaten rival is back in town, with their fame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RivalReturned {
    /// The rival.
    pub who: ThingId,
}

impl Happening for RivalReturned {
    const KIND: &'static str = "rival-returned";
    const FIELDS: Option<&[&str]> = Some(&["who"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).announced().gossip()
    }
}

#[derive(Deserialize)]
pub(super) struct Defeat {
    /// This subsystem's own key, for its alarms.
    wakes: SubsystemName,
    /// The turns until a beaten rival returns.
    away: u32,
    /// What each return adds for good. It makes up for the lost pack, and sees that the race ends.
    hardening: NameMap<StatName, i32>,
}

impl Subsystem for Defeat {
    fn interests(&self) -> Interests {
        Interests::new().event::<Died>()
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let Some(&Died { who, at, .. }) = event.get() else { return Ok(()) };
        let Some(beaten) = rival(cx.world(), who) else { return Ok(()) };
        let pack: Vec<_> = beaten.contents().map(|it| it.id()).collect();
        cx.emit(RivalBeaten { who, depth: at.z });
        cx.set_alarm(self.away.saturating_mul(TURN), Alarm::new(&self.wakes).about(who))?;
        pack.into_iter().try_for_each(|item| cx.put(item, at).map(|_| ()))
    }

    fn wake(&self, cx: &mut Context<'_>, alarm: &Alarm) -> Result<(), Fault> {
        let beaten = alarm.thing().and_then(|who| rival(cx.world(), who));
        let Some(beaten) = beaten.filter(|it| it.health() == 0) else { return Ok(()) };
        let (who, mut agenda) =
            (beaten.id(), beaten.memory::<Agenda>().cloned().unwrap_or_default());
        agenda.start_afresh(agenda.deepest(), cx.world().turn());
        let mut rival = cx.edit(who)?;
        rival.remember(agenda);
        for (stat, gain) in &self.hardening {
            rival.adjust(stat, *gain)?;
        }
        cx.revive(who, cx.world().start())?;
        cx.emit(RivalReturned { who });
        Ok(())
    }
}
