//! A view as text or plain data.

use std::fmt;

use serde::Serialize;
use undelve_core::{Name, Point, Sighting, View, harmless};

/// What a view shows, for printing or for JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Portrait {
    /// An onlooker has no body to describe.
    me: Option<Figure>,
    layer: i32,
    /// Every row of the layer, so that `rows[y]` has the glyph of column `x` at `x`.
    rows: Vec<String>,
    creatures: Vec<Figure>,
    pack: Vec<Item>,
    messages: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Figure {
    name: Name,
    glyph: char,
    position: [i32; 3],
    health: i32,
    max_health: i32,
    conditions: Vec<Name>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Item {
    slot: usize,
    name: String,
    count: usize,
    worn: bool,
    #[serde(skip)]
    counted: String,
}

impl Portrait {
    /// Of the viewer's own layer.
    pub fn new(view: &View) -> Self {
        let layer = view.position().z;
        let pack = view.stacks().into_iter().map(|stack| Item {
            slot: stack.slot.index(),
            name: stack.item.look().name().into(),
            count: stack.count,
            worn: stack.item.is_worn(),
            counted: stack.item.look().counted(stack.count),
        });
        let messages = view.notices().iter().map(|it| it.text().to_owned());
        Self {
            me: Some(view.me()).filter(|me| me.max_health() > 0).map(Figure::new),
            layer,
            rows: (0..view.map().size().height()).map(|y| view.row(y, layer)).collect(),
            creatures: view.creatures().iter().map(Figure::new).collect(),
            pack: pack.collect(),
            messages: messages.filter(|text| !text.is_empty()).collect(),
        }
    }

    /// The rows, less the margins of which nothing is known.
    fn known_rows(&self) -> Vec<&str> {
        let known = |row: &&String| !row.trim_matches(' ').is_empty();
        let indent = |row: &String| row.len() - row.trim_start_matches(' ').len();
        let margin = self.rows.iter().filter(known).map(indent).min().unwrap_or(0);
        let end = self.rows.iter().rposition(|row| known(&row)).map_or(0, |last| last + 1);
        let rows = self.rows[..end].iter().skip_while(|row| !known(row));
        rows.map(|row| row.get(margin..).unwrap_or_default().trim_end()).collect()
    }
}

impl Figure {
    fn new(creature: &Sighting) -> Self {
        let Point { x, y, z } = creature.position();
        Self {
            name: creature.look().name().into(),
            glyph: creature.look().glyph(),
            position: [x, y, z],
            health: creature.health(),
            max_health: creature.max_health(),
            conditions: creature.conditions().iter().map(|it| it.kind.clone()).collect(),
        }
    }
}

impl fmt::Display for Portrait {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut lines: Vec<String> = self.known_rows().into_iter().map(Into::into).collect();
        lines.push(String::new());
        lines.extend(self.me.iter().chain(&self.creatures).map(Figure::to_string));
        lines.extend((!self.pack.is_empty()).then(|| "Pack:".into()));
        lines.extend(self.pack.iter().map(|Item { slot, counted, worn, .. }| {
            format!("  @{slot} {counted}{}", if *worn { " (in use)" } else { "" })
        }));
        lines.extend(self.messages.iter().cloned());
        f.write_str(&lines.iter().map(|line| harmless(line)).collect::<Vec<_>>().join("\n"))
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, glyph, position: [x, y, z], health, max_health, conditions } = self;
        write!(f, "{glyph} {name} at {x},{y},{z}, health {health}/{max_health}")?;
        conditions.iter().try_for_each(|condition| write!(f, ", {condition}"))
    }
}
