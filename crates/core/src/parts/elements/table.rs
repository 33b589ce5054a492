//! What each terrain and gas does when it meets each element.

use std::collections::BTreeSet;
use std::num::NonZeroU16;

use serde::Deserialize;
use undelve_core::content::{
    Consequence, Content, Effects, Hints, OptionalTag, Review, Terrain, TerrainName,
};
use undelve_core::{Forecaster, Name};

use super::Elements;
use crate::parts::Amount;
use crate::parts::walkable::is_walkable;

/// The element that a creature brings by entering a square on foot.
pub(super) const FOOTSTEP: &str = "footstep";
/// The element that comes by itself, so many turns after a reaction has made a terrain.
pub(super) const TIME: &str = "time";

/// A row of the table.
#[derive(Clone, Deserialize)]
pub(super) struct Reaction {
    #[serde(default)]
    of: Vec<TerrainName>,
    /// It is also for terrain with this tag, unless a row names that for the same element.
    #[serde(default)]
    tagged: OptionalTag,
    with: Name,
    /// The percent chance in each turn that it catches from a neighbour, or at each footstep.
    #[serde(default = "certain")]
    pub chance: u8,
    /// With `time`: the turns that it takes.
    #[serde(default)]
    pub after: Amount,
    /// With `time`: the element that it gives to the squares at its sides meanwhile.
    pub spreads: Option<Name>,
    /// A gas that becomes nothing is gone; terrain stays as it is.
    pub becomes: Option<TerrainName>,
    pub releases: Option<Fumes>,
    /// For whoever is there.
    #[serde(default)]
    pub then: Effects,
    /// Whether the element runs on at once through all the gas that touches it.
    #[serde(default)]
    pub chains: bool,
    /// Whether it raises an event even when it comes of spreading or of time.
    #[serde(default)]
    pub told: bool,
    /// What examining and aiming say of it.
    says: Option<Name>,
}

#[derive(Clone, Deserialize)]
pub(in super::super) struct Fumes {
    pub gas: TerrainName,
    pub volume: NonZeroU16,
    #[serde(default = "certain")]
    pub chance: u8,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct Gas {
    /// The volume that each square of it loses in a turn.
    pub thins: NonZeroU16,
    /// Whether it keeps out of drops.
    #[serde(default)]
    pub rises: bool,
}

fn certain() -> u8 {
    100
}

impl Reaction {
    /// Whether all that it does is to whoever is there.
    pub fn only_affects(&self) -> bool {
        self.becomes.is_none() && self.releases.is_none() && self.chance >= 100
    }
}

/// A reaction, with what is asked of it on every square looked up once.
pub(super) struct Row {
    pub name: Name,
    reaction: Reaction,
    /// The number of what it becomes.
    pub result: Option<u8>,
}

impl std::ops::Deref for Row {
    type Target = Reaction;

    fn deref(&self) -> &Reaction {
        &self.reaction
    }
}

pub(super) struct Table {
    rows: Vec<Row>,
    /// By the terrain's number: the places of its rows.
    rows_of: Vec<Vec<usize>>,
    /// The same for how it behaves as a gas.
    gases: Vec<Option<Gas>>,
}

impl Table {
    pub fn new(Elements { reactions, gases }: &Elements, content: &Content) -> Self {
        let number = |kind: &str| content.terrain(kind).map(Terrain::number);
        let row = |(name, it): (&Name, &Reaction)| {
            let result = it.becomes.as_ref().and_then(|it| number(it));
            Row { name: name.clone(), reaction: it.clone(), result }
        };
        let rows: Vec<_> =
            reactions.iter().filter_map(|(name, it)| Some((name, it.as_ref()?))).map(row).collect();
        let mut table = Self { rows, rows_of: vec![Vec::new(); 256], gases: vec![None; 256] };
        for terrain in content.terrains() {
            let places = || 0..table.rows.len();
            let named = places()
                .filter(|it| table.rows[*it].of.iter().any(|it| it.as_str() == terrain.kind()));
            let tagged = places().filter(|it| table.rows[*it].tagged.is_on(terrain));
            let mut elements = BTreeSet::new();
            let own = named.chain(tagged).filter(|it| elements.insert(&table.rows[*it].with));
            table.rows_of[usize::from(terrain.number())] = own.collect();
            table.gases[usize::from(terrain.number())] = gases.get(terrain.kind()).copied();
        }
        table
    }

