//! What a hero has learned of potions in this world, and the page of recipes.

use undelve_core::content::{Catalogue, Entry, Look};
use undelve_core::show::{Choice, Line, Menu, MenuRow, capital, line, palette, prose, span};
use undelve_core::{Name, Navigator, View};

use super::super::{KnownPotions, Recipes, brew};

/// Every known recipe, those that can be brewed first. Choosing one brews it, or walks to a workbench.
pub fn recipes(view: &View, catalogue: &Catalogue) -> Result<Menu, String> {
    let has_all = |needs: &[Name]| needs.iter().all(|kind| held(kind, view) > 0);
    let recipes = view.fact::<Recipes>().unwrap_or_default();
    let mut known: Vec<_> = recipes.iter().collect();
    known.sort_by_key(|(_, needs)| !has_all(needs));
    let is_bench = |at| view.map().fixtures_at(at).any(|it| it.kind() == "workbench");
    let (here, bench) = (view.position(), Navigator::new(view).search(is_bench));
    let far = bench.map(|it| it.goal()).filter(|at| at.z != here.z || at.distance(here) > 1);
    let row = |(potion, needs): (&str, &[Name])| {
        let (entry, brewing) = (catalogue.get("item", potion)?, Choice::Act(brew(potion)));
        let (state, colour, advice, choice) = match far {
            _ if view.legal_actions().contains(&brew(potion)) => {
                ("brew", palette::GOOD, "Choose it to brew it.", brewing)
            }
            _ if !has_all(needs) => ("", palette::FAINT, "You lack an ingredient.", brewing),
            Some(at) => {
                let advice = match at.z == here.z {
                    true => "Choose it to walk to the nearest workbench.",
                    false => {
                        "Choose it to walk to the nearest workbench, which is on another level."
                    }
                };
                ("ready", palette::GOLD, advice, Choice::Travel(at))
            }
            None => {
                let advice = "Brewing takes a workbench, and room in your pack.";
                ("ready", palette::GOLD, advice, brewing)
            }
        };
        let label = badge(entry.look.as_ref()?).and(span(format!("  {state}"), colour));
        let mut detail: Vec<_> = prose(&entry.description, palette::TEXT).collect();
        detail.push(Line::default());
        detail.extend(ingredients(needs, view, catalogue));
        detail.extend([Line::default(), line(advice, colour)]);
        Some(MenuRow::new(label, choice).detail(detail))
    };
    let rows: Vec<_> = known.into_iter().filter_map(row).collect();
    if rows.is_empty() {
        return Err("You know no recipes. Analysing a potion at a laboratory teaches one.".into());
    }
    Ok(Menu::new("Recipes", rows))
}

/// What is known of an entry of the catalogue, beyond what is true in every world.
pub fn learned(entry: &Entry, view: &View, catalogue: &Catalogue) -> Vec<Line> {
    if entry.section != "item" {
        return Vec::new();
    }
    let is_secret = entry.sheet.has("potion") && !entry.sheet.has("recall");
    let unidentified = entry.sheet.has("unidentified");
    let sentence = view.fact::<KnownPotions>().filter(|_| is_secret).and_then(|known| match known
        .iter()
        .find(|(kind, look)| entry.kind == *kind || entry.kind == *look)
    {
        Some((kind, _)) if unidentified => {
            Some(format!("In this world it is {}.", look(kind, catalogue)?.counted(1)))
        }
        Some(_) => Some("You know it by sight.".into()),
        None if unidentified => None,
        None => Some("You do not know what it looks like yet.".into()),
    });
    let sentence = sentence.map(|it| line(it, palette::TIME));
    sentence.into_iter().chain(recipes_of(&entry.kind, view, catalogue)).collect()
}

/// The known recipe for a potion, or those that an ingredient goes into.
pub fn recipes_of(item: &str, view: &View, catalogue: &Catalogue) -> Vec<Line> {
    let (mut lines, recipes) = (Vec::new(), view.fact::<Recipes>().unwrap_or_default());
    if let Some(needs) = recipes.get(item) {
        lines.push(line("Its recipe:", palette::TIME));
        lines.extend(ingredients(needs, view, catalogue));
    }
    let uses = recipes.iter().filter(|(_, needs)| needs.iter().any(|it| it == item));
    let uses: Vec<_> = uses.filter_map(|(it, _)| Some(look(it, catalogue)?.counted(1))).collect();
    if !uses.is_empty() {
        lines.push(line(format!("It goes into {}.", uses.join(", ")), palette::TIME));
    }
    lines
}

/// Each with how many are in the pack.
fn ingredients(needs: &[Name], view: &View, catalogue: &Catalogue) -> Vec<Line> {
    let row = |kind: &Name| {
        Some(badge(look(kind, catalogue)?).and(match held(kind, view) {
            0 => span("  you have none", palette::BAD),
            count => span(format!("  you have {count}"), palette::GOOD),
        }))
    };
    needs.iter().filter_map(row).collect()
}

fn held(kind: &str, view: &View) -> usize {
    view.pack().iter().filter(|it| it.kind() == kind).count()
}

fn look<'a>(kind: &str, catalogue: &'a Catalogue) -> Option<&'a Look> {
    catalogue.get("item", kind)?.look.as_ref()
}

fn badge(look: &Look) -> Line {
    Line::badge(look, capital(look.name()))
}
