//! Where two logs part, and what differs between two moments.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Display};

use serde::Serialize;
use undelve_core::show::count;
use undelve_core::{Action, GameState, Name, Outcome, Place, Point, Thing, World, harmless};

use crate::error::Error;
use crate::log::Log;
use crate::progress::Progress;
use crate::text::bare;

/// The first moment that two logs do not share.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parting {
    /// It is 0 if they start differently.
    pub moment: usize,
    /// Each log's action that leads to it, and its line; `None` at the start, or if the log has ended.
    pub actions: [Option<(usize, Action)>; 2],
    /// Each log's state at that moment, or its last.
    pub states: [GameState; 2],
}

/// Where two logs part; `None` if they are the same game. Comments, notes and the spelling of an
/// action do not count.
///
/// # Errors
///
/// If one diverges before that, or the progress is cancelled.
pub fn parting(a: &Log, b: &Log, progress: &Progress) -> Result<Option<Parting>, Error> {
    let first = a;
    let [mut a, mut b] = [a, b].map(|log| log.replay().reporting_to(progress));
    let (mut moment, mut actions, mut same) = (0, [None, None], a.state() == b.state());
    while same {
        let steps = [a.next().transpose()?, b.next().transpose()?];
        first.unless_cancelled(progress)?;
        same = match &steps {
            [None, None] => return Ok(None),
            [Some(a), Some(b)] => a.action == b.action || a.state == b.state,
            _ => false,
        };
        moment += 1;
        actions = steps.map(|step| step.map(|it| (it.line, it.action.clone())));
    }
    Ok(Some(Parting { moment, actions, states: [a.state().clone(), b.state().clone()] }))
}

/// One thing that differs between two states. It prints as a line, and is safe to show.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Difference {
    /// What it is about: `the game`, `goblin #12`.
    pub subject: String,
    /// How it differs: `health 8 -> 3`.
    pub change: String,
}

impl Display for Difference {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", harmless(&self.subject), harmless(&self.change))
    }
}

/// What differs from one state to another, in the game's words: the game as a whole first, then
/// contenders, other things and terrain. It is empty only if the states are equal.
pub fn differences(a: &GameState, b: &GameState) -> Vec<Difference> {
    let (old, new, mut found) = (a.world(), b.world(), Found::default());
    found.note("the game", changed(&game_traits(a), &game_traits(b)));
    found.note("the game", (a.ruleset() != b.ruleset()).then(|| "the content differs".into()));
    if (old.seed(), old.size()) != (new.seed(), new.size()) {
        // Nothing in one world is the same thing as anything in another.
        return found.0;
    }
    found.note("the world", changed(&memories(old.memories()), &memories(new.memories())));
    let learned = |state: &GameState| memories(state.ledger().memories());
    found.note("what is learned", changed(&learned(a), &learned(b)));
    let things = old.things().chain(new.things());
    let ids: BTreeSet<_> = things.map(|it| (!it.is_contender(), it.id())).collect();
    for (_, id) in ids {
        match (old.thing(id), new.thing(id)) {
            (Some(was), Some(is)) if was.kind() == is.kind() => {
                found.note(&name(is), changed(&thing_traits(a, was), &thing_traits(b, is)));
            }
            (was, is) => {
                was.inspect(|it| found.note(&name(*it), [format!("gone; it was {}", place(*it))]));
                is.inspect(|it| found.note(&name(*it), [format!("new, {}", place(*it))]));
            }
        }
    }
    found.note("terrain", terrain_changes(old, new));
    if found.0.is_empty() && a != b {
        found.note("the game", ["only the dice, the schedule or the history differ".into()]);
    }
    found.0
}

#[derive(Default)]
struct Found(Vec<Difference>);

impl Found {
    fn note(&mut self, subject: &str, changes: impl IntoIterator<Item = String>) {
        let difference = |change| Difference { subject: subject.into(), change };
        self.0.extend(changes.into_iter().map(difference));
    }
}

/// What can be said of something, by name, in the order in which to say it.
type Traits = Vec<(String, String)>;

