//! The effects that bring an element or a gas to a square.

use serde::Deserialize;
use undelve_core::content::{Consequence, Review};
use undelve_core::{Context, Effect, Fault, Forecaster, Name, Point, Target, ThingId, sight};

use super::gases;
use super::table::Fumes;

/// Squares meet an element.
pub(in super::super) struct Exposure {
    pub squares: Vec<Point>,
    pub element: Name,
    pub by: Option<ThingId>,
}

/// A gas is let out.
pub(in super::super) struct Leak {
    pub at: Point,
    pub gas: Fumes,
    pub by: Option<ThingId>,
}

/// Brings an element to the squares around one. Anything solid gives shelter.
#[derive(Deserialize)]
pub(super) struct Expose {
    with: Name,
    #[serde(default)]
    radius: u8,
}

impl Effect for Expose {
    fn apply(&self, cx: &mut Context<'_>, Target { at, by, .. }: Target) -> Result<(), Fault> {
        let reach = i32::from(self.radius);
        let around =
            (-reach..=reach).flat_map(|dy| (-reach..=reach).map(move |dx| at.offset(dx, dy)));
        let squares =
            around.filter(|to| sight::sees(at, *to, |at| !cx.terrain(at).is_solid())).collect();
        bring_about(cx, Exposure { squares, element: self.with.clone(), by })
    }

    fn review(&self, review: &mut Review<'_>) {
        review.within("radius", 0..=sight::MAX_RADIUS.cast_signed());
    }

    fn forecast(&self, _: &Forecaster<'_>) -> Vec<Consequence> {
        vec![Consequence::Expose { element: self.with.clone(), radius: self.radius.into() }]
    }
}

#[derive(Deserialize)]
#[serde(transparent)]
pub(super) struct Release(Fumes);

impl Effect for Release {
    fn apply(&self, cx: &mut Context<'_>, Target { at, by, .. }: Target) -> Result<(), Fault> {
        bring_about(cx, Leak { at, gas: self.0.clone(), by })
    }

    fn review(&self, review: &mut Review<'_>) {
        review.percent("chance");
    }

    fn forecast(&self, forecaster: &Forecaster<'_>) -> Vec<Consequence> {
        let (gas, radius) = (Name::clone(&self.0.gas), gases::radius(self.0.volume.get()));
        let then = forecaster.content().terrain(&gas).map(|it| forecaster.of(it.effects()));
        let then = then.unwrap_or_default();
        let burst = Consequence::Burst { radius, spares_user: false, spares_friends: false, then };
        vec![Consequence::Release { gas, radius }, burst]
    }
}

/// One of those, once every other subsystem has had its say, whatever their order.
pub(super) struct Settled<T>(pub T);

fn bring_about<T: 'static>(cx: &mut Context<'_>, attempt: T) -> Result<(), Fault> {
    cx.attempt(attempt)?.map_or(Ok(()), |it| cx.attempt(Settled(it)).map(drop))
}
