//! What infused gear does, and the list of what could be infused.

use undelve_core::content::Catalogue;
use undelve_core::parts::Moment;
use undelve_core::show::{Choice, Line, Menu, MenuRow, capital, line, palette, prose, span};
use undelve_core::{Action, Arg, Sighting, View};

use super::super::Infusion;

/// The tags of potions that act on the wearer.
const HELPFUL: [&str; 4] = ["heals", "cures", "boon", "escape"];

/// Each potion that could go into each piece of gear, with what would come of it.
pub fn infusions(view: &View, catalogue: &Catalogue) -> Result<Menu, String> {
    let (mut rows, mut last) = (Vec::<MenuRow>::new(), None);
    for action in view.legal_actions() {
        let Action::Do(command) = action else { continue };
        let ("infuse", [Arg::Slot(potion), Arg::Slot(slot)]) = (command.verb(), command.args())
        else {
            continue;
        };
        let Some((potion, gear)) = view.item(*potion).zip(view.item(*slot)) else { continue };
        if last.replace(*slot) != Some(*slot) {
            rows.push(line(capital(gear.look().name()), palette::FAINT).into());
        }
        let label = Line::badge(potion.look(), "")
            .and(span(capital(potion.look().name()), palette::BRIGHT));
        let detail = gear.fact::<Infusion>().map(|it| nature(it.moment, potion.kind(), catalogue));
        rows.push(
            MenuRow::new(label, Choice::Act(action.clone())).detail(detail.unwrap_or_default()),
        );
    }
    if rows.is_empty() {
        return Err("Infusing takes a workbench, a catalyst, a potion that you know, and gear that you wear.".into());
    }
    Ok(Menu::new("Infuse which gear with what?", rows))
}

/// What the potion in a piece of gear does.
pub fn notes(gear: &Sighting, catalogue: &Catalogue) -> Vec<Line> {
    match gear.fact() {
        Some(Infusion { moment, potion: Some(potion), .. }) => nature(moment, &potion, catalogue),
        _ => Vec::new(),
    }
}

fn nature(moment: Moment, potion: &str, catalogue: &Catalogue) -> Vec<Line> {
    let Some(entry) = catalogue.get("item", potion) else { return Vec::new() };
    let (when, place) = match moment {
        Moment::OnHit => ("When you hit", "splashes the foe"),
        Moment::WhenHit => ("When you are hit", "splashes the foe"),
        _ => ("When you step with a foe in sight", "splashes the square that you leave"),
    };
    let does = if HELPFUL.iter().any(|tag| entry.sheet.has(tag)) { "works on you" } else { place };
    let rule = format!("{when}, a little of the potion {does}. It then rests for a few turns.");
    let quiet =
        (moment == Moment::OnStep).then_some("Cold and water reach the ground at every step.");
    let rules =
        [line(rule, palette::GOOD)].into_iter().chain(quiet.map(|it| line(it, palette::GOOD)));
    rules.chain(prose(&entry.description, palette::FAINT)).collect()
}