    #[inline]
    pub fn reaction(&self, terrain: &Terrain, element: &str) -> Option<&Row> {
        self.reactions(terrain).find(|it| it.with == element)
    }

    /// One that is not listed thins by 1.
    pub fn gas(&self, gas: &Terrain) -> Gas {
        self.gases[usize::from(gas.number())]
            .unwrap_or(Gas { thins: NonZeroU16::MIN, rises: false })
    }

    #[inline]
    fn reactions(&self, terrain: &Terrain) -> impl Iterator<Item = &Row> + use<'_> {
        self.rows_of[usize::from(terrain.number())].iter().map(|place| &self.rows[*place])
    }

    /// What a terrain comes to if it is left alone. `None` if it never stops changing.
    fn settled<'a>(&self, mut terrain: &'a Terrain, content: &'a Content) -> Option<&'a Terrain> {
        for _ in 0..=self.rows.len() {
            match self.reaction(terrain, TIME).and_then(|it| content.terrain(it.becomes.as_ref()?))
            {
                Some(next) => terrain = next,
                None => return Some(terrain),
            }
        }
        None
    }

    pub fn hint(&self, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        let content = forecaster.content();
        let hurts =
            |it: &Consequence| matches!(it, Consequence::Harm { .. } | Consequence::Afflict { .. });
        for terrain in content.terrains() {
            for row in self.reactions(terrain) {
                let (ground, result) = (
                    hints.ground(terrain.kind()),
                    row.becomes.as_ref().and_then(|it| content.terrain(it)),
                );
                let becomes = || Some(format!("turns to {}", result?.look().name()).into());
                let words = row.says.clone().or_else(becomes).filter(|it| !it.is_empty());
                if let Some(words) = words {
                    ground.reactions.insert(row.with.clone(), words);
                }
                let effects = result.map(Terrain::effects).into_iter().chain([row.then]);
                if effects.flat_map(|it| forecaster.of(it)).any(|it| hurts(&it)) {
                    ground.catches.push(row.with.clone());
                }
                if row.with == TIME {
                    ground.spreads.clone_from(&row.spreads);
                    ground.settles = self.settled(terrain, content).map(|it| it.kind().into());
                }
            }
        }
    }

    /// Warns of what would never die out, and of what could bar a way for good.
    pub fn review(&self, review: &mut Review<'_>) {
        let content = review.content();
        for terrain in content.terrains() {
            let is_gas = self.gases[usize::from(terrain.number())].is_some();
            for row in self.reactions(terrain) {
                let key = format!("reactions.{}", row.name);
                let result = row.becomes.as_ref().and_then(|it| content.terrain(it));
                let (kind, left) = (terrain.kind(), self.settled(terrain, content));
                match result.map(|it| self.settled(it, content)) {
                    Some(None) => review.warn(&key, format!("{kind} would never stop changing")),
                    None if row.with == TIME => review.warn(&key, "time needs `becomes`"),
                    Some(Some(end))
                        if !is_gas && left.is_some_and(is_walkable) && !is_walkable(end) =>
                    {
                        let cause = format!(
                            "{kind} would stay {} for good, and could bar a way",
                            end.kind()
                        );
                        review.warn(&key, cause);
                    }
                    _ if row.with != TIME && (row.spreads.is_some() || row.after.most > 0) => {
                        review.warn(&key, "only a reaction with time has `after` or `spreads`");
                    }
                    _ => {}
                }
            }
        }
    }
}
