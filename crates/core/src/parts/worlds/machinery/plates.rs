//! Plates, which work what they are linked to once a creature stands on every one of them.

use serde::Deserialize;
use undelve_core::content::{Consequence, Part, tag};
use undelve_core::{Context, Effect, Fault, Forecaster, Target, ThingId};

use super::levers::{Linkage, Worked, shift};
use crate::parts::events::Pressed;

/// On scenery: it can be linked as a lever is.
#[derive(Debug, Deserialize)]
pub struct Plate(bool);

impl Part for Plate {
    const NAME: &'static str = "plate";
}

impl Plate {
    pub fn is_set(&self) -> bool {
        self.0
    }
}

/// For a plate's `on_enter`. Stepping off undoes nothing, so no one can be shut in.
#[derive(Deserialize)]
pub(super) struct Press {}

impl Effect for Press {
    fn apply(&self, cx: &mut Context<'_>, target: Target) -> Result<(), Fault> {
        let linkage = target.with.and_then(|plate| cx.world().thing(plate)?.memory::<Linkage>());
        let Some((who, linkage)) = target.who.zip(linkage.cloned()) else { return Ok(()) };
        for link in linkage.links {
            let holding = link.levers.iter().filter(|plate| is_held(cx, **plate)).count();
            cx.emit(Pressed { who, holding, needed: link.levers.len() });
            for at in link.squares.into_iter().filter(|_| holding == link.levers.len()) {
                if let Some(to) = shift(cx, at, true)? {
                    cx.emit(Worked { who, at, to: to.into() });
                }
            }
        }
        Ok(())
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        Vec::new()
    }
}

fn is_held(cx: &Context<'_>, plate: ThingId) -> bool {
    let on_it = cx.world().thing(plate).and_then(|it| cx.world().creature_at(it.position()));
    on_it.is_some_and(|it| !it.has(tag::FLIER))
}
