//! Mistakes in a query that only a log can show.

use std::collections::BTreeSet;

use serde_json::Value;
use undelve_core::{GameState, Ruleset, suggestion};

use super::fields::{FieldTest, fields_of};
use super::{Query, QueryError, Test};
use crate::text::{bare, flatten, quoted};
use crate::viewpoint::Viewpoint;

/// More of a field's values than this are no help in finding a misspelling.
const MOST_VALUES: usize = 1000;

/// Watches the moments of a search, so that finding nothing can be told from asking amiss.
///
/// [`Query::parse`] checks all that the rules can. What a game's own events hold, and whether there is
/// such a creature, shows only in play.
#[derive(Debug)]
pub struct Audit<'a> {
    who: Viewpoint,
    has_met: bool,
    fields: Vec<Seen<'a>>,
}

#[derive(Debug)]
struct Seen<'a> {
    event: &'static str,
    test: &'a FieldTest,
    /// Those of all such events so far.
    paths: BTreeSet<String>,
    is_present: bool,
    has_value: bool,
    has_numbers: bool,
    names: BTreeSet<String>,
}

impl<'a> Audit<'a> {
    /// Before the first moment.
    pub fn new(query: &'a Query) -> Self {
        let tests = query.alternatives.iter().flatten();
        let fields = tests.flat_map(|(_, test)| match test {
            Test::Event(event, fields) => {
                fields.iter().map(|test| Seen::new(event, test)).collect()
            }
            _ => Vec::new(),
        });
        Self {
            who: query.who,
            has_met: query.who == Viewpoint::Everything,
            fields: fields.collect(),
        }
    }

    /// Takes in a moment.
    pub fn observe(&mut self, state: &GameState) {
        self.has_met |= self.who.creature(state.world()).is_some();
        for seen in self.fields.iter_mut().filter(|it| !it.has_value) {
            let kind = seen.event;
            let events = state.report().events().iter().filter(|it| it.kind() == kind);
            events.for_each(|event| seen.observe(&event.to_json()));
        }
    }

    /// Judges the query, once every moment has been observed.
    ///
    /// # Errors
    ///
    /// If it names a creature, a field or a value that seems not to exist.
    pub fn finish(self, ruleset: &Ruleset) -> Result<(), QueryError> {
        if !self.has_met {
            return Err(QueryError("there is no such creature in this log".into()));
        }
        self.fields.iter().try_for_each(|seen| seen.judge(ruleset)).map_err(QueryError)
    }
}

impl<'a> Seen<'a> {
    fn new(event: &'static str, test: &'a FieldTest) -> Self {
        let (paths, names) = Default::default();
        Self { event, test, paths, is_present: false, has_value: false, has_numbers: false, names }
    }

    fn observe(&mut self, fields: &Value) {
        let Some(value) = self.test.read(fields) else {
            return self.paths.extend(flatten("", fields).into_iter().map(|(path, _)| path));
        };
        self.is_present = true;
        self.has_value |= bare(value).to_lowercase() == self.test.value;
        self.has_numbers |= value.is_number();
        let is_name =
            |it: &&str| it.starts_with(char::is_alphabetic) && self.names.len() < MOST_VALUES;
        let name = value.as_str().filter(is_name).map(String::from);
        self.names.extend(name);
    }

    fn judge(&self, ruleset: &Ruleset) -> Result<(), String> {
        let FieldTest { path, value, .. } = self.test;
        let paths = || self.paths.iter().map(String::as_str);
        let is_declared =
            ruleset.registry().event_fields(self.event).is_some_and(|it| it.contains(&&**path));
        if !self.is_present && !is_declared && !self.paths.is_empty() {
            let (hint, fields) = (suggestion(path, paths()), fields_of(self.event, paths()));
            return Err(format!("unknown field {}{hint} {fields}", quoted(path)));
        }
        if self.has_value || value == "null" || value.parse::<i64>().is_ok() {
            return Ok(());
        }
        if self.has_numbers && self.names.is_empty() {
            return Err(format!("{path} is a number, and {} is not", quoted(value)));
        }
        // A field that is named after the content's kinds is taken to hold one, if it held no other.
        let catalogue = ruleset.catalogue();
        let kinds: BTreeSet<_> = catalogue.entries().iter().map(|it| &*it.kind).collect();
        let holds_kinds = ["kind", "species", "condition"].contains(&&**path)
            && self.names.iter().all(|it| kinds.contains(&**it));
        let names = self.names.iter().map(String::as_str);
        let hint = suggestion(value, names.chain(kinds.iter().copied().filter(|_| holds_kinds)));
        match kinds.iter().any(|it| it.to_lowercase() == *value)
            || (hint.is_empty() && !holds_kinds)
        {
            true => Ok(()),
            false => {
                Err(format!("no {} in this log has the {path} {}{hint}", self.event, quoted(value)))
            }
        }
    }
}
