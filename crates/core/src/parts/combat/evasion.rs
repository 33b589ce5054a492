//! Stepping out of a blow's way, which is easier with room to move.

use serde::Deserialize;
use undelve_core::attempt::Blow;
use undelve_core::content::{Look, OptionalStat, Sheet};
use undelve_core::event::Manner;
use undelve_core::{Context, Fault, Point, Thing, Witness};

use super::super::events::Sidestepped;
use super::super::ground;
use crate::parts::roles::Roles;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Evasion {
    /// No sidestep is likelier than this percent.
    most: u8,
    /// The defender's percent chance for each open square.
    stat: OptionalStat,
}

impl Evasion {
    /// Tries a sidestep. True if the defender has moved, and the blow is void.
    pub fn sidestep(&self, cx: &mut Context<'_>, blow: &Blow) -> Result<bool, Fault> {
        let (world, me) = (cx.world(), cx.thing(blow.defender)?);
        if self.stat.of(me.sheet()) <= 0 {
            return Ok(false);
        }
        let from = me.position();
        let open: Vec<_> = (from.neighbours().into_iter())
            .filter(|to| ground::is_safe(world, me, *to) && world.no_corner_between(from, *to))
            .collect();
        let percent = self.percent(me.sheet(), open.len()).into();
        let (source, look) = best_source(me, &self.stat);
        let event = Sidestepped {
            attacker: blow.attacker,
            defender: blow.defender,
            how: blow.how.clone(),
            source: source.into(),
            reason: look
                .map(Look::name)
                .or(self.stat.get().map(|it| it.as_str()))
                .unwrap_or_default()
                .into(),
            open: open.len() as u8,
            percent,
        };
        if percent == 0 || !cx.dice().chance(percent) {
            return Ok(false);
        }
        let Some(&to) = cx.dice().pick(&open) else { return Ok(false) };
        let moved = cx.move_to(blow.defender, to, Manner::Forced)?;
        if moved {
            cx.emit(event);
        }
        Ok(moved)
    }

    /// The chance as a witness would reckon it, from the squares that it knows to be open.
    pub fn known_percent(&self, witness: &Witness<'_>, defender: &Sheet, from: Point) -> u8 {
        if self.stat.of(defender) <= 0 {
            return 0;
        }
        let senses = witness.senses();
        let around = from.neighbours().map(|at| senses.terrain(at));
        let is_lost = senses.terrain(from).is_none_or(|it| it.is_solid());
        // They go clockwise, so the corners of a diagonal are the two beside it.
        let solid = |nth: usize| around[nth % 8].is_none_or(|it| it.is_solid());
        let open = from.neighbours().into_iter().enumerate().filter(|&(nth, to)| {
            around[nth].is_some_and(|it| ground::bears(it, defender))
                && !if nth % 2 == 1 { solid(nth + 7) || solid(nth + 1) } else { is_lost }
                && to != senses.position()
                && senses.glimpse_at(to).is_none()
                && !senses
                    .things_at(to)
                    .any(|it| ground::deters(Roles::of(senses.content()), it.class(), it.sheet()))
        });
        self.percent(defender, open.count())
    }

    fn percent(&self, defender: &Sheet, open: usize) -> u8 {
        (self.stat.of(defender) * open as i32).clamp(0, self.most.min(100).into()) as u8
    }
}

/// The gear or condition that grants the most evasion, or else the creature's own kind.
fn best_source<'a>(me: Thing<'a>, stat: &OptionalStat) -> (&'a str, Option<&'a Look>) {
    let gear = me.gear().map(|it| (it.prototype().grants(), it.kind(), it.look()));
    (me.conditions().map(|it| (it.grants(), it.kind(), it.look())).chain(gear))
        .filter(|(grants, ..)| stat.of(grants) > 0)
        .max_by_key(|(grants, ..)| stat.of(grants))
        .map_or((me.kind(), None), |(_, kind, look)| (kind, Some(look)))
}
