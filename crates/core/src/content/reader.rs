//! Reads nodes into serde types, noting every mistake and every name that must exist.

use std::cell::RefCell;

use serde::de::{self, DeserializeOwned, DeserializeSeed, Error as _, IntoDeserializer, Visitor};

use super::names::{EFFECTS, MARK};
use super::node::{Node, Shape};
use super::problem::{Origin, Problem};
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
        self.skipped.take();
        for tries in 0..MOST_MISTAKES {
            match T::deserialize(Reader { node, reading: self, beside }) {
                Ok(value) => return Some(value),
                Err(problem) if problem.cause().is_empty() => {}
                Err(problem) => self.note(problem.or_at(&node.origin)),
            }
            if self.skipped.borrow().len() == tries {
                break;
            }
        }
        None
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    reading: &'a Reading,
    beside: &'a [&'a str],
}

impl<'a> Reader<'a> {
    fn child<'de, S: DeserializeSeed<'de>>(
        self,
        node: &Node,
        seed: S,
    ) -> Result<S::Value, Problem> {
        seed.deserialize(Reader { node, reading: self.reading, beside: &[] })
            .map_err(|problem| problem.or_at(&node.origin))
    }

    fn is_skipped(self, node: &Node) -> bool {
        self.reading.skipped.borrow().contains(&std::ptr::from_ref(node))
    }

    /// Reads a table's key or value. The innermost one to fail is skipped next time.
    fn entry<'de, S: DeserializeSeed<'de>>(
        self,
        value: &Node,
        node: &Node,
        seed: S,
    ) -> Result<S::Value, Problem> {
        let before = self.reading.skipped.borrow().len();
        self.child(node, seed).inspect_err(|_| {
            let mut skipped = self.reading.skipped.borrow_mut();
            if skipped.len() == before {
                skipped.push(value);
            }
        })
    }

    /// Unknown keys are noted and skipped, so that the rest of the table is still checked.
    fn known(self, keys: &'a [&str]) -> Result<Vec<(&'a Name, &'a Node)>, Problem> {
        let entries = self.node.entries().ok_or_else(|| Problem::custom("expected a table"))?;
        let own = entries.iter().filter(|(key, _)| !self.beside.contains(&key.as_str()));
        let (known, unknown): (Vec<_>, _) = own.partition(|(key, _)| keys.contains(&key.as_str()));
        for (key, node) in unknown {
            let hint = suggestion(key, keys.iter().chain(self.beside).copied());
            self.reading.note(Problem::new(&node.origin, format!("unknown key {key:?}{hint}")));
        }
        Ok(known)
    }

    fn integer<'de, V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
        if let Shape::Number(number) = &self.node.shape
            && number.as_i128().is_some_and(|number| number.abs() > LARGEST_NUMBER.into())
        {
            let cause = format!("{number} is too large; numbers stay within ±{LARGEST_NUMBER}");
            return Err(Problem::custom(cause));
        }
        de::Deserializer::deserialize_any(self, visitor)
    }
}

macro_rules! integers {
    ($($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Problem> {
            self.integer(visitor)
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
            Shape::Table(entries) => {
                let own = entries.iter().filter(|(key, _)| !self.beside.contains(&key.as_str()));
                visitor.visit_map(Entries { reader: self, rest: own, value: self.node })
            }
        }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        keys: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Problem> {
        let known = self.known(keys)?;
        let skipped: Vec<_> =
            known.iter().filter(|(_, node)| self.is_skipped(node)).map(|(key, _)| *key).collect();
        let entries = Entries { reader: self, rest: known.into_iter(), value: self.node };
        // A key that was skipped is not missing, and has been reported.
        let is_echo =
            |problem: &Problem| skipped.iter().any(|key| *problem == Problem::missing(key));
        visitor
            .visit_map(entries)
            .map_err(|problem| if is_echo(&problem) { Problem::custom("") } else { problem })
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
            if self.node.is_false() || self.node.items().is_empty() {
                return visitor.visit_none();
            }
            let mut lists = self.reading.effects.borrow_mut();
            lists.push(self.node.clone());
            return visitor.visit_u32((self.reading.first_effects + lists.len() - 1) as u32);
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
                let entries = Entries { reader: self, rest: entries.iter(), value: self.node };
                visitor.visit_enum(de::value::MapAccessDeserializer::new(entries))
            }
            _ => Err(Problem::custom(format!("expected one of: {}", variants.join(", ")))),
        }
    }

    integers! {
        deserialize_i8 deserialize_i16 deserialize_i32 deserialize_i64
        deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64
    }

    serde::forward_to_deserialize_any! {
        bool f32 f64 char str string bytes byte_buf unit seq tuple tuple_struct map identifier
        ignored_any
    }
}

struct Items<'a>(Reader<'a>, std::slice::Iter<'a, Node>);

impl<'de> de::SeqAccess<'de> for Items<'_> {
    type Error = Problem;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Problem> {
        self.1.next().map(|node| self.0.child(node, seed)).transpose()
    }
}

struct Entries<'a, I> {
    reader: Reader<'a>,
    rest: I,
    value: &'a Node,
}

impl<'a, 'de, I: Iterator<Item = (&'a Name, &'a Node)>> de::MapAccess<'de> for Entries<'a, I> {
    type Error = Problem;

    fn next_key_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, Problem> {
        let Some((key, value)) = self.rest.find(|(_, value)| !self.reader.is_skipped(value)) else {
            return Ok(None);
        };
        self.value = value;
        let key = Node { shape: Shape::Text(key.clone()), origin: value.origin.clone() };
        self.reader.entry(value, &key, seed).map(Some)
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Problem> {
        self.reader.entry(self.value, self.value, seed)
    }
}
