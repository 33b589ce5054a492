//! `[table.NAME]`: weighted choices of what to place, by depth.

use serde::Deserialize;

use super::Content;
use super::node::Node;
use super::reader::Reading;
use crate::data::Name;
use crate::dice::Dice;

/// The row that yields nothing.
pub(super) const NOTHING: &str = "nothing";
/// Tables may name each other, even in a circle; a draw gives up after this many.
pub(super) const MOST_TABLES: usize = 8;

#[derive(Debug)]
pub(super) struct Table(pub Vec<(Name, Row)>);

#[derive(Debug, Deserialize)]
#[serde(default)]
pub(super) struct Row {
    pub weight: u32,
    pub from: i32,
    pub to: i32,
    pub count: [u8; 2],
}

impl Default for Row {
    fn default() -> Self {
        Self { weight: 1, from: i32::MIN, to: i32::MAX, count: [1, 1] }
    }
}

impl Table {
    /// Each key names a prototype or another table; a bare number is its weight.
    pub fn read(entry: &Node, reading: &Reading) -> Option<Self> {
        let Some(rows) = entry.entries() else { return reading.read::<Row>(entry).and(None) };
        let rows = rows.iter().filter(|(_, node)| !node.is_false()).filter_map(|(name, node)| {
            if name != NOTHING {
                reading.refer("kind or table", name, &node.origin);
            }
            let row = match node.entries() {
                Some(_) => reading.read(node)?,
                None => Row { weight: reading.read(node)?, ..Row::default() },
            };
            Some((name.clone(), row))
        });
        Some(Self(rows.collect()))
    }
}

impl Content {
    /// Draws from a table among the rows that allow `depth`: a prototype's name, and how many.
    /// `None` if the row `nothing` comes up, or no row applies.
    pub fn draw(&self, table: &str, depth: i32, dice: &mut Dice) -> Option<(&str, u32)> {
        let mut table = self.tables.get(table)?;
        for _ in 0..MOST_TABLES {
            let (name, row) = dice.pick_weighted(&table.0, |(_, row)| {
                if (row.from..=row.to).contains(&depth) { row.weight } else { 0 }
            })?;
            if self.prototype(name).is_some() {
                let [least, most] = row.count.map(i32::from);
                let count = if least < most { dice.roll(least..=most) } else { least };
                return Some((name, count.unsigned_abs()));
            }
            table = self.tables.get(name)?;
        }
        None
    }
}
