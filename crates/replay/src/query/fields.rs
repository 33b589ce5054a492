//! What a query asks of an event's fields, and whether that can make sense.

use serde_json::Value;
use undelve_core::{Point, Registry, Ruleset};

use super::words::{Comparison, comparison, known};
use crate::text::{bare, quoted};

/// `kind = goblin`
#[derive(Clone, Debug)]
pub(super) struct FieldTest {
    /// With a dot before each inner field.
    pub path: String,
    sign: Comparison,
    pub value: String,
}

impl FieldTest {
    pub fn parse(event: &str, words: &[&str], ruleset: &Ruleset) -> Result<Self, String> {
        let [path, sign, value] = words else {
            return Err(format!("write an event's fields as in `{event} FIELD = VALUE`"));
        };
        let test = Self { path: (*path).into(), sign: comparison(sign)?, value: (*value).into() };
        if let Some(fields) = ruleset.registry().event_fields(event) {
            let outer = path.split('.').next().unwrap_or_default();
            let listed = |why| format!("{why} {}", fields_of(event, fields.iter().copied()));
            known("field", outer, fields.iter().copied()).map_err(listed)?;
        }
        if Registry::new().event_kinds().any(|it| it == event) {
            test.check_for_the_engine(event, ruleset)?;
        }
        Ok(test)
    }

    pub fn holds(&self, fields: &Value) -> bool {
        self.read(fields).is_some_and(|found| match found.as_i64().zip(self.value.parse().ok()) {
            Some((found, wanted)) => self.sign.contains(&found.cmp(&wanted)),
            None => self.sign.contains(&bare(found).to_lowercase().cmp(&self.value)),
        })
    }

    pub fn read<'a>(&self, fields: &'a Value) -> Option<&'a Value> {
        self.path.split('.').try_fold(fields, |outer, key| match outer {
            Value::Array(items) => items.get(key.parse::<usize>().ok()?),
            _ => outer.as_object()?.iter().find(|it| it.0.to_lowercase() == key).map(|it| it.1),
        })
    }

    /// What the engine's own fields hold is known beforehand. A game's are left to an `Audit`.
    fn check_for_the_engine(&self, event: &str, ruleset: &Ruleset) -> Result<(), String> {
        let (content, path, value) = (ruleset.content(), &*self.path, &*self.value);
        let must_be = |fits: bool, what: &str| match fits {
            true => Ok(()),
            false => Err(format!("{path} is {what}, and {} is not", quoted(value))),
        };
        let is_number = value.parse::<i64>().is_ok();
        match (event, path) {
            ("harmed" | "healed" | "died", _) if path.starts_with("cause") => {
                known("field", path, ["cause.how", "cause.by", "cause.with"].into_iter()).map_err(
                    |why| format!("{why} (a cause has cause.how, cause.by and cause.with)"),
                )?;
                must_be(path == "cause.how" || is_number || value == "null", "a thing's number")
            }
            _ if path.contains('.') => Err(format!("{} has no fields within it", quoted(path))),
            _ if value == "null" => Ok(()),
            (_, "kind" | "killer") => {
                known("kind", value, content.prototypes().map(|it| it.kind())).map(drop)
            }
            (_, "condition") => {
                known("condition", value, content.conditions().map(|it| it.kind())).map(drop)
            }
            (_, "ending") => {
                known("ending", value, ruleset.catalogue().section("ending").map(|it| &*it.kind))
                    .map(drop)
            }
            (_, "manner") => {
                known("manner", value, ["step", "climb", "fall", "forced", "flight"].into_iter())
                    .map(drop)
            }
            ("reshaped", "from" | "to") => {
                known("terrain", value, content.terrains().map(|it| it.kind())).map(drop)
            }
            ("moved", "from" | "to") | (_, "at") => {
                must_be(value.parse::<Point>().is_ok(), "a square, as x,y,z")
            }
            (_, "late" | "victory") => must_be(value.parse::<bool>().is_ok(), "true or false"),
            (_, "damage" | "amount" | "turns" | "hero") => must_be(is_number, "a number"),
            (
                _,
                "who" | "into" | "to" | "attacker" | "defender" | "weapon" | "source" | "thing"
                | "item" | "key" | "missile" | "shooter" | "cargo" | "struck" | "spent",
            ) => must_be(is_number, "a thing's number, as `trace` prints it"),
            _ => Ok(()),
        }
    }
}

/// "(died has who, kind)"
pub(super) fn fields_of<'a>(event: &str, fields: impl Iterator<Item = &'a str>) -> String {
    match fields.collect::<Vec<_>>().as_slice() {
        [] => format!("({event} has none)"),
        fields => format!("({event} has {})", fields.join(", ")),
    }
}
