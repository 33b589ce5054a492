//! Reads nodes into serde types, noting every mistake and every name that must exist.
//!
//! Whatever is generic here is compiled again for every type that content is read into, so the work
//! is done in functions that are not, and those are kept out of line.

use std::cell::RefCell;

use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, IntoDeserializer, Visitor};

use super::names::{EFFECTS, MARK};
use super::node::{Node, Shape};
use super::origin::Origin;
use super::problem::Problem;
use crate::data::{Name, suggestion};

/// No number in the content, and no stat, lies further from zero, so sums cannot overflow.
pub(crate) const LARGEST_NUMBER: i32 = 1_000_000;

/// In one entry; any more are found once these are mended.
const MOST_MISTAKES: usize = 16;

/// What reading has turned up so far.
#[derive(Default)]
pub(crate) struct Reading {
    pub problems: RefCell<Vec<Problem>>,
    pub references: RefCell<Vec<Reference>>,
    /// Lists of effects, in the order of their [`Effects`](super::Effects) from `first_effects`.
    pub effects: RefCell<Vec<Node>>,
    pub first_effects: usize,
    /// Serde stops at its first error, so the value at fault is left out and the entry read again.
    pub skipped: RefCell<Vec<*const Node>>,
}

pub(crate) struct Reference {
    pub what: &'static str,
    pub name: Name,
    pub origin: Origin,
}

impl Reference {
    /// Where what it names may be declared.
    pub fn sections(&self) -> &[&'static str] {
        match self.what {
            "kind" => &["creature", "missile", "item", "trap", "scenery"],
            "kind or table" => &["creature", "missile", "item", "trap", "scenery", "table"],
            "tag" => &["tags"],
            "slot" => &["slots"],
            _ => std::slice::from_ref(&self.what),
        }
    }
}

impl Reading {
    pub fn note(&self, problem: Problem) {
        self.problems.borrow_mut().push(problem);
    }

    pub fn refer(&self, what: &'static str, name: &Name, origin: &Origin) {
        let reference = Reference { what, name: name.clone(), origin: origin.clone() };
        self.references.borrow_mut().push(reference);
    }

    /// `None` once the reason is noted.
    pub fn read<T: DeserializeOwned>(&self, node: &Node) -> Option<T> {
        self.read_beside(node, &[])
    }

    /// Reads a table of which others take the keys in `beside`.
    pub fn read_beside<T: DeserializeOwned>(&self, node: &Node, beside: &[&str]) -> Option<T> {
        let mut value = None;
        self.retry(Reader { node, reading: self, beside }, &mut |reader| {
            T::deserialize(reader).map(|read| value = Some(read))
        });
        value
    }

