//! A verb that reads its arguments once.

use super::{Context, Forecaster, Senses, Verb};
use crate::action::{Arg, Rejection};
use crate::content::{Hints, Review};
use crate::id::ThingId;
use crate::world::Fault;

/// A [`Verb`] whose check gives a plan, so that performing it need not read the arguments again. It is
/// registered as any other.
///
/// ```
/// use undelve_core::*;
///
/// /// `do shove DIRECTION`
/// struct Shove;
///
/// impl PlannedVerb for Shove {
///     type Plan = (Point, Direction);
///
///     fn plan(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<Self::Plan, Rejection> {
///         let [Arg::Direction(way)] = args else { return Err(Rejection::refused("Say which way.")) };
///         let other = senses.glimpse_at(senses.position().step(*way));
///         other.map(|it| (it.at, *way)).ok_or_else(|| Rejection::refused("There is no one there."))
///     }
///
///     fn carry_out(&self, cx: &mut Context<'_>, _: ThingId, (at, way): Self::Plan) -> Result<u32, Fault> {
///         if let Some(other) = cx.world().creature_at(at).map(|it| it.id()) {
///             cx.push(other, way, 2)?;
///         }
///         Ok(TURN)
///     }
/// }
/// ```
#[expect(unused_variables, reason = "the defaults do nothing")]
pub trait PlannedVerb: Send + Sync + 'static {
    /// What the arguments come to.
    type Plan;

    /// As [`Verb::offer`].
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        vec![Vec::new()]
    }

    /// Reads the arguments, and judges whether the actor may try.
    ///
    /// # Errors
    /// The refusal. Having only [`Senses`], it can give nothing away.
    fn plan(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<Self::Plan, Rejection>;

    /// Does it, and returns the ticks that it takes at normal pace.
    ///
    /// # Errors
    /// If it asks for the impossible.
    fn carry_out(
        &self,
        cx: &mut Context<'_>,
        actor: ThingId,
        plan: Self::Plan,
    ) -> Result<u32, Fault>;

    /// As [`Verb::review`].
    fn review(&self, review: &mut Review<'_>) {}

    /// As [`Verb::hint`].
    fn hint(&self, name: &str, forecaster: &Forecaster<'_>, hints: &mut Hints) {}
}

impl<T: PlannedVerb> Verb for T {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        PlannedVerb::offer(self, senses)
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        self.plan(senses, args).map(drop)
    }

    fn perform(&self, cx: &mut Context<'_>, actor: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let plan =
            self.plan(&cx.senses(actor)?, args).map_err(|why| Fault::new(why.to_string()))?;
        self.carry_out(cx, actor, plan)
    }

    fn review(&self, review: &mut Review<'_>) {
        PlannedVerb::review(self, review);
    }

    fn hint(&self, name: &str, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        PlannedVerb::hint(self, name, forecaster, hints);
    }
}
