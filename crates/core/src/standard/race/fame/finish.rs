//! Announcing milestones, and ending the race when someone stands in town with full fame.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use undelve_core::content::{Content, EndingName, Review};
use undelve_core::event::Moved;
use undelve_core::{
    Context, Event, Facts, Fault, Happening, Interests, PlainSteps, Scene, Subsystem, Thing,
    ThingId, Witness, World,
};

use super::leaderboard::{Leaderboard, teams};
use super::renown::{FULL, Renown, are_a_team};
use super::{TOWN, stone};

/// Someone's fame passed a mark that everyone hears of.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Milestone {
    /// A rival, or the hero who stands for the party.
    pub who: ThingId,
    /// The mark, in percent. At 100, only the walk to town is left.
    pub fame: u32,
}

impl Happening for Milestone {
    const KIND: &'static str = "milestone";
    const FIELDS: Option<&[&str]> = Some(&["who", "fame"]);

    fn scene(&self) -> Scene {
        let scene = Scene::new().by(self.who).announced();
        if self.fame == FULL { scene.variant("full") } else { scene.gossip() }
    }
}

#[derive(Deserialize)]
pub(super) struct Finish {
    /// Announced on the way to 100, which always is.
    milestones: BTreeSet<u32>,
    /// The turns between announcing a rival's full fame and letting them claim it.
    notice: u32,
    won: EndingName,
    outraced: EndingName,
}

impl Subsystem for Finish {
    fn interests(&self) -> Interests {
        Interests::new().every(1).event::<Moved>()
    }

    fn plain_steps(&self, _: &Content) -> PlainSteps {
        PlainSteps::none()
    }

    /// A quick hero is due again before the turn is out, and should not have to wait for it.
    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        let (world, Some(&Moved { who, .. })) = (cx.world(), event.get()) else { return Ok(()) };
        let hero = cx.living(who).filter(|it| it.hero().is_some());
        if hero.is_some_and(|it| claims(world, it)) { cx.end(&self.won) } else { Ok(()) }
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        if self.announce(cx)? < FULL {
            return Ok(());
        }
        let world = cx.world();
        let heralded = |rival| {
            let (mark, since) = Renown::of(world, rival).milestone;
            mark == FULL && world.turn() >= since.saturating_add(self.notice.into())
        };
        let claimants = world.contenders().filter(|it| claims(world, *it));
        let winners = claimants.filter(|it| it.hero().is_some() || heralded(*it));
        match winners.map(|it| it.hero().is_some()).max() {
            Some(true) => cx.end(&self.won),
            Some(false) => cx.end(&self.outraced),
            None => Ok(()),
        }
    }

    fn inform(&self, witness: &Witness<'_>, facts: &mut Facts) {
        if witness.thing().is_contender() {
            facts.add(Leaderboard::for_viewer(witness.world(), witness.thing()));
        }
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("milestones");
    }
}

impl Finish {
    /// Returns the highest mark that anyone holds. Losing the Stone lowers a mark, so that taking
    /// it again is announced again.
    fn announce(&self, cx: &mut Context<'_>) -> Result<u32, Fault> {
        let (world, turn) = (cx.world(), cx.world().turn());
        let (bearer, mut highest, mut moves) = (stone::bearer(world), 0, Vec::new());
        for team in teams(world) {
            let (renown, bearer) =
                (Renown::of(world, team), bearer.filter(|it| are_a_team(*it, team)));
            let mark = match renown.fame(bearer.is_some()) {
                FULL => FULL,
                fame => self.milestones.iter().rfind(|it| **it <= fame).copied().unwrap_or(0),
            };
            highest = highest.max(mark);
            if mark != renown.milestone.0 {
                moves.push((bearer.unwrap_or(team).id(), mark, mark > renown.milestone.0));
            }
        }
        for (who, mark, rose) in moves {
            Renown::change(cx, who, |renown| renown.milestone = (mark, turn))?;
            if rose {
                cx.emit(Milestone { who, fame: mark });
            }
        }
        Ok(highest)
    }
}

/// The Stone counts only in its bearer's hands: a teammate in town cannot claim with it.
fn claims(world: &World, who: Thing<'_>) -> bool {
    (Renown::of(world, who).earned() == FULL
        || stone::bearer(world).is_some_and(|it| it.id() == who.id()))
        && who.is_standing()
        && world.terrain(who.position()).has(TOWN)
}
