//! Double move and double attack: one sort of action, and only that, takes half a turn.

use serde::Deserialize;
use undelve_core::attempt::Blow;
use undelve_core::event::Manner;
use undelve_core::{Action, Arg, Command, Context, Direction, Fault, Rejection, Senses};
use undelve_core::{TURN, ThingId, Verb};

use crate::parts::roles::Roles;

pub(super) const VERB: &str = "hurry";

/// The same step or blow in half the time, if the creature is quick at those.
pub fn hurried(senses: &Senses<'_>, action: Action) -> Action {
    let roles = Roles::of(senses.content());
    let way = match action {
        Action::Move(way) if roles.quick_footed.is_on(senses) => way,
        Action::Attack(way) if roles.quick_handed.is_on(senses) => way,
        _ => return action,
    };
    let hurried = Command::new(VERB).with(way).into();
    if senses.check(&hurried).is_ok() { hurried } else { action }
}

/// `do hurry DIRECTION`.
#[derive(Deserialize)]
pub(super) struct Hurry;

impl Verb for Hurry {
    fn offer(&self, _: &Senses<'_>) -> Vec<Vec<Arg>> {
        Vec::new()
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        let &[Arg::Direction(way)] = args else {
            return Err(Rejection::refused("Name a direction."));
        };
        senses.check(&Action::Attack(way))?;
        let roles = Roles::of(senses.content());
        let quick = match strikes(senses, way) {
            true => roles.quick_handed.is_on(senses),
            false => roles.quick_footed.is_on(senses) && senses.can_step(way),
        };
        let quick = quick && !roles.hindered.iter().any(|it| senses.has(it));
        if quick { Ok(()) } else { Err(Rejection::refused("You are not that quick.")) }
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let &[Arg::Direction(way)] = args else { return Ok(TURN) };
        let to = cx.thing(who)?.position().step(way);
        match cx.world().creature_at(to).map(|it| it.id()) {
            Some(other) if strikes(&cx.senses(who)?, way) => {
                cx.strike(Blow::new(who, other, Blow::MELEE))?;
            }
            Some(_) => {}
            None => _ = cx.move_to(who, to, Manner::Step)?,
        }
        Ok(TURN / 2)
    }
}

fn strikes(senses: &Senses<'_>, way: Direction) -> bool {
    senses.glimpse_at(senses.position().step(way)).is_some()
}
