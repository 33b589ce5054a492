//! Why things happened: each step's choices, rolls and events, with nothing hidden.

use std::fmt;

use serde::Serialize;
use undelve_core::event::Trace;
use undelve_core::{Action, Event, Name, ThingId, harmless, trace_step};

use crate::log::Step;
use crate::text::{bare, flatten};
use crate::viewpoint::Viewpoint;

/// One step, explained. It prints as a heading and a line for each choice and event.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Explanation {
    at: usize,
    line: usize,
    /// The turn in which the action was taken.
    turn: u64,
    action: Action,
    trace: Vec<Beat>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Beat {
    #[serde(flatten)]
    what: What,
    /// The rolls since the beat before.
    rolls: Vec<Roll>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum What {
    Choice {
        who: Named,
        strategy: Name,
        action: Action,
        refused: Option<String>,
    },
    Event {
        kind: &'static str,
        text: String,
        cast: Vec<Named>,
        fields: serde_json::Value,
    },
    /// Rolls that nothing came of.
    Nothing,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Named {
    id: ThingId,
    name: Name,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
struct Roll {
    least: i32,
    most: i32,
    result: i32,
}

/// Takes a step of a [replay](crate::Log::replay) again, and explains all of it or one creature's part.
pub fn explain(step: &Step<'_>, who: Viewpoint) -> Explanation {
    let traced = trace_step(&step.before, step.action.clone()).map(|(_, trace)| trace);
    let everyone = who == Viewpoint::Everything;
    let (mut trace, mut rolls) = (Vec::new(), Vec::new());
    for item in traced.unwrap_or_default() {
        let what = match item {
            Trace::Rolled(range, result) => {
                rolls.push(Roll { least: *range.start(), most: *range.end(), result });
                continue;
            }
            Trace::Chose { who: id, name, strategy, action, refused, .. } => {
                let refused = refused.map(|why| why.to_string());
                let choice = What::Choice { who: Named { id, name }, strategy, action, refused };
                (everyone || who.id(&step.state) == Some(id)).then_some(choice)
            }
            Trace::Happened(event, text) if who.takes_part(&step.state, &event) => {
                let (cast, fields) = (cast(&event, step), event.to_json());
                Some(What::Event { kind: event.kind(), text, cast, fields })
            }
            _ => None,
        };
        let rolls = std::mem::take(&mut rolls);
        trace.extend(what.map(|what| Beat { what, rolls }));
    }
    trace.extend((everyone && !rolls.is_empty()).then_some(Beat { what: What::Nothing, rolls }));
    let (at, line, turn) = (step.number, step.line, step.before.turn());
    Explanation { at, line, turn, action: step.action.clone(), trace }
}

impl Explanation {
    /// Whether there is nothing to tell but the action.
    pub fn is_empty(&self) -> bool {
        self.trace.is_empty()
    }
}

/// The things in an event's scene, which are among the numbers in its fields.
fn cast(event: &Event, step: &Step<'_>) -> Vec<Named> {
    let (scene, fields) = (event.scene(), event.to_json());
    let numbers = flatten("", &fields).into_iter().filter_map(|(_, value)| value.as_u64());
    let mut ids: Vec<_> = numbers.filter_map(|it| it.try_into().ok()).map(ThingId::new).collect();
    ids.retain(|id| scene.involves(*id));
    ids.sort_unstable();
    ids.dedup();
    let thing = |id| step.state.world().thing(id).or_else(|| step.before.world().thing(id));
    ids.into_iter()
        .filter_map(|id| Some(Named { id, name: thing(id)?.look().name().into() }))
        .collect()
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { at, line, turn, action, trace } = self;
        write!(f, "action {at} (line {line}, turn {turn}): {action}")?;
        trace.iter().try_for_each(|beat| write!(f, "\n  {}", harmless(&beat.to_string())))
    }
}

impl fmt::Display for Beat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.what {
            What::Choice { who, strategy, action, refused } => {
                write!(f, "{who} chooses `{action}` by the strategy {strategy}")?;
                refused.iter().try_for_each(|why| write!(f, ", and waits instead: {why}"))?;
            }
            What::Event { kind, text, cast, fields } => {
                write!(f, "  {kind}:{}{text}", if text.is_empty() { "" } else { " " })?;
                for (key, value) in flatten("", fields) {
                    write!(f, " {key}={}", bare(value))?;
                }
                cast.iter().try_for_each(|named| write!(f, " [{named}]"))?;
            }
            What::Nothing => f.write_str("  no event")?,
        }
        let rolls =
            self.rolls.iter().map(|it| format!("{} of {}..{}", it.result, it.least, it.most));
        match rolls.collect::<Vec<_>>().as_slice() {
            [] => Ok(()),
            rolls => write!(f, " (rolled {})", rolls.join(", ")),
        }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.name, self.id)
    }
}
