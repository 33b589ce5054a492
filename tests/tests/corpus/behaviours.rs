//! The logs would notice a change to any behaviour of the standard game.
//!
//! Each batch's `exercised.txt` cites, for a behaviour, an action that ends differently once that
//! behaviour does nothing, and the same for each switch once it is off. Features are left out, since a log starts after they have run.

use std::fs;
use std::path::PathBuf;

use serde::{Deserialize, Deserializer, de::IgnoredAny};
use undelve_core::*;

use crate::files;
use crate::logs::LOGS;

/// A line such as `effect heal won.log 12`.
pub struct Citation {
    behaviour: [String; 2],
    pub log: PathBuf,
    /// Counted from 1.
    pub action: usize,
}

pub fn citations() -> Vec<Citation> {
    let mut citations = Vec::new();
    for list in files("logs", "txt") {
        for line in fs::read_to_string(&list).unwrap().lines() {
            let [what, name, log, action] = line.split(' ').collect::<Vec<_>>().try_into().unwrap();
            citations.push(Citation {
                behaviour: [what.into(), name.into()],
                log: list.with_file_name(log),
                action: action.parse().unwrap(),
            });
        }
    }
    citations
}

/// Takes any parameters, and does nothing.
struct Inert;

impl<'de> Deserialize<'de> for Inert {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        IgnoredAny::deserialize(input).map(|_| Self)
    }
}

impl Strategy for Inert {
    fn choose(&self, _: &Senses<'_>, _: &mut Mind<'_>) -> Action {
        Action::Wait
    }
}

impl Verb for Inert {
    fn offer(&self, _: &Senses<'_>) -> Vec<Vec<Arg>> {
        Vec::new()
    }

    fn check(&self, _: &Senses<'_>, _: &[Arg]) -> Result<(), Rejection> {
        Ok(())
    }

    fn perform(&self, _: &mut Context<'_>, _: ThingId, _: &[Arg]) -> Result<u32, Fault> {
        Ok(TURN)
    }
}

impl Effect for Inert {
    fn apply(&self, _: &mut Context<'_>, _: Target) -> Result<(), Fault> {
        Ok(())
    }
}

impl Subsystem for Inert {
    fn interests(&self) -> Interests {
        Interests::new()
    }
}

type Behaviour = (&'static str, &'static str);

/// The same game, with one behaviour made inert or one switch off.
fn without((what, name): Behaviour, state: &GameState) -> GameState {
    let mut save = state.to_save();
    let registry = match what {
        "switch" => {
            let mut json = serde_json::to_value(save).unwrap();
            let switches = json.pointer_mut("/content/rules/switches");
            switches
                .and_then(|it| it.as_array_mut())
                .into_iter()
                .for_each(|all| all.retain(|it| it != name));
            save = serde_json::from_value(json).unwrap();
            standard::registry()
        }
        "strategy" => standard::registry().strategy::<Inert>(name),
        "verb" => standard::registry().verb::<Inert>(name),
        "effect" => standard::registry().effect::<Inert>(name),
        "subsystem" => standard::registry().subsystem::<Inert>(name),
        _ => panic!("a {what} is no behaviour"),
    };
    GameState::from_save(save, &registry).unwrap()
}

fn differ(one: &GameState, other: &GameState) -> bool {
    (one.world(), one.ledger()) != (other.world(), other.ledger())
}

fn matters(behaviour: Behaviour, Citation { log, action: number, .. }: &Citation) -> bool {
    let action = LOGS[log].log.actions().nth(number - 1).unwrap();
    // Unless it is used, history would only make saving and loading slow.
    let before = match (&LOGS[log].before[number], action) {
        (before, Action::Recall(_) | Action::Rewind(_)) => before.clone(),
        (before, _) => before.without_history(),
    };
    differ(&step(&before, action.clone()), &step(&without(behaviour, &before), action.clone()))
}

/// The line to cite for a behaviour, from the shortest log that has one.
fn search(behaviour: Behaviour) -> String {
    let mut logs: Vec<_> = LOGS.iter().map(|(file, it)| (file, &it.log)).collect();
    logs.sort_by_key(|(_, log)| log.len());
    let found = logs.into_iter().find_map(|(file, log)| {
        let mut changed = without(behaviour, log.start());
        let step = log.replay().map(Result::unwrap).find(|real| {
            changed = step(&changed, real.action.clone());
            differ(&changed, &real.state)
        })?;
        Some(format!("{} {}", file.file_name()?.display(), step.number))
    });
    let (what, name) = behaviour;
    format!("{what} {name} {}", found.as_deref().unwrap_or("is in no log, so record one"))
}

#[test]
fn together_the_logs_exercise_every_standard_behaviour_and_switch() {
    let (citations, mut uncited) = (citations(), Vec::new());
    let registry = standard::registry();
    let behaviours = registry.behaviours().filter(|(what, _)| *what != "feature");
    for behaviour in behaviours.chain(registry.switches().map(|name| ("switch", name))) {
        match citations.iter().find(|it| it.behaviour == <[_; 2]>::from(behaviour)) {
            Some(it) => assert!(matters(behaviour, it), "{behaviour:?} does nothing where cited"),
            None => uncited.push(search(behaviour)),
        }
    }
    assert!(uncited.is_empty(), "a new batch's exercised.txt needs:\n{}", uncited.join("\n"));
}

#[test]
#[ignore = "slow; .ci/run runs it"]
fn an_action_does_not_count_for_a_behaviour_that_has_no_part_in_it() {
    let citations = citations();
    let brewing = citations.iter().find(|it| it.behaviour == ["verb", "brew"]).unwrap();
    assert!(matters(("verb", "brew"), brewing) && !matters(("verb", "talk"), brewing));
}
