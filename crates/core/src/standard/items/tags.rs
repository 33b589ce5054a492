//! The tags and stats that this area's code reads. The content describes each.

pub(super) const ARMOUR: &str = "armour";
pub(super) const COINS: &str = "coins";
pub(super) const EVASION: &str = "evasion";
pub(super) const SHIELDING: &str = "shielding";
pub(super) const SPEED: &str = "speed";
pub(super) const STRENGTH: &str = "strength";

pub(super) const BARRIER: &str = "barrier";
pub(super) const FAMILIAR: &str = "familiar";
pub(super) const INGREDIENT: &str = "ingredient";
pub(super) const POTION: &str = "potion";
pub(super) const RARE: &str = "rare";
pub(super) const SUMMONED: &str = "summoned";
pub(super) const TOOL: &str = "tool";
pub(super) const UNIDENTIFIED: &str = "unidentified";

/// The slot whose item a blow is made with.
pub(super) const WEAPON: &str = "weapon";
