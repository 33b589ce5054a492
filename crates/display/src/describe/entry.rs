//! Pages of the catalogue, and the sheets of items.

use undelve_core::content::{Class, Entry, stat};
use undelve_core::show::{Line, capital, grants, labelled, line, palette, prose, span, words};
use undelve_core::{Catalogue, Game, Sighting};

use super::{Describer, badge};

/// A page of help.
pub fn entry(entry: &Entry, catalogue: &Catalogue, game: &Game) -> Vec<Line> {
    if entry.section == "kit" {
        return kit(entry, catalogue, game);
    }
    let mut lines = vec![match &entry.look {
        Some(look) if entry.section != "condition" => badge(look),
        Some(look) => line(capital(look.name()), palette::BRIGHT),
        None => line(capital(&words(&entry.kind)), palette::BRIGHT),
    }];
    lines.extend(game.presenter().entry(entry));
    if entry.section == Class::Creature.section() {
        let stats = game.presenter().stats(&entry.sheet).into_iter();
        let stats: String = stats.map(|it| format!(", {} {}", words(&it.key), it.value)).collect();
        let health = entry.sheet.stat(stat::HEALTH);
        lines.push(line(format!("Health {health}{stats}"), palette::FAINT));
    }
    lines
}

/// A choice of starting gear, with all that each piece does.
pub fn kit(kit: &Entry, catalogue: &Catalogue, game: &Game) -> Vec<Line> {
    let mut lines: Vec<_> = prose(&kit.description, palette::GOLD).collect();
    for like in kit.notes.chunk_by(|a, b| a == b) {
        let Some(item) = catalogue.get("item", &like[0].1) else { continue };
        let Some(look) = &item.look else { continue };
        lines.extend([Line::default(), Line::badge(look, capital(&look.counted(like.len())))]);
        let summary = game.presenter().summary(item).into_iter();
        lines.extend(summary.map(|it| it.after(span("  ", palette::TEXT))));
    }
    lines
}

impl Describer<'_> {
    /// All that is known of an item, a trap or a piece of scenery.
    pub fn thing(&self, thing: &Sighting) -> Vec<Line> {
        let (mut lines, presenter) = (vec![badge(thing.look())], self.game.presenter());
        lines.extend(self.entry_of(thing).into_iter().flat_map(|it| presenter.entry(it)));
        lines.extend(presenter.notes(thing, self.view, self.catalogue));
        if thing.slot().is_some() && !thing.is_worn() {
            for other in self.view.me().gear().iter().filter(|it| it.slot() == thing.slot()) {
                let gives = self.entry_of(other).and_then(|it| grants(&it.grants));
                let gives = gives.and_then(|it| Some(format!(" ({})", it.spans.last()?.text)));
                let now = format!("{}{}", other.look().counted(1), gives.unwrap_or_default());
                lines.push(labelled("In use now:", now));
            }
        }
        lines
    }
}
