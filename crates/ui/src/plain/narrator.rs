//! What is said unasked. It is kept short, since a listener cannot skim.

use std::collections::BTreeSet;

use undelve_core::content::{Class, Look};
use undelve_core::show::{capital, count};
use undelve_core::{Outcome, Point, View};
use undelve_display::Describer;

use super::whereabouts::{sight, sights, threats};

/// The most new sights that are told at once.
const AT_ONCE: usize = 4;

/// Remembers what has been said, so as to say only what has changed.
#[derive(Default)]
pub struct Narrator {
    mentioned: BTreeSet<Mention>,
    threats: Vec<String>,
    health: i32,
    outcome: Option<Outcome>,
}

/// What makes a sight the same one again. Creatures move, and scenery may change its name.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Mention {
    Creature(String),
    Fixture(Point),
    Other(Point, String),
}

impl Narrator {
    /// How things stand. Unless the player has just `acted`, it is empty while nothing changes.
    pub fn situation(&mut self, words: &Describer<'_>, acted: bool) -> Vec<String> {
        let view = words.view;
        let fresh = self.outcome.replace(view.outcome().clone()).as_ref() != Some(view.outcome());
        if *view.outcome() != Outcome::Playing {
            return if fresh { ending(words) } else { Vec::new() };
        }
        let mut lines = self.novelties(view);
        let before = std::mem::replace(&mut self.threats, threats(words));
        let hurt = std::mem::replace(&mut self.health, view.me().health()) != self.health;
        if acted || fresh || hurt || before != self.threats {
            lines.extend(self.threats.iter().cloned());
            if self.threats.is_empty() && !before.is_empty() {
                lines.push("No threat is in sight.".into());
            }
            lines.extend(underfoot(view));
            lines.push(status(words));
        }
        lines
    }

    /// Of several new sights with one name, only the nearest is placed.
    fn novelties(&mut self, view: &View) -> Vec<String> {
        let mut new: Vec<(Point, &Look, usize)> = Vec::new();
        for (at, look) in sights(view) {
            let name = look.name().to_owned();
            let mention = match view.things_at(at).find(|it| it.look() == look) {
                _ if view.creature_at(at).is_some_and(|it| it.look() == look) => {
                    Mention::Creature(name)
                }
                Some(thing) if thing.class() != Class::Item => Mention::Fixture(at),
                _ => Mention::Other(at, name),
            };
            if self.mentioned.insert(mention) && at != view.position() {
                match new.iter_mut().find(|it| it.1.name() == look.name()) {
                    Some((.., others)) => *others += 1,
                    None => new.push((at, look, 0)),
                }
            }
        }
        let told = new.iter().take(AT_ONCE).map(|&(at, look, others)| match others {
            0 => format!("You see {}.", sight(view, at, look)),
            _ => format!("You see {}, and {others} more.", sight(view, at, look)),
        });
        told.chain((new.len() > AT_ONCE).then(|| "There is more: type look.".into())).collect()
    }
}

/// The turn, and the viewer's health and conditions.
pub fn status(words: &Describer<'_>) -> String {
    let me = words.view.me();
    let mut line = format!("Turn {}.", words.view.turn());
    if me.max_health() > 0 {
        line += &format!(" Health {} of {}.", me.health(), me.max_health());
    }
    let conditions = words.conditions(me);
    line.extend(conditions.map(|it| format!(" {}.", capital(&it.to_string()))));
    line
}

fn underfoot(view: &View) -> Option<String> {
    let here = sights(view).into_iter().filter(|(at, _)| *at == view.position());
    let names: Vec<_> = here.map(|(_, look)| look.counted(1)).collect();
    (!names.is_empty()).then(|| format!("Here: {}.", names.join(", ")))
}

fn ending(words: &Describer<'_>) -> Vec<String> {
    let view = words.view;
    let (Outcome::Doomed(name) | Outcome::Lost(name) | Outcome::Won(name)) = view.outcome() else {
        return Vec::new();
    };
    let score = words.score().map(|it| format!(", with {it}")).unwrap_or_default();
    let next = match view.recall_reach() {
        _ if view.outcome().is_over() => {
            format!("The game is over after {}{score}.", count(view.turn(), "turn"))
        }
        0 => "Only a recall can undo this; resign accepts it.".into(),
        reach => format!(
            "Type recall and up to {reach} to take that many turns back, past and a number to look \
             first, or resign."
        ),
    };
    vec![words.ending(name), next]
}
