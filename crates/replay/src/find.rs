//! The moments at which something holds.

use undelve_core::GameState;

use crate::divergence::Divergence;
use crate::log::Log;
use crate::progress::Progress;

/// Each moment of a log whose state is `wanted`, with that state, from moment 0 on. It plays only as
/// far as it is asked to, and ends with the [`Divergence`] if it comes to one. It ends early if the
/// progress is cancelled.
///
/// [`Query::holds`](crate::Query::holds) makes a condition out of text.
pub fn find<'a>(
    log: &'a Log,
    mut wanted: impl FnMut(&GameState) -> bool + 'a,
    progress: &Progress,
) -> impl Iterator<Item = Result<(usize, GameState), Divergence>> + 'a {
    let steps =
        log.replay().reporting_to(progress).map(|step| step.map(|it| (it.number, it.state)));
    let moments = [Ok((0, log.start().clone()))].into_iter().chain(steps);
    moments.filter(move |moment| moment.as_ref().map_or(true, |(_, state)| wanted(state)))
}
