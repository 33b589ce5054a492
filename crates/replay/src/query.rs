//! Simple conditions on a moment, written as text.

use std::cmp::Ordering;

use undelve_core::{Event, GameState, Ruleset, Thing, suggestion};

use crate::text::quoted;
use crate::viewpoint::Viewpoint;

/// A number that a [`Query`] can compare, read from a state and the creature in question.
pub type Gauge = fn(&GameState, Thing<'_>) -> i64;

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
    Event(&'static str, Vec<(String, Comparison, String)>),
    Gauge(Gauge, Comparison, i64),
    Stat(String, Comparison, i64),
    Outcome(Comparison, String),
    Has(String),
    Is(String),
    Broken,
}

/// The orderings that it accepts.
type Comparison = &'static [Ordering];

impl Query {
    /// Reads a query, checking its names against a game.
    pub fn parse(text: &str, ruleset: &Ruleset) -> Result<Self, QueryError> {
        Self::parse_with(text, ruleset, &[])
    }

    /// [`parse`](Query::parse), with more numbers of the game's own, such as fame.
    pub fn parse_with(
        text: &str,
        ruleset: &Ruleset,
        gauges: &[(&str, Gauge)],
    ) -> Result<Self, QueryError> {
        let (words, gauges) = (words(text), [gauges, &GAUGES].concat());
        let words: Vec<_> = words.iter().map(String::as_str).collect();
        let test = |words: &[&str]| match words {
            ["not", rest @ ..] => Ok((false, Test::parse(rest, ruleset, &gauges)?)),
            _ => Ok((true, Test::parse(words, ruleset, &gauges)?)),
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
    fn parse(words: &[&str], ruleset: &Ruleset, gauges: &[(&str, Gauge)]) -> Result<Self, String> {
        let (content, catalogue) = (ruleset.content(), ruleset.catalogue());
        let section = |name| catalogue.section(name).map(|entry| entry.kind.as_str());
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
                let name =
                    known("number", name, gauges.iter().map(|it| it.0).chain(section("stat")))?;
                let number =
                    number.parse().map_err(|_| format!("{} is no number", quoted(number)))?;
                match gauges.iter().find(|(gauge, _)| *gauge == name) {
                    Some((_, gauge)) => Self::Gauge(*gauge, comparison(sign)?, number),
                    None => Self::Stat(name.into(), comparison(sign)?, number),
                }
            }
            [name, ..] if gauges.iter().any(|(gauge, _)| gauge == name) => {
                return Err(format!("compare {name} with a number, as in `{name} < 5`"));
            }
            [kind, fields @ ..] => {
                let kind = known("kind of event", kind, ruleset.registry().event_kinds())?;
                let field = |words: &[&str]| match words {
                    [field, sign, value] => Ok((
                        format!("/{}", field.replace('.', "/")),
                        comparison(sign)?,
                        (*value).into(),
                    )),
                    _ => Err(format!("write an event's fields as in `{kind} FIELD = VALUE`")),
                };
                Self::Event(kind, fields.chunks(3).map(field).collect::<Result<_, String>>()?)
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
            (Self::Stat(stat, sign, to), Some(me)) => compares(sign, me.stat(stat).into(), to),
            (Self::Has(name), Some(me)) => {
                me.pack().iter().any(|it| it.kind() == name || it.has(name))
            }
            (Self::Is(condition), Some(me)) => me.is(condition),
        }
    }
}

fn fits(event: &Event, fields: &[(String, Comparison, String)]) -> bool {
    let json = if fields.is_empty() { return true } else { event.to_json() };
    fields.iter().all(|(path, sign, wanted)| {
        json.pointer(path).is_some_and(|value| match value.as_i64().zip(wanted.parse().ok()) {
            Some((value, wanted)) => sign.contains(&value.cmp(&wanted)),
            None => sign.contains(&crate::text::bare(value).to_lowercase().cmp(wanted)),
        })
    })
}

fn comparison(sign: &str) -> Result<Comparison, String> {
    use Ordering::{Equal, Greater, Less};
    Ok(match sign {
        "<" | "below" => &[Less],
        "<=" => &[Less, Equal],
        "=" | "==" => &[Equal],
        "!=" => &[Less, Greater],
        ">=" => &[Equal, Greater],
        ">" | "above" => &[Greater],
        _ => return Err(format!("{} is none of <, <=, =, !=, >= and >", quoted(sign))),
    })
}

fn known<'a>(
    what: &str,
    word: &str,
    names: impl Iterator<Item = &'a str>,
) -> Result<&'a str, String> {
    let names: Vec<_> = names.collect();
    let found = names.iter().copied().find(|name| name.to_lowercase() == word);
    found.ok_or_else(|| format!("unknown {what} {}{}", quoted(word), suggestion(word, names)))
}

/// In lower case, with each sign of comparison as a word of its own.
fn words(text: &str) -> Vec<String> {
    let is_sign = |c: &char| "<>=!".contains(*c);
    let letters: Vec<char> = text.to_lowercase().chars().collect();
    let runs = letters.split(|c| c.is_whitespace());
    runs.flat_map(|run| run.chunk_by(|a, b| is_sign(a) == is_sign(b)))
        .map(String::from_iter)
        .collect()
}
