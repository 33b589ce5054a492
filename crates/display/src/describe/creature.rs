//! The sheets of creatures, the hero among them.

use undelve_core::content::{Colour, stat};
use undelve_core::show::{
    Line, Span, Stat, capital, heading, labelled, palette, prose, span, words,
};
use undelve_core::{Sighting, Status};

use super::{Describer, badge};

impl Describer<'_> {
    /// The stats that the game shows for a creature.
    pub fn stats(&self, creature: &Sighting) -> Vec<Stat> {
        self.game.presenter().stats(creature.sheet())
    }

    /// A word for how a creature stands toward the viewer.
    pub fn mood(&self, creature: &Sighting) -> Span {
        let usual = match creature {
            it if it.is_foe() => span("hostile", palette::BAD),
            it if it.is_friend() => span("friend", palette::GOOD),
            _ => span("neutral", palette::FAINT),
        };
        self.game.presenter().mood(creature, usual)
    }

    /// The names of what a creature wears and wields.
    pub fn gear(&self, creature: &Sighting) -> Option<String> {
        let names = creature.gear().iter().map(|it| it.look().name());
        let short =
            names.map(|it| it.trim_start_matches("suit of ").trim_start_matches("pair of "));
        Some(short.collect::<Vec<_>>().join(", ")).filter(|it| !it.is_empty())
    }

    /// A creature's known conditions on one line, with the turns that each has left.
    pub fn conditions(&self, creature: &Sighting) -> Option<Line> {
        let all = self.statuses(creature);
        let last = all.len().checked_sub(1)?;
        let named = |(place, (name, colour, _)): (usize, (String, Colour, &str))| {
            span(if place < last { name + ", " } else { name }, colour)
        };
        Some(all.into_iter().enumerate().map(named).collect())
    }

    /// All that is known of a creature.
    pub fn creature(&self, creature: &Sighting) -> Vec<Line> {
        let is_me = creature == self.view.me();
        let mood = if is_me { span("you", palette::FAINT) } else { self.mood(creature) };
        let mut lines = vec![
            badge(creature.look()).and(span(format!("  {}", mood.text), mood.colour)),
            labelled("Health", format!("{}/{}", creature.health(), creature.max_health())),
        ];
        lines.extend(Some(Stat::line(&self.stats(creature))).filter(|it| !it.spans.is_empty()));
        lines.extend(self.game.presenter().notes(creature, self.view, self.catalogue));
        lines.extend(self.gear(creature).map(|it| labelled("Gear:", it)));
        lines.extend(self.conditions_explained(creature));
        let entry = self.entry_of(creature);
        lines.extend(entry.into_iter().flat_map(|it| prose(&it.description, palette::FAINT)));
        lines
    }

    /// The viewer's own stats, conditions and gear, each explained.
    pub fn hero(&self) -> Vec<Line> {
        let me = self.view.me();
        let mut lines = vec![heading("Stats")];
        for (key, value) in me.sheet().stats() {
            let value = match key {
                stat::HEALTH => format!("{}/{value}", me.health()),
                _ => value.to_string(),
            };
            let help = self.catalogue.get("stat", key).map_or("", |it| &it.description);
            let name = span(format!("{} {value}  ", capital(&words(key))), palette::BRIGHT);
            lines.push(vec![name, span(help, palette::FAINT)].into());
        }
        if !me.conditions().is_empty() {
            lines.extend([Line::default(), heading("Conditions")]);
            lines.extend(self.conditions_explained(me));
        }
        for item in me.gear() {
            lines.push(Line::default());
            lines.extend(self.thing(item));
        }
        lines
    }

    fn conditions_explained(&self, creature: &Sighting) -> impl Iterator<Item = Line> {
        let explain = |(name, colour, help): (String, Colour, &str)| {
            Line::from(vec![span(capital(&name) + ": ", colour), span(help, palette::TEXT)])
        };
        self.statuses(creature).into_iter().map(explain)
    }

    /// Each condition once: its name with its doses and turns, its colour, and its description.
    fn statuses(&self, creature: &Sighting) -> Vec<(String, Colour, &str)> {
        let all = creature.conditions();
        let firsts =
            all.iter().enumerate().filter(|(i, it)| all[..*i].iter().all(|e| e.kind != it.kind));
        let status = |(_, first): (usize, &Status)| {
            let doses = || all.iter().filter(|it| it.kind == first.kind);
            let entry = self.catalogue.get("condition", &first.kind);
            let look = entry.and_then(|it| it.look.as_ref());
            let mut name = look.map_or_else(|| words(&first.kind), |it| it.name().into());
            if doses().count() > 1 {
                name += &format!(" ×{}", doses().count());
            }
            if let Some(turns) = doses().filter_map(|it| it.turns).max() {
                name += &format!(" ({turns})");
            }
            let colour = look.map_or(palette::TEXT, |it| palette::legible(it.colour()));
            (name, colour, entry.map_or("", |it| it.description.as_str()))
        };
        firsts.map(status).collect()
    }
}
