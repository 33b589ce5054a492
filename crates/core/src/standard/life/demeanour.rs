//! What can be told of a creature by looking: its mood, what it is about to strike, and the tell
//! that gives an impostor away.

use std::fmt;

use serde::{Deserialize, Serialize};
use undelve_core::assist::{Peaceable, Threat};
use undelve_core::content::{Class, KindName, Part, StrategyName, TagName};
use undelve_core::parts::Trail;
use undelve_core::parts::{has_power, threatened_by};
use undelve_core::{Fact, Interests, Name, NameMap, Sighting, Subsystem, Thing, Witness};

use super::tag;

/// A word for what a creature is about, such as `calm`, `hunting` or `enraged`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mood(Name);

impl Fact for Mood {
    const NAME: &'static str = "mood";
}

impl fmt::Display for Mood {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A sentence that only examining a creature should show: something about it is wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tell(Name);

impl Fact for Tell {
    const NAME: &'static str = "tell";
}

impl fmt::Display for Tell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// `guise = { of, tell }`: a creature passes for another kind until it is enraged.
#[derive(Debug, Deserialize)]
pub(super) struct Guise {
    of: KindName,
    tell: Name,
}

impl Part for Guise {
    const NAME: &'static str = "guise";

    fn notes(&self) -> Vec<(&'static str, String)> {
        vec![("tell", self.tell.to_string())]
    }
}

#[derive(Deserialize)]
pub(super) struct Demeanour {
    /// The mood of one that follows each strategy undisturbed. Other strategies show none.
    moods: NameMap<StrategyName, Name>,
    poised: Name,
    meek: Name,
    raging: Name,
    feuding: Name,
    hunting: Name,
    /// For one that has a tag, which comes before all else.
    #[serde(default)]
    tagged: NameMap<TagName, Name>,
}

impl Subsystem for Demeanour {
    fn interests(&self) -> Interests {
        Interests::new().sighting(Class::Creature)
    }

    fn disguise(&self, witness: &Witness<'_>, thing: Thing<'_>, sighting: &mut Sighting) {
        let Some(usual) = thing.strategy().and_then(|it| self.moods.get(it)) else { return };
        let threat = threatened_by(thing);
        // The sighting's tags, since a hidden trait must not show in the mood.
        let tagged = self.tagged.iter().find(|(tag, _)| sighting.has(tag));
        let mut mood = tagged.map_or_else(
            || match () {
                () if threat.is_some() => &self.poised,
                () if sighting.has(tag::MEEK) => &self.meek,
                () if sighting.has(tag::RAGING) => &self.raging,
                () if sighting.has(tag::FEUDING) => &self.feuding,
                () if thing.memory::<Trail>().is_some_and(|it| it.0.is_some()) => &self.hunting,
                () => usual,
            },
            |(_, mood)| mood,
        );
        if let Some(guise) = thing.part::<Guise>().filter(|_| !thing.has(tag::RAGING))
            && let Some(prototype) = witness.world().content().prototype(&guise.of)
        {
            sighting.pose_as(prototype);
            sighting.add_fact(Tell(guise.tell.clone()));
            mood = usual;
        }
        sighting.add_fact(Mood(mood.clone()));
        if let Some(at) = threat {
            sighting.add_fact(Threat::to(at));
        } else if let Some(unless_within) = tolerance(witness, thing, sighting) {
            sighting.add_fact(Peaceable { unless_within });
        }
    }
}

/// How near a hero can tell that a foe will let them come, if it will start no fight from further.
fn tolerance(witness: &Witness<'_>, thing: Thing<'_>, sighting: &Sighting) -> Option<u32> {
    witness.thing().hero().filter(|_| sighting.is_foe())?;
    let roused = [tag::RAGING, tag::FIERCE].iter().any(|it| sighting.has(it));
    match () {
        () if sighting.has(tag::MEEK) => Some(0),
        () if roused || has_power(thing, |it| sighting.is(it.kind())) => None,
        () => witness.tolerance(thing),
    }
}
