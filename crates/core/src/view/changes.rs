//! What differs between two views, which is also how a view is serialised.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Details, Map, Present, Region, Squares, View};
use crate::content::Palette;
use crate::data::patch::Patch;
use crate::data::{Json, is_default, to_json};
use crate::geometry::{Point, Size};
use crate::grid::Strip;
use crate::id::KindId;

/// What turns one [`View`] into another: small enough to send every turn.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Changes {
    /// Present when these changes start from nothing.
    #[serde(skip_serializing_if = "is_default")]
    world: Option<(Size, Arc<Palette>)>,
    /// With that, the highest layer that an endless world holds.
    #[serde(skip_serializing_if = "is_default")]
    top: i32,
    #[serde(skip_serializing_if = "is_default")]
    known: Vec<Strip>,
    #[serde(skip_serializing_if = "is_default")]
    foreseen: Vec<Strip>,
    #[serde(skip_serializing_if = "is_default")]
    found: Vec<(Point, KindId)>,
    #[serde(skip_serializing_if = "is_default")]
    lost: Vec<(Point, KindId)>,
    #[serde(skip_serializing_if = "is_default")]
    visible: Option<Region>,
    #[serde(skip_serializing_if = "is_default")]
    in_line: Option<Region>,
    /// A digit for each visible square.
    #[serde(skip_serializing_if = "is_default")]
    light: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    present: Option<Patch>,
}

/// Changes that are damaged, or were made for another view.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("these changes do not fit the view: {0}")]
pub struct ChangesError(String);

impl Changes {
    /// Whether the two views were equal.
    pub fn is_empty(&self) -> bool {
        is_default(self)
    }

    /// The squares whose known terrain or scenery changed, in reading order.
    pub fn squares(&self) -> Vec<Point> {
        let mut squares: Vec<_> = self.found.iter().chain(&self.lost).map(|(at, _)| *at).collect();
        for strip in self.known.iter().chain(&self.foreseen) {
            let values = strip.values(Size::MAX.with_top(strip.0.z), u8::MAX).unwrap_or_default();
            squares.extend((0..).zip(values).map(|(dx, _)| strip.0.offset(dx, 0)));
        }
        squares.sort();
        squares.dedup();
        squares
    }

    fn between(old: &Map, present: &Json, new: &View) -> Self {
        let Map { known, foreseen, scenery, sight, .. } = &new.map;
        let (Squares { visible, in_line, light }, before) = (sight.listed(), old.sight.listed());
        Self {
            world: None,
            top: 0,
            known: known.strips_from(&old.known),
            foreseen: foreseen.strips_from(&old.foreseen),
            found: scenery.without(&old.scenery),
            lost: old.scenery.without(scenery),
            visible: (*visible != before.visible).then(|| visible.clone()),
            in_line: (*in_line != before.in_line).then(|| in_line.clone()),
            light: (*light != before.light)
                .then(|| light.iter().map(|it| char::from(b'0' + it)).collect()),
            present: Patch::between(present, &new.all_but_map()),
        }
    }

    fn apply(&self, earlier: Option<&View>) -> Result<View, String> {
        let (mut map, present) = match (&self.world, earlier) {
            (Some((size, palette)), _) => {
                (Map::blank(palette.clone(), size.with_top(self.top)), Json::Null)
            }
            (None, Some(view)) => (view.map.clone(), view.all_but_map()),
            (None, None) => return Err("they are not a whole view".into()),
        };
        map.known.write(&self.known, map.palette.last_terrain())?;
        map.foreseen.write(&self.foreseen, map.palette.last_terrain())?;
        map.scenery.change(self.lost.clone(), self.found.clone());
        let mut sight = map.sight.listed().clone();
        sight.visible = self.visible.clone().unwrap_or(sight.visible);
        sight.in_line = self.in_line.clone().unwrap_or(sight.in_line);
        if let Some(digits) = &self.light {
            let levels = digits.chars().map(|digit| digit.to_digit(10).map(|level| level as u8));
            sight.light = levels.collect::<Option<_>>().ok_or("the light is not in digits")?;
        }
        let present = match &self.present {
            Some(patch) => patch.apply(&present).ok_or("they patch something that is not there")?,
            None => present,
        };
        let details = Details::deserialize(&present).map_err(|why| why.to_string())?;
        let present = Present::deserialize(&present).map_err(|why| why.to_string())?;
        let size = map.size();
        let sighted = present.creatures.iter().chain(&present.things).chain([&present.me]);
        let noticed = present.notices.iter().flat_map(|it| it.from.into_iter().chain(it.at));
        let clouds = present.clouds.stored().iter().map(|it| it.0);
        let mut squares = sighted
            .map(|it| it.at)
            .chain(noticed)
            .chain(clouds)
            .chain(self.found.iter().map(|it| it.0));
        if !(sight.visible.fits(size)
            && sight.in_line.fits(size)
            && squares.all(|at| size.contains(at)))
        {
            return Err("something lies outside the world".into());
        }
        drop(squares);
        map.sight = sight.into();
        Ok(View { map, details: details.with_rewind(present.rewind_reach), present })
    }
}

impl View {
    fn all_but_map(&self) -> Json {
        let mut all = to_json(&self.present);
        if let (Json::Object(all), Json::Object(details)) = (&mut all, to_json(&self.details)) {
            all.extend(details);
        }
        all
    }

    /// What changed since an earlier view. For a view of another world, that is everything.
    pub fn changes_since(&self, earlier: &Self) -> Changes {
        if (earlier.map.size(), &earlier.map.palette) == (self.map.size(), &self.map.palette) {
            Changes::between(&earlier.map, &earlier.all_but_map(), self)
        } else {
            self.clone().into()
        }
    }

    /// The view that these changes lead to from this one.
    ///
    /// # Errors
    ///
    /// If they do not fit this view.
    pub fn updated(&self, changes: &Changes) -> Result<Self, ChangesError> {
        changes.apply(Some(self)).map_err(ChangesError)
    }
}

/// The whole view, as changes from nothing.
impl From<View> for Changes {
    fn from(view: View) -> Self {
        let (size, palette) = (view.map.size(), view.map.palette.clone());
        let changes = Self::between(&Map::blank(palette.clone(), size), &Json::Null, &view);
        Self { world: Some((size.with_top(0), palette)), top: size.top(), ..changes }
    }
}

impl TryFrom<Changes> for View {
    type Error = ChangesError;

    fn try_from(changes: Changes) -> Result<Self, ChangesError> {
        changes.apply(None).map_err(ChangesError)
    }
}
