//! What gear does, and the list of abilities.

use undelve_core::content::{Catalogue, Entry};
use undelve_core::show::{
    self, Choice, Line, Menu, MenuRow, capital, count, entry_body, palette, span,
};
use undelve_core::{Action, Sighting, Stack, View};

use super::super::{Abilities, activate, activate_at};

/// Those that cannot be used now are listed too, and the game says why when one is chosen.
pub fn abilities(view: &View, _: &Catalogue) -> Result<Menu, String> {
    let row = |Stack { slot, item, count: number, .. }: Stack<'_>| {
        let uses = |it: &&Action| matches!(it, Action::Do(command) if command.verb() == "use");
        let legal = view.legal_actions().iter().filter(uses).find(|it| it.slot() == Some(slot));
        let abilities =
            item.fact::<Abilities>().filter(|_| item.is_worn() || item.slot().is_none());
        let aim = view.foes().chain(view.creatures()).next().map(Sighting::position);
        let choice = match (legal, abilities.as_ref().map(|it| it.range), aim) {
            (Some(action), ..) => Choice::Aim(action.clone()),
            (None, None, _) => return None,
            (None, Some(0), _) => Choice::Act(activate(slot)),
            (None, _, Some(aim)) => Choice::Aim(activate_at(slot, aim)),
            (None, _, None) => Choice::Act(activate_at(slot, view.position())),
        };
        let name = abilities.as_ref().and_then(|it| Some(it.active.split_once(": ")?.0.to_owned()));
        let name = name.unwrap_or_else(|| capital(&item.look().counted(number)));
        let colour = if legal.is_some() { palette::BRIGHT } else { palette::FAINT };
        let cost = abilities.and_then(|it| match (it.ready_in, it.cost) {
            (0, 0) => None,
            (0, cost) => Some(count(cost, "coin")),
            (turns, _) => Some(format!("in {}", count(turns, "turn"))),
        });
        let cost = cost.map(|it| span(format!("  {it}"), palette::FAINT));
        let label = Line::badge(item.look(), "").and(span(name, colour)).and(cost);
        Some(MenuRow::new(label, choice).item(slot))
    };
    let rows: Vec<_> = view.stacks().into_iter().filter_map(row).collect();
    if rows.is_empty() {
        return Err("You have no ability or tool to use.".into());
    }
    Ok(Menu::new(format!("Use what? You have {}", count(view.me().stat("coins"), "coin")), rows))
}

/// An entry's description, then its abilities, then its other notes.
pub fn entry(entry: &Entry) -> Vec<Line> {
    let mut lines =
        entry_body(entry, |label| !["passive", "active", "cost", "rest"].contains(&label));
    // A passive ability says what it gives.
    if entry.notes.iter().any(|it| it.0 == "passive") && show::grants(&entry.grants).is_some() {
        lines.pop();
    }
    let described = entry.description.trim().lines().count();
    lines.splice(described..described, summary(entry));
    lines
}

/// An item's passive and active abilities.
pub fn summary(item: &Entry) -> Vec<Line> {
    let note = |label: &str| item.notes.iter().find(|it| it.0 == label && !it.1.is_empty());
    let ability = |title: String, colour, text: &str| {
        Line::from(vec![span(title + ": ", colour), span(text, palette::TEXT)])
    };
    let rest = note("rest").map(|it| format!(", rests {}", it.1)).unwrap_or_default();
    let cost = note("cost").map(|it| format!(" ({}{rest})", it.1)).unwrap_or_default();
    let passive = note("passive").map(|it| ability("Passive".into(), palette::GOOD, &it.1));
    let active = note("active").map(|it| ability(format!("Active{cost}"), palette::TIME, &it.1));
    passive.into_iter().chain(active).collect()
}
