//! Levers, and what they work. A pull turns a lever to its next position. A linked square is held
//! while every lever linked to it is at a position that has the `holding` tag.

use serde::{Deserialize, Serialize};
use undelve_core::content::{Content, Hints, KindName, Part, TagName};
use undelve_core::{
    Arg, Context, Fault, Forecaster, Happening, Memory, Name, Point, Rejection, Scene, Senses,
    TURN, ThingId, Verb, is_default,
};

use super::{handling, spikes};
use crate::parts::walkable::Linked;

const NO_LEVER: &str = "There is no lever there.";

/// On scenery: one position of a lever.
#[derive(Debug, Deserialize)]
pub struct Lever {
    position: u8,
    next: KindName,
}

impl Part for Lever {
    const NAME: &'static str = "lever";
}

impl Lever {
    /// The kind that a lever is after some pulls.
    pub fn turned<'a>(content: &'a Content, kind: &'a str, pulls: u8) -> &'a str {
        let next = |kind| Some(content.prototype(kind)?.part::<Self>()?.next.as_str());
        (0..pulls).fold(kind, |kind, _| next(kind).unwrap_or(kind))
    }
}

/// On a lever: what it is connected to.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Linkage {
    pub links: Vec<Link>,
    /// Other levers, and how many positions each turns when this one is pulled.
    #[serde(skip_serializing_if = "is_default")]
    pub drags: Vec<(ThingId, u8)>,
}

impl Memory for Linkage {
    const NAME: &'static str = "linkage";
}

/// Some squares, and all the levers that it takes to hold them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Link {
    pub squares: Vec<Point>,
    pub levers: Vec<ThingId>,
}

/// A creature pulled a lever.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pulled {
    /// The creature.
    pub who: ThingId,
    /// The lever.
    pub lever: ThingId,
    /// Where it stands now, from 1 to 4.
    pub position: u8,
}

/// A lever turned along with one that was pulled.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Dragged {
    /// Who pulled the other.
    pub who: ThingId,
    /// The lever.
    pub lever: ThingId,
    /// Where it stands now, from 1 to 4.
    pub position: u8,
}

/// A pull changed how many levers hold something that needs several, and it is still shut.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Strained {
    /// Who pulled.
    pub who: ThingId,
    /// How many levers hold it.
    pub holding: usize,
    /// How many it takes.
    pub needed: usize,
}

/// A pull worked a gate, a bridge or spikes. Whoever pulled hears it, wherever it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Worked {
    /// Who pulled.
    pub who: ThingId,
    /// One of the squares that changed.
    pub at: Point,
    /// The terrain or kind that is there now, and the variant of the wording.
    pub to: Name,
}

impl Happening for Pulled {
    const KIND: &'static str = "pulled";
    const FIELDS: Option<&[&str]> = Some(&["who", "lever", "position"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).with(self.lever)
    }
}

impl Happening for Dragged {
    const KIND: &'static str = "dragged";
    const FIELDS: Option<&[&str]> = Some(&["who", "lever", "position"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).with(self.lever).private()
    }
}

impl Happening for Strained {
    const KIND: &'static str = "strained";
    const FIELDS: Option<&[&str]> = Some(&["who", "holding", "needed"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).private()
    }
}

impl Happening for Worked {
    const KIND: &'static str = "worked";
    const FIELDS: Option<&[&str]> = Some(&["who", "at", "to"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).at(self.at).variant(&self.to)
    }
}

#[derive(Deserialize)]
pub(super) struct Pull {
    /// The tag of levers.
    tag: TagName,
    /// The tag of the position in which a lever holds what it is linked to.
    holding: TagName,
    /// Whether whoever pulls learns what has become of the gates that they know, out of sight too.
    #[serde(default)]
    maps: bool,
}

