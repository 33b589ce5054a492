//! Whether the viewer is free to act at all.

use super::stop::Stop;
use crate::action::Action;
use crate::view::View;
use crate::world::Outcome;

/// The verbs to choose from, if the game lets the viewer neither move nor wait until one is done;
/// otherwise none.
pub fn compulsory(view: &View) -> Vec<&Action> {
    let legal = view.legal_actions();
    if legal.iter().any(|it| matches!(it, Action::Wait | Action::Move(_))) {
        return Vec::new();
    }
    legal.iter().filter(|it| matches!(it, Action::Do(_))).collect()
}

pub(super) fn check_free(view: &View) -> Result<(), Stop> {
    if !view.is_due() || *view.outcome() != Outcome::Playing {
        Err(Stop::NotDue)
    } else if !compulsory(view).is_empty() {
        Err(Stop::MustChoose)
    } else {
        Ok(())
    }
}
