//! What every player may know of the content: the palette that maps are drawn in, and help.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Class, Content, Hints, Look, Sheet, Terrain};
use crate::data::{Name, is_default};
use crate::id::KindId;
use crate::path::Corners;

/// What the numbers in a map stand for.
#[derive(Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Palette {
    /// In order of name. A grid holds the place in this list plus one, and 0 for none.
    pub terrains: Vec<Terrain>,
    pub fixtures: BTreeMap<KindId, Fixture>,
    /// Behaviours add theirs when the content is bound. An older server sends none.
    #[serde(default)]
    pub hints: Hints,
    #[serde(default, skip_serializing_if = "is_default")]
    pub diagonals: Corners,
}

impl Palette {
    #[inline]
    pub fn terrain(&self, id: u8) -> Option<&Terrain> {
        self.terrains.get(usize::from(id).checked_sub(1)?)
    }

    pub fn number_of(&self, kind: &str) -> Option<u8> {
        let place = self.terrains.binary_search_by(|it| it.kind().cmp(kind)).ok()?;
        u8::try_from(place + 1).ok()
    }

    pub fn terrain_called(&self, kind: &str) -> Option<&Terrain> {
        self.terrain(self.number_of(kind)?)
    }

    pub fn set_hints(&mut self, hints: Hints) {
        for place in 0..self.terrains.len() {
            let ground = hints.ground.get(self.terrains[place].kind());
            self.terrains[place].settles =
                ground.and_then(|it| self.number_of(it.settles.as_ref()?));
        }
        self.hints = hints;
    }

    pub fn last_terrain(&self) -> u8 {
        self.terrains.len().try_into().unwrap_or(u8::MAX)
    }
}

/// A kind of trap or scenery, as memory keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fixture {
    pub(super) kind: Name,
    pub(super) class: Class,
    pub(super) look: Arc<Look>,
    pub(super) sheet: Arc<Sheet>,
}

impl Fixture {
    /// Its key in the content.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Whether it is a trap or scenery.
    pub fn class(&self) -> Class {
        self.class
    }

    /// Its name, glyph and colours.
    pub fn look(&self) -> &Look {
        &self.look
    }

    /// Whether it has a tag.
    #[cfg_attr(feature = "testkit", track_caller)]
    pub fn has(&self, tag: &str) -> bool {
        self.sheet.has(tag)
    }
}

/// Everything the content describes, for help screens. It is the same for every seed, so it gives
/// away nothing that a game hides.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Catalogue(Vec<Entry>);

/// One page of the [`Catalogue`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Entry {
    /// `creature`, `item`, `missile`, `trap`, `scenery`, `terrain`, `condition`, `stat`, `tag`,
    /// `verb`, `kit` or `ending`.
    pub section: Name,
    /// Its key in the content.
    pub kind: Name,
    /// Its name, glyph and colours, in the sections that have them.
    #[serde(skip_serializing_if = "is_default")]
    pub look: Option<Look>,
    /// What the content says of it.
    pub description: String,
    /// Its own stats and tags.
    #[serde(skip_serializing_if = "is_default")]
    pub sheet: Sheet,
    /// What it adds to whoever wears or bears it.
    #[serde(skip_serializing_if = "is_default")]
    pub grants: Sheet,
    /// Labelled lines: an item's `slot`, each `item` of a kit, and whatever parts add.
    #[serde(skip_serializing_if = "is_default")]
    pub notes: Vec<(Name, String)>,
}

impl Catalogue {
    /// Every entry.
    pub fn entries(&self) -> &[Entry] {
        &self.0
    }

    /// The entries of one section, in order of key.
    pub fn section(&self, section: &str) -> impl Iterator<Item = &Entry> {
        self.0.iter().filter(move |entry| entry.section == section)
    }

    /// One entry.
    pub fn get(&self, section: &str, kind: &str) -> Option<&Entry> {
        self.section(section).find(|entry| entry.kind == kind)
    }

    /// The kit that a player means: by its key, in any case and with spaces for dashes, or by an item
    /// that no other kit has.
    ///
    /// # Errors
    /// A sentence that lists the kits, if the text means none of them or more than one.
    pub fn kit(&self, typed: &str) -> Result<&Entry, String> {
        let plain = |text: &str| text.trim().to_lowercase().replace(' ', "-");
        let only = |fits: &dyn Fn(&Entry) -> bool| {
            let mut kits = self.section("kit").filter(|kit| fits(kit));
            kits.next().filter(|_| kits.next().is_none())
        };
        let key = plain(typed);
        let found = (self.get("kit", typed.trim()))
            .or_else(|| only(&|kit| plain(&kit.kind) == key))
            .or_else(|| only(&|kit| kit.notes.iter().any(|(_, item)| plain(item) == key)));
        found.ok_or_else(|| {
            let all: Vec<_> = self.section("kit").map(|kit| kit.kind.as_str()).collect();
            let choice = match all.is_empty() {
                true => "this game has none".into(),
                false => format!("choose from: {}", all.join(", ")),
            };
            format!("\"{}\" is no starting gear; {choice}", crate::harmless(typed))
        })
    }
}

impl Content {
    /// Help for everything described here.
    pub fn catalogue(&self) -> Catalogue {
        let entry = |section: &str, kind: &str, description: &str| Entry {
            section: section.into(),
            kind: kind.into(),
            description: description.into(),
            ..Entry::default()
        };
        let tagged = |tags: &_| Sheet { tags: Clone::clone(tags), ..Sheet::default() };
        let mut all = Vec::new();
        all.extend(self.prototypes().map(|it| {
            let slot = it.slot().map(|slot| ("slot".into(), slot.into()));
            Entry {
                look: Some(it.look().clone()),
                sheet: it.sheet().clone(),
                grants: it.grants().clone(),
                notes: slot.into_iter().chain(it.parts.notes.iter().cloned()).collect(),
                ..entry(it.class().section(), it.kind(), it.description())
            }
        }));
        all.extend(self.terrains().map(|it| Entry {
            look: Some(it.look().clone()),
            sheet: tagged(&it.keys.tags),
            notes: it.parts.notes.clone(),
            ..entry("terrain", it.kind(), it.description())
        }));
        all.extend(self.conditions().map(|it| Entry {
            look: Some(it.look().clone()),
            sheet: tagged(&it.keys.tags),
            grants: it.grants().clone(),
            notes: it.parts.notes.clone(),
            ..entry("condition", it.kind(), it.description())
        }));
        all.extend(self.kits.iter().map(|(kind, kit)| {
            let items = kit.wears.iter().chain(&kit.carries);
            let notes = items.map(|item| ("item".into(), item.to_string())).collect();
            Entry { notes, ..entry("kit", kind, &kit.description) }
        }));
        all.extend(self.stats.iter().map(|(kind, it)| entry("stat", kind, &it.description)));
        all.extend(self.tags.iter().map(|(kind, text)| entry("tag", kind, text)));
        all.extend(self.endings.iter().map(|(kind, it)| entry("ending", kind, &it.description)));
        all.extend(self.verbs.iter().map(|(kind, text)| entry("verb", kind, text)));
        Catalogue(all)
    }
}
