//! The tags that creatures' behaviour turns on. Traits and moods grant them.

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
