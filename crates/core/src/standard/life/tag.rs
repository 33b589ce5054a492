//! The tags that creatures' behaviour turns on. Traits and moods grant them.

/// Terrain that nothing wild or hostile enters.
pub const SAFE: &str = "safe";
/// Attacks other kinds that it bumps into.
pub const WILD: &str = "wild";
/// Hunts contenders, whatever its strategy.
pub const FIERCE: &str = "fierce";
/// Hunts contenders at any range.
pub const RAGING: &str = "raging";
/// Fights the beast nearest to it.
pub const FEUDING: &str = "feuding";
/// Runs instead of fighting.
pub const MEEK: &str = "meek";
/// Is never enraged.
pub const IMPASSIVE: &str = "impassive";
/// Steps in half a turn.
pub const QUICK_FOOTED: &str = "quick-footed";
/// Strikes in half a turn.
pub const QUICK_HANDED: &str = "quick-handed";
/// Cannot walk, or often goes astray, and so cannot hurry.
pub const HINDERED: [&str; 2] = ["rooted", "reeling"];
/// Called up by another creature.
pub const SUMMONED: &str = "summoned";
/// The prize at the bottom of the dungeon.
pub const STONE: &str = "stone";