    #[inline(never)]
    fn retry(&self, reader: Reader<'_>, read: &mut dyn FnMut(Reader<'_>) -> Result<(), Problem>) {
        self.skipped.take();
        for tries in 0..MOST_MISTAKES {
            match read(reader) {
                Ok(()) => return,
                Err(problem) if problem.cause().is_empty() => {}
                Err(problem) => {
                    let origin = &reader.node.origin;
                    self.note(problem.or_at(origin).blaming(origin, reader.advice()));
                }
            }
            if self.skipped.borrow().len() == tries {
                break;
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    reading: &'a Reading,
    beside: &'a [&'a str],
}

impl<'a> Reader<'a> {
    fn at(self, node: &'a Node) -> Self {
        Self { node, beside: &[], ..self }
    }

    /// How to be rid of the keys that this table took over from an earlier one.
    fn advice(self) -> &'static str {
        let changes = |key| self.node.get(key).is_some_and(|it| it.origin.is_users());
        if changes("effect") {
            "; to replace an effect whole, write it in a list, as [{ effect = ... }]"
        } else if changes("use") {
            "; to replace an entry whole, set it to false and give yours another name"
        } else {
            ""
        }
    }

    fn is_skipped(self, node: &Node) -> bool {
        self.reading.skipped.borrow().contains(&std::ptr::from_ref(node))
    }

    /// A table's entries, but for those that others take.
    #[inline(never)]
    fn entries(self) -> Entries<'a> {
        let all = self.node.entries().into_iter().flatten();
        self.over(all.filter(|(key, _)| !self.beside.contains(&key.as_str())).collect())
    }

    fn over(self, entries: Vec<(&'a Name, &'a Node)>) -> Entries<'a> {
        Entries { reader: self, rest: entries.into_iter(), value: self.node, skipped: 0 }
    }

    /// Unknown keys are noted and skipped, so that the rest of the table is still checked.
    #[inline(never)]
    fn known(self, keys: &[&str]) -> Result<Entries<'a>, Problem> {
        self.node.entries().ok_or_else(|| Problem::custom(self.node.not_a_table()))?;
        let (known, unknown): (Vec<_>, _) =
            self.entries().rest.partition(|(key, _)| keys.contains(&key.as_str()));
        for (key, node) in unknown {
            // A built-in key is left over, not misspelt.
            let known = keys
                .iter()
                .chain(self.beside)
                .filter(|_| !node.origin.built_in || !self.node.origin.is_users());
            let hint = suggestion(key, known.copied());
            let problem = Problem::new(&node.origin, format!("unknown key {key:?}{hint}"));
            self.reading.note(problem.blaming(&self.node.origin, self.advice()));
        }
        Ok(self.over(known))
    }

    /// A key that was skipped is not missing, and has been reported.
    #[inline(never)]
    fn unless_echo(self, problem: Problem) -> Problem {
        let mut skipped = self.entries().rest.filter(|(_, node)| self.is_skipped(node));
        if skipped.any(|(key, _)| problem == Problem::missing(key)) {
            return Problem::custom("");
        }
        problem
    }

    #[inline(never)]
    fn check_size(self) -> Result<(), Problem> {
        if let Shape::Number(number) = &self.node.shape
            && number.as_i128().is_some_and(|number| number.abs() > LARGEST_NUMBER.into())
        {
            let cause = format!("{number} is too large; numbers stay within ±{LARGEST_NUMBER}");
            return Err(Problem::custom(cause));
        }
        Ok(())
    }

    /// The number of these effects, unless there are none.
    #[inline(never)]
    fn effects(self) -> Option<u32> {
        if self.node.is_false() || self.node.items().is_empty() {
            return None;
        }
        let mut lists = self.reading.effects.borrow_mut();
        lists.push(self.node.clone());
        Some((self.reading.first_effects + lists.len() - 1) as u32)
    }
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
            self.check_size()?;
            self.deserialize_any(visitor)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Reader<'_> {
    type Error = Problem;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match &self.node.shape {
            Shape::Bool(value) => visitor.visit_bool(*value),
            Shape::Number(number) => {
                number.clone().deserialize_any(visitor).map_err(Problem::custom)
            }
            Shape::Text(text) => visitor.visit_str(text),
            Shape::List(items) => {
                let mut rest = Items(self, items.iter());
                let value = visitor.visit_seq(&mut rest)?;
                match rest.1.len() {
                    0 => Ok(value),
                    extra => Err(Problem::custom(format!("this list has {extra} too many"))),
                }
            }
            Shape::Table(_) => visitor.visit_map(self.entries()),
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        visitor.visit_map(self.known(keys)?).map_err(|problem| self.unless_echo(problem))
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        if !matches!(self.node.shape, Shape::Bool(true)) {
            self.known(&[])?;
        }
        visitor.visit_unit()
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value, Problem> {
        if name == EFFECTS {
            return match self.effects() {
                Some(number) => visitor.visit_u32(number),
                None => visitor.visit_none(),
            };
        }
        if let (Some(what), Shape::Text(text)) = (name.strip_prefix(MARK), &self.node.shape) {
            self.reading.refer(what, text, &self.node.origin);
        }
        visitor.visit_newtype_struct(self)
    }

    /// TOML has no null, so `false` takes back an optional value that was inherited.
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        if self.node.is_false() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        match &self.node.shape {
            Shape::Text(text) => visitor.visit_enum(text.as_str().into_deserializer()),
            Shape::Table(entries) if entries.len() == 1 => {
                let entries = self.at(self.node).entries();
                visitor.visit_enum(de::value::MapAccessDeserializer::new(entries))
            }
            _ => Err(Problem::custom(format!("expected one of: {}", variants.join(", ")))),
        }
    }

    fn deserialize_identifier<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        match &self.node.shape {
            Shape::Text(text) => visitor.visit_str(text),
            _ => Err(Problem::custom("expected a name")),
        }
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf unit seq tuple tuple_struct map ignored_any
    }
}

struct Items<'a>(Reader<'a>, std::slice::Iter<'a, Node>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Problem> {
        let Some(node) = self.1.next() else { return Ok(None) };
        seed.deserialize(self.0.at(node)).map(Some).map_err(|problem| problem.or_at(&node.origin))
    }
}

struct Entries<'a> {
    reader: Reader<'a>,
    rest: std::vec::IntoIter<(&'a Name, &'a Node)>,
    value: &'a Node,
    /// How many values had been skipped when this one was reached.
    skipped: usize,
}

impl Entries<'_> {
    #[inline(never)]
    fn advance(&mut self) -> Option<Node> {
        let (key, value) = self.rest.find(|(_, value)| !self.reader.is_skipped(value))?;
        (self.value, self.skipped) = (value, self.reader.reading.skipped.borrow().len());
        Some(Node { shape: Shape::Text(key.clone()), origin: value.origin.clone() })
    }

    /// The innermost value to fail is skipped next time.
    #[inline(never)]
    fn fail(&self, problem: Problem) -> Problem {
        let mut skipped = self.reader.reading.skipped.borrow_mut();
        if skipped.len() == self.skipped {
            skipped.push(self.value);
        }
        problem.or_at(&self.value.origin)
    }
}

impl<'de> de::MapAccess<'de> for Entries<'_> {
    type Error = Problem;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Problem> {
        let Some(key) = self.advance() else { return Ok(None) };
        seed.deserialize(self.reader.at(&key)).map(Some).map_err(|problem| self.fail(problem))
    }

    #[inline(never)]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Problem> {
        seed.deserialize(self.reader.at(self.value)).map_err(|problem| self.fail(problem))
    }
}