impl Verb for Pull {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        handling::offer(senses, &self.tag)
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        handling::square_meant(senses, args, &self.tag, NO_LEVER).map(|_| ())
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let at = handling::square_meant(&cx.senses(who)?, args, &self.tag, NO_LEVER).ok();
        let lever = at.and_then(|at| cx.world().lying_at(at).find(|it| it.has(&self.tag)));
        let lever = lever.ok_or_else(|| Fault::new(NO_LEVER))?.id();
        let linkage = |id| cx.world().thing(id).and_then(|it| it.memory::<Linkage>());
        let drags = linkage(lever).map(|it| it.drags.clone()).unwrap_or_default();
        let mut links: Vec<(Link, usize)> = Vec::new();
        for moved in [lever].into_iter().chain(drags.iter().map(|(other, _)| *other)) {
            for link in linkage(moved).into_iter().flat_map(|it| &it.links) {
                if links.iter().all(|(known, _)| known != link) {
                    links.push((link.clone(), link.holding(cx, &self.holding)));
                }
            }
        }

        let position = turn(cx, lever, 1)?;
        cx.emit(Pulled { who, lever, position });
        for (lever, pulls) in drags {
            let position = turn(cx, lever, pulls)?;
            cx.emit(Dragged { who, lever, position });
        }
        links.iter().try_for_each(|(link, before)| link.work(cx, who, *before, &self.holding))?;
        for at in links.iter().flat_map(|(link, _)| &link.squares).filter(|_| self.maps) {
            cx.update_map(who, *at);
        }
        Ok(TURN)
    }

    fn hint(&self, _: &str, forecaster: &Forecaster<'_>, hints: &mut Hints) {
        hints.tags.notable.push(self.tag.clone());
        for lever in forecaster.content().prototypes().filter(|it| it.sheet().has(&self.tag)) {
            hints.kind(lever.kind()).opens_ways = !lever.sheet().has(&self.holding);
        }
    }
}

/// Gives its new position.
fn turn(cx: &mut Context<'_>, lever: ThingId, pulls: u8) -> Result<u8, Fault> {
    let kind = Name::from(Lever::turned(cx.content(), cx.thing(lever)?.kind(), pulls));
    cx.edit(lever)?.transform(&kind)?;
    Ok(cx.part::<Lever>(lever).map_or(0, |it| it.position))
}

impl Link {
    fn holding(&self, cx: &Context<'_>, tag: &str) -> usize {
        self.levers.iter().filter(|id| cx.thing(**id).is_ok_and(|it| it.has(tag))).count()
    }

    fn work(
        &self,
        cx: &mut Context<'_>,
        who: ThingId,
        before: usize,
        tag: &str,
    ) -> Result<(), Fault> {
        let (holding, needed) = (self.holding(cx, tag), self.levers.len());
        let mut heard = None;
        for &at in &self.squares {
            let changed =
                [shift(cx, at, holding == needed)?, spikes::hold(cx, at, holding == needed)?];
            heard = heard.or(changed.into_iter().flatten().next().map(|to| (at, to)));
        }
        let is_shut = |at: &Point| cx.terrain(*at).part::<Linked>().is_some_and(Linked::opens);
        match heard {
            Some((at, to)) => cx.emit(Worked { who, at, to: to.into() }),
            None if holding != before && needed > 1 && self.squares.iter().any(is_shut) => {
                cx.emit(Strained { who, holding, needed });
            }
            None => {}
        }
        Ok(())
    }
}

/// Moves a gate or a bridge, and gives what it has become. A gate does not close on anyone.
pub(super) fn shift<'a>(
    cx: &mut Context<'a>,
    at: Point,
    held: bool,
) -> Result<Option<&'a str>, Fault> {
    let linked = cx.terrain(at).part::<Linked>();
    let to = linked.and_then(|it| if held { it.held.as_ref() } else { it.released.as_ref() });
    let to = to.and_then(|to| cx.content().terrain(to));
    match to.filter(|to| !to.is_solid() || cx.world().creature_at(at).is_none()) {
        Some(to) => cx.set_terrain(at, to.kind()).map(|()| Some(to.kind())),
        None => Ok(None),
    }
}
