//! Differences between JSON values, small enough to send every turn.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::Json;

/// How often one old item may be edited, which lets a newcomer be sent as a variant of its kin.
const MOST_EDITS: u8 = 4;
/// How many of the old items most like a new one are tried, for the shortest patch.
const CANDIDATES: usize = 4;

/// How to turn one JSON value into another.
///
/// It is written without tags, which would double the size of a turn. An object patches keys, a list
/// of pieces rebuilds a list, `["=", value]` sets any value, and a string, number or boolean sets
/// itself. A piece is `[item]`, `[from, to]` or `[index, patch]`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Json", try_from = "Json")]
pub(crate) enum Patch {
    /// Replace the value.
    Set(Json),
    /// Patch these keys of an object; `null` removes a key.
    Keys(BTreeMap<String, Option<Patch>>),
    /// Rebuild a list.
    List(Vec<Piece>),
}

/// Part of a rebuilt list. Pieces refer to the old list, so an insertion resends nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    /// The old items from the first index up to, not including, the second.
    Keep(usize, usize),
    /// An old item, patched.
    Edit(usize, Patch),
    /// A new item.
    Add(Json),
}

impl Patch {
    /// `None` if the two are equal.
    pub fn between(old: &Json, new: &Json) -> Option<Self> {
        Some(match (old, new) {
            _ if old == new => return None,
            (Json::Object(old), Json::Object(new)) => {
                let removed = old.keys().filter(|key| !new.contains_key(*key));
                let changed = new.iter().filter_map(|(key, value)| match old.get(key) {
                    Some(before) => Some((key, Some(Self::between(before, value)?))),
                    None => Some((key, Some(Self::Set(value.clone())))),
                });
                let keys = removed.map(|key| (key, None)).chain(changed);
                Self::Keys(keys.map(|(key, patch)| (key.clone(), patch)).collect())
            }
            (Json::Array(old), Json::Array(items)) => {
                let pieces = pieces(old, items);
                if pieces.iter().all(|piece| matches!(piece, Piece::Add(_)))
                    || items.iter().all(Json::is_number)
                {
                    Self::Set(new.clone())
                } else {
                    Self::List(pieces)
                }
            }
            _ => Self::Set(new.clone()),
        })
    }

    /// `None` if the patch was made for another value.
    pub fn apply(&self, old: &Json) -> Option<Json> {
        Some(match self {
            Self::Set(value) => value.clone(),
            Self::Keys(keys) => {
                let mut object = old.as_object()?.clone();
                for (key, patch) in keys {
                    let before = object.remove(key).unwrap_or_default();
                    if let Some(patch) = patch {
                        object.insert(key.clone(), patch.apply(&before)?);
                    }
                }
                object.into()
            }
            Self::List(pieces) => {
                let old = old.as_array()?;
                // Uses of each old item are counted, so a short patch cannot make a huge value.
                let mut edits = vec![0; old.len()];
                let mut unused: Vec<_> = old.iter().map(Some).collect();
                let mut take = |index: usize| unused.get_mut(index)?.take();
                let mut list = Vec::new();
                for piece in pieces {
                    match piece {
                        Piece::Keep(from, to) => {
                            for index in *from..*to {
                                list.push(take(index)?.clone());
                            }
                        }
                        Piece::Edit(index, patch) => {
                            *edits.get_mut(*index).filter(|uses| **uses < MOST_EDITS)? += 1;
                            list.push(patch.apply(&old[*index])?);
                        }
                        Piece::Add(item) => list.push(item.clone()),
                    }
                }
                list.into()
            }
        })
    }
}

impl From<Patch> for Json {
    fn from(patch: Patch) -> Self {
        let piece = |piece| match piece {
            Piece::Add(item) => json!([item]),
            Piece::Keep(from, to) => json!([from, to]),
            // A bare number here would read as the end of a stretch to keep.
            Piece::Edit(index, Patch::Set(value)) => json!([index, ["=", value]]),
            Piece::Edit(index, patch) => json!([index, Self::from(patch)]),
        };
        match patch {
            Patch::Set(value @ (Json::String(_) | Json::Number(_) | Json::Bool(_))) => value,
            Patch::Set(value) => json!(["=", value]),
            Patch::Keys(keys) => {
                keys.into_iter().map(|(key, patch)| (key, patch.map(Self::from))).collect()
            }
            Patch::List(pieces) => pieces.into_iter().map(piece).collect(),
        }
    }
}

impl TryFrom<Json> for Patch {
    type Error = &'static str;

    fn try_from(json: Json) -> Result<Self, Self::Error> {
        read(&json).ok_or("this is not a patch")
    }
}

