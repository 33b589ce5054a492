//! Has every behaviour of a ruleset review its parameters.

use super::ruleset::Bound;
use super::{Registry, Ruleset};
use crate::content::{Findings, Override, Path, Reading, Review, Warning};
use crate::data::{Name, suggestion};

/// The blanks that an event's scene fills.
const ROLES: [&str; 3] = ["actor", "target", "item"];

impl Ruleset {
    /// What in the content will not play as it is written, or is never used. Mistakes come first,
    /// and a user's files before the [built-in](crate::Sources::built_in) ones.
    ///
    /// It reads the content again, so takes about as long as making the ruleset did.
    pub fn warnings(&self) -> Vec<Warning> {
        let (mut tree, reading) = (self.content().tree.clone(), Reading::default());
        tree.label(&Path::default());
        let bound = Bound::new(&tree, &self.0.sources, self.registry(), &reading);
        let mut findings = Findings::new(&bound.content);
        let features = bound.features.iter().map(|it| (&it.name, &it.feature));
        section(&mut findings, "feature", features, |it, review| it.review(review));
        let subsystems = bound.subsystems.iter().map(|it| (&it.name, &it.subsystem));
        section(&mut findings, "subsystem", subsystems, |it, review| it.review(review));
        section(&mut findings, "strategy", bound.strategies.iter(), |it, review| it.review(review));
        section(&mut findings, "verb", bound.verbs.iter(), |it, review| it.review(review));
        for (list, effects) in reading.effects.borrow().iter().zip(&bound.effects) {
            for (node, (_, effect)) in list.items().iter().zip(effects) {
                findings.review(node, |review| effect.review(review));
            }
        }
        for (key, node) in tree.get("wording").and_then(|it| it.entries()).into_iter().flatten() {
            findings.review(node, |review| wording(key, self.registry(), review));
        }
        findings.finish(&bound.sources, &reading)
    }

    /// What the user's files change in the files before them, and what built-in files that follow
    /// change in theirs, in order of file and line.
    pub fn overrides(&self) -> Vec<Override> {
        let mut overrides = self.0.sources.overrides();
        // The first to give a value to a game of one's own overrides nothing.
        overrides.retain(|it| self.0.sources.has_built_in() || it.before().is_some());
        overrides
    }
}

fn section<'a, T>(
    findings: &mut Findings<'_>,
    section: &str,
    behaviours: impl Iterator<Item = (&'a Name, T)>,
    review: impl Fn(T, &mut Review<'_>),
) {
    let entries = findings.entries(section);
    for (name, behaviour) in behaviours {
        if let Some(node) = entries.get(name) {
            findings.review(node, |it| review(behaviour, it));
        }
    }
}

fn wording(key: &str, registry: &Registry, review: &mut Review<'_>) {
    let kind = key.split_once('.').map_or(key, |(kind, _)| kind);
    let template = review.content().wording.get(key);
    let Some((template, fields)) = template.zip(registry.event_fields(kind)) else { return };
    let mut known: Vec<_> = ROLES.to_vec();
    known.extend(fields.iter().filter(|field| !ROLES.contains(field)));
    for blank in template.blanks().filter(|blank| !known.contains(blank)) {
        let mut hint = suggestion(blank, known.iter().copied());
        if hint.is_empty() {
            hint = format!("; it has {}", known.join(", "));
        }
        review.warn("text", format!("the event has no {{{blank}}}{hint}"));
    }
}
