//! Urns, chests and barrels, which can be searched once. What they hold is made with the world, so
//! a recall does not change it.

use serde::{Deserialize, Serialize};
use undelve_core::content::{Class, Hints, KindName, Part, Review, TableName, TagName};
use undelve_core::{
    Arg, Context, Fault, Feature, Forecaster, Happening, Rejection, Scene, Senses, TURN, ThingId,
    Verb, WorldBuilder,
};

use super::handling;

const NO_CONTAINER: &str = "There is nothing to search there.";

/// On scenery that can be searched.
#[derive(Debug, Deserialize)]
pub(super) struct Container {
    /// What it is once searched.
    emptied: KindName,
    table: TableName,
    /// The percent chance that it is stocked from the table.
    chance: u8,
}

impl Part for Container {
    const NAME: &'static str = "container";

    fn review(&self, review: &mut Review<'_>) {
        review.percent("chance");
    }
}

/// A creature searched a container. There is one event for each item found, or one for none.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Searched {
    /// The creature.
    pub who: ThingId,
    /// The container.
    pub container: ThingId,
    /// What was found, which now lies at the creature's feet.
    pub item: Option<ThingId>,
}

impl Happening for Searched {
    const KIND: &'static str = "searched";
    const FIELDS: Option<&[&str]> = Some(&["who", "container", "item"]);

    fn scene(&self) -> Scene {
        let scene = Scene::new().by(self.who).to(self.container).with(self.item).private();
        if self.item.is_some() { scene } else { scene.variant("empty") }
    }
}

/// Fills a layer's empty containers.
#[derive(Deserialize)]
pub(super) struct Stock;

impl Feature for Stock {
    fn build(&self, site: &mut WorldBuilder) -> Result<(), Fault> {
        let (ruleset, z) = (site.ruleset().clone(), site.layer());
        let content = ruleset.content();
        let containers: Vec<(_, &Container)> = (site.world().lying_on(z))
            .filter(|it| it.contents().next().is_none())
            .filter_map(|it| Some((it.id(), content.prototype(it.kind())?.part()?)))
            .collect();
        for (id, Container { table, chance, .. }) in containers {
            if site.dice().chance((*chance).into())
                && let Some((kind, count)) = content.draw(table, z.max(1), site.dice())
                && content.prototype(kind).is_some_and(|it| it.class() == Class::Item)
                && site.can_make(kind)
            {
                (0..count).try_for_each(|_| site.spawn_in(kind, id).map(|_| ()))?;
            }
        }
        Ok(())
    }
}

#[derive(Deserialize)]
pub(super) struct Search {
    /// The tag of what can be searched.
    tag: TagName,
}

impl Verb for Search {
    fn offer(&self, senses: &Senses<'_>) -> Vec<Vec<Arg>> {
        handling::offer(senses, &self.tag)
    }

    fn check(&self, senses: &Senses<'_>, args: &[Arg]) -> Result<(), Rejection> {
        handling::square_meant(senses, args, &self.tag, NO_CONTAINER).map(|_| ())
    }

    fn perform(&self, cx: &mut Context<'_>, who: ThingId, args: &[Arg]) -> Result<u32, Fault> {
        let at = handling::square_meant(&cx.senses(who)?, args, &self.tag, NO_CONTAINER).ok();
        let found = at.and_then(|at| cx.world().lying_at(at).find(|it| it.has(&self.tag)));
        let found = found.ok_or_else(|| Fault::new(NO_CONTAINER))?;
        let (container, items) =
            (found.id(), found.contents().map(|it| it.id()).collect::<Vec<_>>());
        if items.is_empty() {
            cx.emit(Searched { who, container, item: None });
        }
        for item in items {
            cx.put(item, cx.thing(who)?.position())?;
            cx.emit(Searched { who, container, item: Some(item) });
        }
        if let Some(Container { emptied, .. }) = cx.part(container) {
            cx.edit(container)?.transform(emptied)?;
        }
        Ok(TURN)
    }

    fn hint(&self, name: &str, _: &Forecaster<'_>, hints: &mut Hints) {
        hints.tags.visit.insert(self.tag.clone(), name.into());
    }
}