fn read(json: &Json) -> Option<Patch> {
    let index = |json: &Json| usize::try_from(json.as_u64()?).ok();
    let piece = |json: &Json| match json.as_array()?.as_slice() {
        [item] => Some(Piece::Add(item.clone())),
        [from, to @ Json::Number(_)] => Some(Piece::Keep(index(from)?, index(to)?)),
        [at, patch] => Some(Piece::Edit(index(at)?, read(patch)?)),
        _ => None,
    };
    let key = |(key, json): (&String, &Json)| {
        Some((key.clone(), if json.is_null() { None } else { Some(read(json)?) }))
    };
    match json {
        Json::Null => None,
        Json::Object(keys) => keys.iter().map(key).collect::<Option<_>>().map(Patch::Keys),
        Json::Array(items) => match items.as_slice() {
            [mark, value] if mark == "=" => Some(Patch::Set(value.clone())),
            pieces => pieces.iter().map(piece).collect::<Option<_>>().map(Patch::List),
        },
        value => Some(Patch::Set(value.clone())),
    }
}

fn pieces(old: &[Json], new: &[Json]) -> Vec<Piece> {
    let mut unused: Vec<usize> = (0..old.len()).collect();
    let kept: Vec<Option<usize>> = new
        .iter()
        .map(|item| unused.iter().position(|&i| old[i] == *item).map(|at| unused.remove(at)))
        .collect();
    let (mut pieces, mut edits) = (Vec::new(), vec![0; old.len()]);
    for (item, kept) in new.iter().zip(kept) {
        match (kept, pieces.last_mut()) {
            (Some(index), Some(Piece::Keep(_, end))) if *end == index => *end += 1,
            (Some(index), _) => pieces.push(Piece::Keep(index, index + 1)),
            (None, _) => {
                let mut likest: Vec<_> = (0..old.len())
                    .filter(|&index| edits[index] < MOST_EDITS)
                    .map(|index| (Reverse(shared_size(&old[index], item)), index))
                    .filter(|(Reverse(shared), _)| *shared > 0)
                    .collect();
                likest.sort_unstable();
                let unchanged = || Patch::Keys(BTreeMap::new());
                let shortest = (likest.into_iter().take(CANDIDATES))
                    .map(|(_, index)| {
                        (index, Patch::between(&old[index], item).unwrap_or_else(unchanged))
                    })
                    .min_by_key(|(_, patch)| Json::from(patch.clone()).to_string().len());
                let edit = shortest.map(|(index, patch)| {
                    edits[index] += 1;
                    Piece::Edit(index, patch)
                });
                pieces.push(edit.unwrap_or_else(|| Piece::Add(item.clone())));
            }
        }
    }
    pieces
}

/// How many values two objects have in common, at any depth.
fn shared_size(old: &Json, new: &Json) -> usize {
    let Json::Object(new) = new else { return 0 };
    let shared = |(key, value): (&String, &Json)| match old.get(key) {
        Some(before) if value.is_object() => shared_size(before, value),
        before => usize::from(before == Some(value)),
    };
    new.iter().map(shared).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_patch_reads_back_as_it_was_written() {
        let json = json!({"a": [[0, 2], [2, {"at": "1,2,0", "gone": null}], [3, ["=", 4]], ["="]],
            "b": ["=", null], "c": 7, "d": []});
        let patch = Patch::try_from(json.clone()).unwrap();
        let old = json!({"a": [0, 1, {"gone": 1}, 3], "d": [1]});
        let new = json!({"a": [0, 1, {"at": "1,2,0"}, 4, "="], "b": null, "c": 7, "d": []});
        assert_eq!((patch.apply(&old), Json::from(patch)), (Some(new), json));
        for bad in [json!(null), json!([1]), json!([[]]), json!([[-1, 2]]), json!([[0, null]])] {
            assert!(Patch::try_from(bad).is_err());
        }
    }

    #[test]
    fn a_patch_rebuilds_the_new_value_and_omits_what_stayed() {
        let old =
            json!({"gone": 1, "list": [{"n": "rat", "at": 1}, "same", "too"], "keep": "kept"});
        let new = json!({"list": ["first", "same", "too", {"n": "rat", "at": 2}], "keep": "kept", "new": null});
        let patch = Patch::between(&old, &new).unwrap();
        let text = serde_json::to_string(&patch).unwrap();
        assert_eq!(serde_json::from_str::<Patch>(&text).unwrap().apply(&old), Some(new));
        assert!(["rat", "same", "kept"].iter().all(|word| !text.contains(word)), "{text}");
    }

    #[test]
    fn a_patch_for_another_value_is_refused() {
        assert_eq!(Patch::List(vec![Piece::Keep(0, usize::MAX)]).apply(&json!([1])), None);
        assert_eq!(Patch::List(vec![Piece::Keep(0, 1); 2]).apply(&json!([1])), None);
        assert_eq!(Patch::Keys(BTreeMap::new()).apply(&json!(1)), None);
    }
}
