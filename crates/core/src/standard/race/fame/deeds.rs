//! The deeds that earn fame. Each pays once, so none can be farmed.

use serde::{Deserialize, Serialize};
use undelve_core::content::Part;
use undelve_core::event::{Died, Took};
use undelve_core::{
    Attempt, Context, Event, Fault, Happening, Interests, Name, NameMap, Scene, Subsystem, Thing,
    ThingId, World,
};

use super::renown::Renown;
use super::treasures::TREASURE;
use crate::standard::Atlas;

/// The tag of a treasure that has made someone famous already.
const CLAIMED: &str = "claimed";
/// The deed of killing any kind of foe, which pays only those whose acclaim names it.
const MONSTER: &str = "monster";

/// A contender set foot in a region for the first time. For heroes, that is any of the party.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Discovered {
    /// The contender.
    pub who: ThingId,
    /// The region's place in the [`Atlas`].
    pub region: u32,
    /// Its name.
    pub name: Name,
}

impl Happening for Discovered {
    const KIND: &'static str = "discovered";
    const FIELDS: Option<&[&str]> = Some(&["who", "region", "name"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).private()
    }
}

/// A deed earned fame.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Famed {
    /// Who did it.
    pub who: ThingId,
    /// `discovery`, `big`, `miniboss`, `treasure`, `rival` or `quest`.
    pub source: Name,
    /// The fame gained, in percent.
    pub gain: u32,
}

impl Happening for Famed {
    const KIND: &'static str = "famed";
    const FIELDS: Option<&[&str]> = Some(&["who", "source", "gain"]);

    fn scene(&self) -> Scene {
        Scene::new().by(self.who).private().variant(&self.source)
    }
}

/// Something worth fame. Other rules submit theirs with [`Context::attempt`].
pub(in super::super) struct Feat {
    pub who: ThingId,
    pub source: &'static str,
    /// What tells it from others of its source.
    pub subject: String,
    pub fame: u32,
    pub ground: Ground,
}

/// Where a feat was done, since the surface yields only so much.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in super::super) enum Ground {
    Surface,
    Below,
}

impl Ground {
    pub fn of(layer: i32) -> Self {
        if layer == 0 { Self::Surface } else { Self::Below }
    }
}

/// The `acclaim` key of a contender: what each source of fame is worth to them, in percent.
#[derive(Debug, Deserialize)]
pub(super) struct Acclaim(NameMap<Name, u16>);

impl Part for Acclaim {
    const NAME: &'static str = "acclaim";
}

#[derive(Deserialize)]
pub(super) struct Deeds {
    /// For discovering a region, unless its biome is among `biomes`.
    region: u32,
    biomes: NameMap<Name, u32>,
    /// For the first big one of each kind.
    big: u32,
    /// For the first of each kind.
    miniboss: u32,
    /// For being the first to pick one up.
    treasure: u32,
    /// For the first defeat of each.
    rival: u32,
    /// The most that all feats on the surface come to.
    surface: u32,
}

impl Subsystem for Deeds {
    fn interests(&self) -> Interests {
        Interests::new().every(1).event::<Died>().event::<Took>().attempt::<Feat>()
    }

    fn intervene(&self, cx: &mut Context<'_>, attempt: &mut Attempt<'_>) -> Result<(), Fault> {
        attempt.get::<Feat>().map_or(Ok(()), |feat| self.pay(cx, feat))
    }

    fn react(&self, cx: &mut Context<'_>, event: &Event) -> Result<(), Fault> {
        if let Some(feat) = event.get().and_then(|died| self.victory(cx.world(), died)) {
            self.pay(cx, &feat)?;
        } else if let Some(&Took { who, item, .. }) = event.get()
            && let Some(finder) = cx.living(who).filter(Thing::is_contender)
            && cx.world().thing(item).is_some_and(|it| it.has(TREASURE) && !it.has(CLAIMED))
        {
            let (subject, ground) = (item.number().to_string(), Ground::of(finder.position().z));
            cx.edit(item)?.set_tag(CLAIMED, true)?;
            self.pay(cx, &Feat { who, source: "treasure", subject, fame: self.treasure, ground })?;
        }
        Ok(())
    }

    fn tick(&self, cx: &mut Context<'_>) -> Result<(), Fault> {
        while let Some((discovered, feat)) = self.discovery(cx.world()) {
            Renown::change(cx, feat.who, |renown| renown.regions.insert(discovered.region))?;
            if feat.fame > 0 {
                cx.emit(discovered);
                self.pay(cx, &feat)?;
            }
        }
        Ok(())
    }
}

impl Deeds {
    /// Only standing in a region counts, so terrain that was foreseen earns nothing.
    fn discovery(&self, world: &World) -> Option<(Discovered, Feat)> {
        let atlas = world.memory::<Atlas>()?;
        world.contenders().filter(Thing::is_standing).find_map(|it| {
            let (who, at) = (it.id(), it.position());
            let index = atlas.index_at(at)?;
            let (region, place) = (index as u32, &atlas.regions()[index]);
            if Renown::of(world, it).regions.contains(&region) {
                return None;
            }
            let fame = self.biomes.get(place.biome()).copied().unwrap_or(self.region);
            let (subject, ground) = (region.to_string(), Ground::of(at.z));
            let feat = Feat { who, source: "discovery", subject, fame, ground };
            Some((Discovered { who, region, name: place.name().into() }, feat))
        })
    }

    fn victory(&self, world: &World, died: &Died) -> Option<Feat> {
        let who = died.cause.by.filter(|by| *by != died.who)?;
        let (victor, victim) =
            world.thing(who).filter(Thing::is_contender).zip(world.thing(died.who))?;
        let sources = [("rival", self.rival), ("miniboss", self.miniboss), ("big", self.big)];
        let is_hunter = || victor.part().is_some_and(|Acclaim(it)| it.contains_key(MONSTER));
        let trophy = || (victim.is_foe_of(victor) && is_hunter()).then_some((MONSTER, 1));
        let (source, fame) =
            sources.into_iter().find(|(tag, _)| victim.has(tag)).or_else(trophy)?;
        Some(Feat {
            who,
            source,
            subject: victim.kind().into(),
            fame,
            ground: Ground::of(died.at.z),
        })
    }

    fn pay(&self, cx: &mut Context<'_>, feat: &Feat) -> Result<(), Fault> {
        let percent = cx.part(feat.who).and_then(|Acclaim(it)| it.get(feat.source).copied());
        let fame = percent.map_or(feat.fame, |it| feat.fame.saturating_mul(it.into()) / 100);
        let gain = Renown::change(cx, feat.who, |renown| {
            let before = renown.earned();
            if renown.feats.insert(format!("{} {}", feat.source, feat.subject).into()) {
                let (total, most) = match feat.ground {
                    Ground::Surface => (&mut renown.from_surface, self.surface),
                    Ground::Below => (&mut renown.from_below, u32::MAX),
                };
                *total = total.saturating_add(fame).min(most);
            }
            renown.earned().saturating_sub(before)
        })?;
        if gain > 0 {
            cx.emit(Famed { who: feat.who, source: feat.source.into(), gain });
        }
        Ok(())
    }
}
