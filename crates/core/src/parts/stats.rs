//! Stats that are used as counters.

use undelve_core::{Context, Fault, ThingId};

/// Changes a stat as far as its limits allow, and returns how far that was. Unlike a plain
/// adjustment, what goes beyond a limit is not kept to set against later changes.
pub(super) fn shift(cx: &mut Context<'_>, who: ThingId, stat: &str, by: i32) -> Result<i32, Fault> {
    let before = cx.thing(who)?.stat(stat);
    cx.edit(who)?.adjust(stat, by)?;
    let moved = cx.thing(who)?.stat(stat) - before;
    if moved != by {
        cx.edit(who)?.adjust(stat, moved - by)?;
    }
    Ok(moved)
}