fn said(name: &str, value: impl Display) -> (String, String) {
    (name.into(), value.to_string())
}

fn changed(old: &Traits, new: &Traits) -> Vec<String> {
    let value = |traits: &Traits, name: &str| {
        traits.iter().find(|(key, _)| key == name).map_or("none".into(), |(_, it)| it.clone())
    };
    let mut seen = BTreeSet::new();
    let names = old.iter().chain(new).map(|(name, _)| name).filter(|name| seen.insert(*name));
    let change = |name: &String| match (value(old, name), value(new, name)) {
        (was, is) if was == is => None,
        (was, is) if was.len() + is.len() > 120 => Some(format!("{name} differs")),
        (was, is) => Some(format!("{name} {was} -> {is}")),
    };
    names.filter_map(change).collect()
}

fn game_traits(state: &GameState) -> Traits {
    let outcome = match state.outcome() {
        Outcome::Doomed(ending) => format!("{ending}, unless recalled"),
        outcome => outcome.name().into(),
    };
    vec![
        said("seed", state.world().seed()),
        said("size", state.world().size()),
        said("turn", state.turn()),
        said("outcome", outcome),
        said("recalls", state.ledger().recalls()),
    ]
}

fn thing_traits(state: &GameState, thing: Thing<'_>) -> Traits {
    let mut traits = vec![said("place", place(thing)), said("health", thing.health())];
    traits.extend(thing.side().map(|side| said("side", side)));
    traits.extend(thing.strategy().map(|strategy| said("strategy", strategy)));
    let conditions: Vec<_> = thing.conditions().map(|it| it.kind()).collect();
    traits.extend((!conditions.is_empty()).then(|| said("conditions", conditions.join(", "))));
    let stat = |(name, value)| said(if name == "health" { "max-health" } else { name }, value);
    traits.extend(thing.sheet().stats().map(stat));
    if let Some(view) = thing.is_contender().then(|| state.view_of(thing.id())).flatten() {
        let size = view.map().size();
        let squares = size.depths().flat_map(|z| size.squares(z));
        traits
            .push(said("squares seen", squares.filter(|at| view.map().is_discovered(*at)).count()));
    }
    traits.extend(memories(thing.memories()));
    traits
}

/// One trait for each field of each memory.
fn memories(memories: BTreeMap<Name, serde_json::Value>) -> Traits {
    let fields = |(name, json): (Name, serde_json::Value)| match json.as_object() {
        Some(fields) if !fields.is_empty() => {
            fields.iter().map(|(key, it)| said(&format!("{name}.{key}"), bare(it))).collect()
        }
        _ => vec![said(&name, bare(&json))],
    };
    memories.into_iter().flat_map(fields).collect()
}

fn name(thing: Thing<'_>) -> String {
    format!("{} {}", thing.look().name(), thing.id())
}

fn place(thing: Thing<'_>) -> String {
    match (thing.place(), thing.holder()) {
        (Place::Worn(_), Some(wearer)) => format!("used by {}", name(wearer)),
        (_, Some(holder)) => format!("held by {}", name(holder)),
        (Place::Away(_), _) => "out of play".into(),
        _ => format!("at {}", thing.position()),
    }
}

fn terrain_changes(old: &World, new: &World) -> Vec<String> {
    let mut changes: BTreeMap<_, Vec<Point>> = BTreeMap::new();
    for at in new.terrain_changed_from(old) {
        let names = (old.terrain(at).look().name(), new.terrain(at).look().name());
        changes.entry(names).or_default().push(at);
    }
    let word = |((was, is), squares): ((&str, &str), Vec<Point>)| {
        let some: Vec<_> = squares.iter().take(4).map(Point::to_string).collect();
        let more = squares.len() - some.len();
        let rest =
            if more > 0 { format!(" and {}", count(more, "more square")) } else { String::new() };
        format!("{was} -> {is} at {}{rest}", some.join(" "))
    };
    changes.into_iter().filter(|((was, is), _)| was != is).map(word).collect()
}
