//! Content as a save holds it: the same tree, without files and lines.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Number;

use super::node::{Node, Shape};
use super::origin::Origin;

impl Serialize for Node {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        match &self.shape {
            Shape::Bool(value) => value.serialize(out),
            Shape::Number(number) => number.serialize(out),
            Shape::Text(text) => text.serialize(out),
            Shape::List(items) => items.serialize(out),
            Shape::Table(entries) => entries.serialize(out),
        }
    }
}

impl<'de> Deserialize<'de> for Node {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        Ok(Self { shape: input.deserialize_any(AnyShape)?, origin: Origin::default() })
    }
}

struct AnyShape;

impl<'de> Visitor<'de> for AnyShape {
    type Value = Shape;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("content")
    }

    /// TOML has no null, and says `false` instead.
    fn visit_unit<E>(self) -> Result<Shape, E> {
        Ok(Shape::Bool(false))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Shape, E> {
        Ok(Shape::Bool(value))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Shape, E> {
        Ok(Shape::Number(number.into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Shape, E> {
        Ok(Shape::Number(number.into()))
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Shape, E> {
        let unfit = || E::custom(format!("the number {number} does not fit"));
        Number::from_f64(number).map(Shape::Number).ok_or_else(unfit)
    }

    fn visit_str<E>(self, text: &str) -> Result<Shape, E> {
        Ok(Shape::Text(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<Shape, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = rest.next_element()? {
            items.push(item);
        }
        Ok(Shape::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut rest: A) -> Result<Shape, A::Error> {
        let mut entries = BTreeMap::new();
        while let Some((key, node)) = rest.next_entry()? {
            entries.insert(key, node);
        }
        Ok(Shape::Table(Arc::new(entries)))
    }
}
