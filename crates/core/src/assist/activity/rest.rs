//! Waiting until healed, for as long as that is safe and does any good.

use super::super::outlook::Outlook;
use super::super::stop::Stop;
use crate::action::Action;
use crate::content::Mending;
use crate::geometry::Point;
use crate::view::Sighting;

/// Resting gives up after so many turns that healed nothing.
const FRUITLESS: u32 = 60;
/// A foe that has not stirred for so many turns is not going to leave.
const SETTLED: u32 = 4;

#[derive(Clone, Debug, Default)]
pub(super) struct Resting {
    /// The actions since health last rose.
    unhealed: u32,
    /// Where the nearest foe was, and for how many actions it has been there.
    watcher: Option<(Point, u32)>,
}

impl Resting {
    /// `before` is the viewer's health before the last action, if there has been one.
    pub fn next(&mut self, outlook: &Outlook<'_>, before: Option<i32>) -> Result<Action, Stop> {
        let (me, recovering) = (outlook.view.me(), outlook.is_recovering());
        let healed = before.is_some_and(|before| me.health() > before);
        self.unhealed = if healed || recovering { 0 } else { self.unhealed + 1 };
        if me.health() >= me.max_health() && !recovering {
            return Err(if before.is_some() { Stop::Rested } else { Stop::NoNeed });
        } else if let Some(foe) = outlook.threats().first() {
            return Err(Stop::Threatened(foe.look().counted(1)));
        } else if let Some(hazard) = outlook.danger(outlook.here) {
            return Err(Stop::Unsafe(hazard.definite()));
        }
        let watcher = outlook.view.foes().find(|foe| match outlook.view.hints().mending {
            Mending::Unwatched => true,
            Mending::AmongPeaceable => outlook.tolerance(foe).is_none(),
            Mending::Always => false,
        });
        match watcher {
            Some(foe) if !recovering && !healed && self.stays(outlook, foe) => {
                Err(Stop::Watched(foe.look().counted(1)))
            }
            _ if self.unhealed > FRUITLESS => Err(Stop::Fruitless),
            _ => Ok(Action::Wait),
        }
    }

    /// Whether a foe that keeps wounds from mending is there to stay. One that roams is waited out.
    fn stays(&mut self, outlook: &Outlook<'_>, foe: &Sighting) -> bool {
        let still = self.watcher.filter(|(at, _)| *at == foe.position()).map_or(0, |(_, n)| n + 1);
        self.watcher = Some((foe.position(), still));
        let roams = outlook.tolerance(foe).is_some();
        !roams || still >= SETTLED || self.unhealed > FRUITLESS
    }
}
