//! The sheets of creatures, the hero among them.

use undelve_core::standard::{Mood, Odds, Prospect, Tell, Threat};
use undelve_core::{Catalogue, Sighting};

use super::Describer;
use crate::draw::text::{self, capital, labelled, prose, span, words};
use crate::draw::{Ink, Line, ink};

fn short(name: &str) -> &str {
    name.trim_start_matches("suit of ").trim_start_matches("pair of ")
}

/// "+2", "0" or "-1".
pub fn signed(n: i32) -> String {
    if n > 0 { format!("+{n}") } else { n.to_string() }
}

/// A creature's known traits and conditions on one line, with the turns that each has left.
pub fn conditions(creature: &Sighting, catalogue: &Catalogue) -> Option<Line> {
    let mut line = Line::default();
    for (name, ink, _) in statuses(creature, catalogue) {
        if let Some(last) = line.spans.last_mut() {
            last.content.to_mut().push_str(", ");
        }
        line.push_span(span(name, ink));
    }
    (line.width() > 0).then_some(line)
}

/// Each condition once: its name with its doses and turns, its colour, and its description.
fn statuses<'a>(creature: &Sighting, catalogue: &'a Catalogue) -> Vec<(String, Ink, &'a str)> {
    let all = creature.conditions();
    let firsts =
        all.iter().enumerate().filter(|(i, it)| all[..*i].iter().all(|e| e.kind != it.kind));
    let status = |(_, first): (usize, &undelve_core::Status)| {
        let doses = || all.iter().filter(|it| it.kind == first.kind);
        let entry = catalogue.get("condition", &first.kind);
        let look = entry.and_then(|it| it.look.as_ref());
        let mut name = look.map_or_else(|| words(&first.kind), |it| it.name().into());
        if doses().count() > 1 {
            name += &format!(" ×{}", doses().count());
        }
        if let Some(turns) = doses().filter_map(|it| it.turns).max() {
            name += &format!(" ({turns})");
        }
        let ink = look.map_or(ink::TEXT, |it| Ink::from(it.colour()).legible());
        (name, ink, entry.map_or("", |it| it.description.as_str()))
    };
    firsts.map(status).collect()
}

/// The chance of a blow, its damage, and how few such blows could kill.
fn prospect(who: &str, blow: &Prospect, victim: &Sighting, ink: Ink) -> [Line; 2] {
    let [least, most] = blow.damage;
    let damage = if least == most { most.to_string() } else { format!("{least}-{most}") };
    let fewest = victim.health().unsigned_abs().div_ceil(most.max(1).unsigned_abs());
    let mut remark = format!("  {} could kill", text::count(fewest, "hit"));
    remark.extend((blow.sidestep > 0).then(|| format!("; {}% are sidestepped", blow.sidestep)));
    [
        text::line(format!("{who} {}%, for {damage}", blow.percent()), ink),
        text::line(remark, ink::FAINT),
    ]
}

impl Describer<'_> {
    /// Strength, speed and armour, in one short line.
    pub fn stats(&self, creature: &Sighting) -> Line {
        let pair = |label: &str, value: String| {
            [span(format!("{label} "), ink::FAINT), span(value + "  ", ink::TEXT)]
        };
        let armour = Some(creature.stat("armour")).filter(|it| *it != 0);
        let stats = [
            Some(pair("Str", signed(creature.stat("strength")))),
            Some(pair("Spd", creature.stat("speed").to_string())),
            armour.map(|it| pair("Arm", it.to_string())),
        ];
        stats.into_iter().flatten().flatten().collect()
    }

    /// A word for how a creature stands toward the viewer.
    pub fn mood(&self, creature: &Sighting) -> (String, Ink) {
        let (word, ink) = match creature {
            it if it.is_foe() => ("hostile", ink::BAD),
            it if it.is_friend() => ("friend", ink::GOOD),
            it if it.has("rival") => ("rival", ink::GOLD),
            _ => ("peaceful", ink::FAINT),
        };
        (creature.fact::<Mood>().map_or_else(|| word.into(), |it| it.to_string()), ink)
    }

    /// The names of what a creature wears and wields.
    pub fn gear(&self, creature: &Sighting) -> Option<String> {
        let names: Vec<_> = creature.gear().iter().map(|it| short(it.look().name())).collect();
        (!names.is_empty()).then(|| names.join(", "))
    }

    /// All that is known of a creature.
    pub fn creature(&self, creature: &Sighting) -> Vec<Line> {
        let mut title = self.badge(creature.look());
        let (mood, ink) = if creature == self.view.me() {
            ("you".into(), ink::FAINT)
        } else {
            self.mood(creature)
        };
        title.push_span(span(format!("  {mood}"), ink));
        let health = format!("{}/{}", creature.health(), creature.max_health());
        let mut lines = vec![title, labelled("Health", health), self.stats(creature)];
        lines.extend(creature.fact::<Tell>().map(|it| text::line(it.to_string(), ink::GOLD)));
        let threat = "It is about to strike the red square.";
        lines.extend(creature.fact::<Threat>().map(|_| text::line(threat, ink::BAD)));
        if let Some(Odds { yours, theirs, .. }) = creature.fact() {
            lines.extend(prospect("Melee: you hit", &yours, creature, ink::GOOD));
            lines.extend(prospect("Melee: it hits", &theirs, self.view.me(), ink::BAD));
        }
        lines.extend(self.gear(creature).map(|it| labelled("Gear:", it)));
        lines.extend(self.conditions_explained(creature));
        lines.extend(
            self.entry_of(creature).into_iter().flat_map(|it| prose(&it.description, ink::FAINT)),
        );
        lines
    }

    /// The viewer's own stats, conditions and gear, each explained.
    pub fn hero(&self) -> Vec<Line> {
        let me = self.view.me();
        let mut lines = vec![text::heading("Stats")];
        for (stat, value) in me.sheet().stats() {
            let value = if stat == "health" {
                format!("{}/{value}", me.health())
            } else {
                value.to_string()
            };
            let help = self.catalogue.get("stat", stat).map_or("", |it| &it.description);
            let name = span(format!("{} {value}  ", capital(&words(stat))), ink::BRIGHT);
            lines.push(vec![name, span(help, ink::FAINT)].into());
        }
        if !me.conditions().is_empty() {
            lines.extend([Line::default(), text::heading("Conditions")]);
            lines.extend(self.conditions_explained(me));
        }
        for item in me.gear() {
            lines.push(Line::default());
            lines.extend(self.thing(item));
        }
        lines
    }

    fn conditions_explained(&self, creature: &Sighting) -> impl Iterator<Item = Line> {
        let explain = |(name, ink, help): (String, Ink, &str)| {
            Line::from(vec![span(capital(&name) + ": ", ink), span(help, ink::TEXT)])
        };
        statuses(creature, self.catalogue).into_iter().map(explain)
    }
}
