//! Pages of the catalogue, and the sheets of items.

use undelve_core::content::{Class, Entry, Sheet};
use undelve_core::{Catalogue, Sighting};

use super::{Describer, signed};
use crate::draw::text::{self, capital, labelled, prose, span, words};
use crate::draw::{Line, Theme, ink};

/// A page of help.
pub fn entry(entry: &Entry, catalogue: &Catalogue, theme: Theme) -> Vec<Line> {
    if entry.section == "kit" {
        return kit(entry, catalogue, theme);
    }
    let mut lines = vec![match &entry.look {
        Some(look) if entry.section != "condition" => {
            text::badge(look, capital(look.name()), theme)
        }
        Some(look) => text::line(capital(look.name()), ink::BRIGHT),
        None => text::line(capital(&words(&entry.kind)), ink::BRIGHT),
    }];
    lines.extend(body(entry));
    if entry.section == Class::Creature.section() {
        let stats = ["health", "strength", "speed", "armour"]
            .map(|stat| format!("{stat} {}", entry.sheet.stat(stat)));
        lines.push(text::line(capital(&stats.join(", ")), ink::FAINT));
    }
    lines
}

/// A choice of starting gear, with all that each piece does.
pub fn kit(kit: &Entry, catalogue: &Catalogue, theme: Theme) -> Vec<Line> {
    let mut lines: Vec<_> = prose(&kit.description, ink::GOLD).collect();
    for like in kit.notes.chunk_by(|a, b| a == b) {
        let Some(item) = catalogue.get("item", &like[0].1) else { continue };
        let Some(look) = &item.look else { continue };
        lines.push(Line::default());
        lines.push(text::badge(look, capital(&look.counted(like.len())), theme));
        lines.extend(abilities(item).into_iter().map(|mut line| {
            line.spans.insert(0, "  ".into());
            line
        }));
    }
    lines
}

fn body(entry: &Entry) -> Vec<Line> {
    let mut lines: Vec<_> = prose(&entry.description, ink::TEXT).collect();
    lines.extend(abilities(entry));
    let others = entry.notes.iter().filter(|it| !["passive", "active", "cost"].contains(&&*it.0));
    lines.extend(
        others.map(|(label, note)| labelled(&format!("{}:", capital(&words(label))), note)),
    );
    // A passive ability says what it gives.
    lines.extend(grants(&entry.grants).filter(|_| entry.notes.iter().all(|it| it.0 != "passive")));
    lines
}

fn abilities(entry: &Entry) -> Vec<Line> {
    let note = |label: &str| entry.notes.iter().find(|it| it.0 == label && !it.1.is_empty());
    let passive =
        note("passive").map(|it| vec![span("Passive: ", ink::GOOD), span(&it.1, ink::TEXT)]);
    let active = note("active").map(|it| {
        let cost = note("cost").map(|it| format!(" ({})", it.1));
        vec![
            span(format!("Active{}: ", cost.unwrap_or_default()), ink::TIME),
            span(&it.1, ink::TEXT),
        ]
    });
    passive.into_iter().chain(active).map(Line::from).collect()
}

fn grants(sheet: &Sheet) -> Option<Line> {
    let stats = sheet.stats().filter(|it| it.1 != 0);
    let all: Vec<_> = (stats.map(|(stat, n)| format!("{} {}", signed(n), words(stat))))
        .chain(sheet.tags().map(words))
        .collect();
    (!all.is_empty()).then(|| labelled("Gives:", all.join(", ")))
}

impl Describer<'_> {
    /// All that is known of an item, a trap or a piece of scenery.
    pub fn thing(&self, thing: &Sighting) -> Vec<Line> {
        let mut lines = vec![self.badge(thing.look())];
        lines.extend(self.entry_of(thing).into_iter().flat_map(body));
        lines.extend(self.entry_of(thing).into_iter().flat_map(|it| super::recipes_of(it, self)));
        if thing.slot().is_some() && !thing.is_worn() {
            let worn = self.view.me().gear().iter().filter(|it| it.slot() == thing.slot());
            for other in worn {
                let gives = self.entry_of(other).and_then(|it| grants(&it.grants));
                let gives = gives.and_then(|it| Some(format!(" ({})", it.spans.last()?.content)));
                let now = format!("{}{}", other.look().counted(1), gives.unwrap_or_default());
                lines.push(labelled("In use now:", now));
            }
        }
        lines
    }
}
