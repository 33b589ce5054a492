//! The verbs of alchemy and gear, as actions.

use undelve_core::{Action, Command, Point, Slot};

/// Drinks a potion. A potion of recall is drunk with [`Action::Recall`].
pub fn quaff(potion: Slot) -> Action {
    Command::new("quaff").with(potion).into()
}

/// Throws an item at a square. A potion splashes whoever it meets.
pub fn throw(item: Slot, at: Point) -> Action {
    Command::new("throw").with(item).with(at).into()
}

/// Uses the active ability of worn gear, or a tool, that is not aimed.
pub fn activate(item: Slot) -> Action {
    Command::new("use").with(item).into()
}

/// Uses an active ability on a square.
pub fn activate_at(item: Slot, at: Point) -> Action {
    Command::new("use").with(item).with(at).into()
}

/// Analyses a potion, on or next to a laboratory.
pub fn analyse(potion: Slot) -> Action {
    Command::new("analyse").with(potion).into()
}

/// Brews a kind of potion from a known recipe, on or next to a workbench.
pub fn brew(kind: &str) -> Action {
    Command::new("brew").with(kind).into()
}

/// Works a potion into a piece of gear, on or next to a workbench and with a catalyst in the pack.
pub fn infuse(potion: Slot, gear: Slot) -> Action {
    Command::new("infuse").with(potion).with(gear).into()
}
