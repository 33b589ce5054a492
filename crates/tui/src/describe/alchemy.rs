//! What a hero has learned of potions in this world.

use undelve_core::Name;
use undelve_core::content::Entry;
use undelve_core::standard::{KnownPotions, Recipes};

use super::Describer;
use crate::draw::text::{self, span};
use crate::draw::{Line, ink};

/// A recipe's ingredients, each with how many are in the pack.
pub fn ingredients(kinds: &[Name], words: &Describer<'_>) -> Vec<Line> {
    let line = |kind: &Name| {
        let mut line = words.badge(words.catalogue.get("item", kind)?.look.as_ref()?);
        line.push_span(match words.view.pack().iter().filter(|it| *kind == it.kind()).count() {
            0 => span("  you have none", ink::BAD),
            count => span(format!("  you have {count}"), ink::GOOD),
        });
        Some(line)
    };
    kinds.iter().filter_map(line).collect()
}

/// What is known of an entry of the catalogue, beyond what is true in every world.
pub fn learned(entry: &Entry, words: &Describer<'_>) -> Vec<Line> {
    let mut lines = Vec::new();

    let (potion, unidentified) = (entry.sheet.has("potion"), entry.sheet.has("unidentified"));
    if let Some(known) =
        words.view.fact::<KnownPotions>().filter(|_| potion && !entry.sheet.has("recall"))
    {
        let sentence =
            match known.iter().find(|(kind, look)| entry.kind == *kind || entry.kind == *look) {
                Some((kind, _)) if unidentified => {
                    name(kind, words).map(|it| format!("In this world it is {it}."))
                }
                Some(_) => Some("You know it by sight.".into()),
                None if unidentified => None,
                None => Some("You do not know what it looks like yet.".into()),
            };
        lines.extend(sentence.map(|it| text::line(it, ink::TIME)));
    }
    lines.extend(recipes_of(entry, words));
    lines
}

/// The known recipe for a potion, or those that an ingredient goes into.
pub fn recipes_of(entry: &Entry, words: &Describer<'_>) -> Vec<Line> {
    let mut lines = Vec::new();
    let recipes = words.view.fact::<Recipes>().filter(|_| entry.section == "item");
    if let Some(kinds) = recipes.as_ref().and_then(|it| it.get(&entry.kind)) {
        lines.push(text::line("Its recipe:", ink::TIME));
        lines.extend(ingredients(kinds, words));
    }
    let uses = recipes.iter().flat_map(Recipes::iter).filter(|it| it.1.contains(&entry.kind));
    let uses: Vec<_> = uses.filter_map(|(potion, _)| name(potion, words)).collect();
    lines.extend(
        (!uses.is_empty())
            .then(|| text::line(format!("It goes into {}.", uses.join(", ")), ink::TIME)),
    );
    lines
}

fn name(kind: &str, words: &Describer<'_>) -> Option<String> {
    Some(words.catalogue.get("item", kind)?.look.as_ref()?.counted(1))
}
