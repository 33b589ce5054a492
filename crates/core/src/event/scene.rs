//! Who and where an event is about, which decides who witnesses it and how it is told.

use crate::data::Name;
use crate::geometry::Point;
use crate::id::ThingId;

/// The cast and setting of an event.
///
/// A contender witnesses it by being its actor or target, by noticing either, or by seeing the
/// square given to [`Scene::at`]. In its wording, `{actor}`, `{target}` and `{item}` are named as
/// that witness knows them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    pub(crate) actor: Option<ThingId>,
    pub(crate) target: Option<ThingId>,
    pub(crate) item: Option<ThingId>,
    pub(crate) at: Option<Point>,
    pub(crate) from: Option<Point>,
    pub(crate) variant: Option<Name>,
    /// A variant that comes first, and its wording for content that has none.
    pub(crate) case: Option<(&'static str, &'static str)>,
    pub(crate) audience: Audience,
    pub(crate) gossip: bool,
    pub(crate) aggressor: Option<ThingId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Audience {
    #[default]
    Onlookers,
    Involved,
    Everyone,
}

impl Scene {
    /// A scene with no one in it, which no one witnesses.
    pub fn new() -> Self {
        Self::default()
    }

    /// Who acts.
    #[must_use]
    pub fn by(self, actor: impl Into<Option<ThingId>>) -> Self {
        Self { actor: actor.into(), ..self }
    }

    /// Whom it is done to.
    #[must_use]
    pub fn to(self, target: impl Into<Option<ThingId>>) -> Self {
        Self { target: target.into(), ..self }
    }

    /// What it is done with.
    #[must_use]
    pub fn with(self, item: impl Into<Option<ThingId>>) -> Self {
        Self { item: item.into(), ..self }
    }

    /// Where it can be seen, even by those who do not notice who did it.
    #[must_use]
    pub fn at(self, square: Point) -> Self {
        Self { at: Some(square), ..self }
    }

    /// Where the actor has just come from.
    #[must_use]
    pub fn from(self, square: Point) -> Self {
        Self { from: Some(square), ..self }
    }

    /// Tells it by the wording `"kind.variant"`, if the content has one.
    #[must_use]
    pub fn variant(self, variant: &str) -> Self {
        Self { variant: Some(variant.into()), ..self }
    }

    /// Tells it by the wording `"kind.name"`, or by this wording if the content has none, in the tone
    /// that it would have had. So a sentence that was untrue in some case is mended in old logs too.
    #[must_use]
    pub fn case(self, name: &'static str, wording: &'static str) -> Self {
        Self { case: Some((name, wording)), ..self }
    }

    /// It is news that no player need stop for, however notable its wording.
    #[must_use]
    pub fn gossip(self) -> Self {
        Self { gossip: true, ..self }
    }

    /// It is part of an attack by someone on the target, which a [`Digest`](crate::assist::Digest)
    /// sums up for bystanders.
    #[must_use]
    pub fn fight(self, aggressor: impl Into<Option<ThingId>>) -> Self {
        Self { aggressor: aggressor.into(), ..self }
    }

    /// Only the actor and the target witness it.
    #[must_use]
    pub fn private(self) -> Self {
        Self { audience: Audience::Involved, ..self }
    }

    /// Every contender learns of it, and of who took part.
    #[must_use]
    pub fn announced(self) -> Self {
        Self { audience: Audience::Everyone, ..self }
    }

    /// Whether a thing is the actor, the target or the item.
    pub fn involves(&self, thing: ThingId) -> bool {
        [self.actor, self.target, self.item].contains(&Some(thing))
    }
}
