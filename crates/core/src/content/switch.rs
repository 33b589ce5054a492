//! The engine's own [rule switches](crate::Registry::switch), which every registry has.

/// Whoever finds the foot of the stairs taken comes out only where they could have walked from it.
pub const WALKABLE_LANDINGS: &str = "walkable-landings";
/// A contender's shot at a creature arrives before anyone else acts, unless it is homing.
pub const PROMPT_SHOTS: &str = "prompt-shots";
/// A [`Navigator`](crate::Navigator) minds harmful ground as it does a trap.
pub const WARY_ROUTES: &str = "wary-routes";

pub(crate) const ALL: [&str; 3] = [WALKABLE_LANDINGS, PROMPT_SHOTS, WARY_ROUTES];
