//! Simple conditions on a moment, written as text.

mod audit;
mod fields;
mod words;

use undelve_core::game::Score;
use undelve_core::{Event, GameState, Ruleset, Thing};

pub use audit::Audit;
use fields::FieldTest;
use words::{Comparison, comparison, known, words};

use crate::text::quoted;
use crate::viewpoint::Viewpoint;

/// A number that every game has, read from a state and the creature in question.
type Gauge = fn(&GameState, Thing<'_>) -> i64;

const GAUGES: [(&str, Gauge); 8] = [
    ("health", |_, me| me.health().into()),
    ("max-health", |_, me| me.max_health().into()),
    ("depth", |_, me| me.position().z.into()),
    ("x", |_, me| me.position().x.into()),
    ("y", |_, me| me.position().y.into()),
    ("items", |_, me| me.pack().len() as i64),
    ("turn", |state, _| state.turn() as i64),
    ("recalls", |state, _| state.ledger().recalls() as i64),
];

/// A condition on one moment: tests joined by `and` and `or`, each perhaps after `not`.
///
/// | test | holds when |
/// |---|---|
/// | `died` | the last step had an event of this kind |
/// | `died kind=goblin`, `hit damage>4` | … whose fields compare so; `cause.how` reaches inside one |
/// | `health < 5`, `health below 5` | a number compares so: `health`, `max-health`, `depth`, `x`, `y`, `items`, `turn`, `recalls` or any stat |
/// | `outcome = won` | the outcome has this name |
/// | `has sword` | the creature holds an item of this kind or with this tag |
/// | `is poisoned` | it has this condition |
/// | `broken` | the state breaks an invariant |
///
/// The creature is the first hero, and events are anyone's, unless it is [about](Query::about) someone.
#[derive(Clone, Debug)]
pub struct Query {
    /// It holds if all the tests of any one list give what is paired with them.
    alternatives: Vec<Vec<(bool, Test)>>,
    who: Viewpoint,
}

/// Why a text is no [`Query`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct QueryError(String);

#[derive(Clone, Debug)]
enum Test {
    Event(&'static str, Vec<FieldTest>),
    Gauge(Gauge, Comparison, i64),
    Score(Score, Comparison, i64),
    Stat(String, Comparison, i64),
    Outcome(Comparison, String),
    Has(String),
    Is(String),
    Broken,
}

impl Query {
    /// Reads a query, checking its names against a game. An [`Audit`] checks those that show only in
    /// play.
    ///
    /// # Errors
    ///
    /// If it is malformed, or names an event, field, number or kind that the game does not have.
    pub fn parse(text: &str, ruleset: &Ruleset) -> Result<Self, QueryError> {
        Self::parse_with(text, ruleset, None)
    }

    /// [`parse`](Query::parse), with the game's score as one more number.
    ///
    /// # Errors
    ///
    /// As that fails.
    pub fn parse_with(
        text: &str,
        ruleset: &Ruleset,
        score: Option<&Score>,
    ) -> Result<Self, QueryError> {
        let words = words(text);
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let test = |words: &[&str]| match words {
            ["not", rest @ ..] => Ok((false, Test::parse(rest, ruleset, score)?)),
            _ => Ok((true, Test::parse(words, ruleset, score)?)),
        };
        let all = |words: &[&str]| words.split(|it| *it == "and").map(test).collect();
        let alternatives: Result<_, String> = words.split(|it| *it == "or").map(all).collect();
        Ok(Self { alternatives: alternatives.map_err(QueryError)?, who: Viewpoint::Everything })
    }

    /// The same query of one creature, and of the events in which it takes part.
    #[must_use]
    pub fn about(self, who: Viewpoint) -> Self {
        Self { who, ..self }
    }

    /// Whether a state, with its report, meets it.
    pub fn holds(&self, state: &GameState) -> bool {
        let passes = |(wanted, test): &(bool, Test)| test.holds(state, self.who) == *wanted;
        self.alternatives.iter().any(|tests| tests.iter().all(passes))
    }
}

impl Test {
    fn parse(words: &[&str], ruleset: &Ruleset, score: Option<&Score>) -> Result<Self, String> {
        let (content, catalogue) = (ruleset.content(), ruleset.catalogue());
        let section = |name| catalogue.section(name).map(|entry| entry.kind.as_str());
        let numbers = || GAUGES.iter().map(|it| it.0).chain(score.map(|it| &*it.name));
        Ok(match words {
            [] => return Err("a test is missing; write one such as `died` or `health < 5`".into()),
            ["broken"] => Self::Broken,
            ["has", name] => {
                let sheets = content.prototypes().flat_map(|it| it.sheet().tags());
                let names = content.prototypes().map(|it| it.kind()).chain(sheets);
                Self::Has(known("kind or tag", name, names)?.into())
            }
            ["is", name] => {
                Self::Is(known("condition", name, content.conditions().map(|it| it.kind()))?.into())
            }
            ["outcome", sign, name] => {
                let name = known("outcome", name, section("ending").chain(["playing"]))?;
                Self::Outcome(comparison(sign)?, name.into())
            }
            [name, sign, number] if comparison(sign).is_ok() => {
                let name = known("number", name, numbers().chain(section("stat")))?;
                let number =
                    number.parse().map_err(|_| format!("{} is no number", quoted(number)))?;
                let gauge = GAUGES.iter().find(|(gauge, _)| *gauge == name);
                match (score.filter(|it| it.name == name), gauge) {
                    (Some(score), _) => Self::Score(score.clone(), comparison(sign)?, number),
                    (_, Some((_, gauge))) => Self::Gauge(*gauge, comparison(sign)?, number),
                    _ => Self::Stat(name.into(), comparison(sign)?, number),
                }
            }
            [name, ..] if numbers().any(|it| it == *name) => {
                return Err(format!("compare {name} with a number, as in `{name} < 5`"));
            }
            [kind, fields @ ..] => {
                let kind = known("kind of event", kind, ruleset.registry().event_kinds())?;
                let field = |words| FieldTest::parse(kind, words, ruleset);
                Self::Event(kind, fields.chunks(3).map(field).collect::<Result<_, _>>()?)
            }
        })
    }

    fn holds(&self, state: &GameState, who: Viewpoint) -> bool {
        let subject = if who == Viewpoint::Everything { Viewpoint::default() } else { who };
        let compares = |sign: Comparison, value: i64, to| sign.contains(&value.cmp(to));
        match (self, subject.creature(state.world())) {
            (Self::Event(kind, fields), _) => state.report().events().iter().any(|event| {
                event.kind() == *kind && who.takes_part(state, event) && fits(event, fields)
            }),
            (Self::Outcome(sign, name), _) => sign.contains(&state.outcome().name().cmp(name)),
            (Self::Broken, _) => state.check_invariants().is_err(),
            (_, None) => false,
            (Self::Gauge(gauge, sign, to), Some(me)) => compares(sign, gauge(state, me), to),
            (Self::Score(score, sign, to), Some(me)) => {
                compares(sign, state.view_of(me.id()).map_or(0, |view| score.of(&view)), to)
            }
            (Self::Stat(stat, sign, to), Some(me)) => compares(sign, me.stat(stat).into(), to),
            (Self::Has(name), Some(me)) => {
                me.pack().iter().any(|it| it.kind() == name || it.has(name))
            }
            (Self::Is(condition), Some(me)) => me.is(condition),
        }
    }
}

fn fits(event: &Event, tests: &[FieldTest]) -> bool {
    let fields = if tests.is_empty() { return true } else { event.to_json() };
    tests.iter().all(|test| test.holds(&fields))
}
